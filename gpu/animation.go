package gpu

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu/atlas"
)

// An Animation steps through a clip and puts the current frame in its entity's [Sprite], unless that
// has no image. It is simulation, so game rules may depend on it. Make one with [Play].
type Animation struct {
	Clip    arche.Name // a clip in the atlas, such as "hero.json#walk"
	Speed   float32    // 1 is the clip's own; it does nothing unless this is positive
	Frame   int32
	Elapsed float32 // seconds that the frame has used up
	Once    bool    // hold the last frame instead of looping
	Paused  bool
	Done    bool // it has played once to its end
}

// Finished is the event of an animation that has played once to its end.
type Finished struct {
	Entity arche.Entity
	Clip   arche.Name
}

// Play returns an animation that loops through a clip at the clip's own speed.
func Play(clip arche.Name) Animation { return Animation{Clip: clip, Speed: 1} }

// Defaults sets the speed to 1.
func (a *Animation) Defaults() { a.Speed = 1 }

// Switch goes to the start of a clip, unless that is the current one.
func (a *Animation) Switch(clip arche.Name) {
	if a.Clip != clip {
		a.Clip, a.Frame, a.Elapsed, a.Done = clip, 0, 0, false
	}
}

// A clip is an atlas clip, prepared for playing. One that cannot be played has no frames.
type clip struct {
	frames []clipFrame
	length float32
}

type clipFrame struct {
	image    arche.Name
	duration float32
}

func clipOf(s *arche.Scope, stored *atlas.Clip) clip {
	var c clip
	for _, frame := range stored.Frames {
		duration := frame.Duration
		if duration == 0 {
			duration = stored.Duration
		}
		if !(duration > 0) {
			return clip{}
		}
		c.frames = append(c.frames, clipFrame{s.Name(frame.Image), duration})
		c.length += duration
	}
	return c
}

// advance passes the frames whose time is used up, and reports whether that finished the animation.
func (a *Animation) advance(c *clip) bool {
	if !a.Once && a.Elapsed >= c.length { // whole laps change nothing
		a.Elapsed = float32(math.Mod(float64(min(a.Elapsed, math.MaxFloat32)), float64(c.length)))
	}
	for a.Elapsed >= c.frames[a.Frame].duration {
		a.Elapsed -= c.frames[a.Frame].duration
		switch {
		case int(a.Frame)+1 < len(c.frames):
			a.Frame++
		case a.Once:
			a.Elapsed, a.Done = 0, true
			return true
		default:
			a.Frame = 0
		}
	}
	return false
}

type animator struct {
	scope      *arche.Scope
	assets     *Assets
	animations arche.Writer[Animation]
	sprites    arche.Writer[Sprite]
	finished   arche.Emitter[Finished]
}

func setUpAnimation(s *arche.Scope) arche.Job {
	q := s.Query()
	s.Needs(q)
	a := &animator{s, arche.ReadResource[Assets](s), arche.Write[Animation](q), arche.MaybeWrite[Sprite](q), arche.Emit[Finished](s)}
	job := a.animate
	return func(*arche.Chunk) {
		a.assets.refresh()
		q.Run(job)
	}
}

func (an *animator) animate(c *arche.Chunk) {
	animations, sprites, dt := an.animations.In(c), an.sprites.In(c), c.Dt()
	clips := an.assets.clips.entries()
	for i := range animations {
		a := &animations[i]
		clip := clips.get(a.Clip)
		if clip == nil {
			clip = an.assets.clip(an.scope, a.Clip)
		}
		if len(clip.frames) == 0 || !(a.Speed > 0) {
			continue
		}
		if uint(a.Frame) >= uint(len(clip.frames)) {
			a.Frame = 0
		}
		if !a.Paused && !a.Done {
			a.Elapsed += float32(dt * a.Speed)
			if a.Elapsed >= clip.frames[a.Frame].duration && a.advance(clip) {
				an.finished.Send(c, Finished{c.Entities()[i], a.Clip})
			}
		}
		// Most ticks stay on the frame, and then the sprite's memory need not be written back.
		if image := clip.frames[a.Frame].image; sprites != nil && sprites[i].Image != image && !sprites[i].Image.IsZero() {
			sprites[i].Image = image
		}
	}
}
