package gpu

import (
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// A Camera makes the view follow its entity, while that is [View.Camera]. It centres on the middle
// of the entity's sprite as drawn, or on its position if it has none.
type Camera struct {
	Zoom float32 // screen units to a world unit; 0 means 1
	// Smoothing is the rate, per second, at which the view closes the gap: 1 − exp(−Smoothing·dt) of
	// it each frame. It trails a moving entity by its speed ÷ Smoothing. 0 snaps, and 5 to 10 suits a player.
	Smoothing float32
}

// Traits marks cameras as presentation.
func (Camera) Traits() arche.Traits { return arche.Presentation }

// A Lens stands between the active camera and the resource View. A game can use one to keep the view inside
// its level, and a test to watch the camera.
type Lens interface {
	// Aim is told each frame where the camera would look, and returns where the view will. What it
	// returns has no effect on the next frame's aim, so a shake added here does not build up.
	Aim(center geom.Vec2, zoom float32) (geom.Vec2, float32)
}

func (config Config) setUpCamera(s *arche.Scope) arche.Job {
	view, cameras, stack := arche.WriteResource[View](s), arche.Lookup[Camera](s.Query()), NewStack(s)
	f := follower{cameras: cameras, stack: stack, lens: config.Lens}
	pipeline, others := arche.WriteResource[Pipeline](s), map[*View]follower{}
	return func(c *arche.Chunk) {
		pipeline.measure(view, config.Backend)
		f.follow(view, c.Dt())
		for other := range others {
			if !slices.ContainsFunc(pipeline.Passes, func(p Pass) bool { return p.View == other }) {
				delete(others, other)
			}
		}
		pipeline.ownViews(view, func(pass *Pass) {
			g := others[pass.View]
			g.cameras, g.stack = cameras, stack
			g.follow(pass.View, c.Dt())
			others[pass.View] = g
		})
	}
}

// A follower moves one view after its camera.
type follower struct {
	cameras arche.Finder[Camera]
	stack   *Stack
	lens    Lens

	// What the last frame saw. camera is zero if it followed none.
	camera   arche.Entity
	target   geom.Vec2
	velocity geom.Vec2 // of the target
	aim      geom.Vec2 // where the camera looked, before the lens had its say
	shown    geom.Vec2 // where the view was left; if it is elsewhere now, the game has moved it
}

func (f *follower) follow(view *View, dt float32) {
	camera, target := f.find(view.Camera)
	if camera == nil {
		f.camera = arche.Entity{}
		return
	}
	if f.camera != view.Camera {
		f.target, f.velocity = target, geom.Vec2{}
	}
	switch {
	case !view.Center.Finite():
		if f.camera.IsZero() {
			f.aim = target
		}
	case f.camera.IsZero() || view.Center != f.shown:
		f.aim = view.Center
	}
	f.camera = view.Camera
	f.aim = camera.approach(f.aim, target, f.track(target, dt), dt)
	view.Center, view.Zoom = f.aim, orOne(camera.Zoom)
	if f.lens != nil {
		view.Center, view.Zoom = f.lens.Aim(view.Center, view.Zoom)
	}
	f.shown = view.Center
}

// find returns e's camera and the point that it follows, or nil if it can't be followed.
func (f *follower) find(e arche.Entity) (*Camera, geom.Vec2) {
	camera := f.cameras.Get(e)
	if camera == nil {
		return nil, geom.Vec2{}
	}
	f.stack.assets.refresh()
	figure := f.stack.placed(e)
	target := figure.center()
	if !figure.hasTransform || !target.Finite() {
		return nil, geom.Vec2{}
	}
	return camera, target
}

// track returns the target's velocity during this frame. Only what the last frame had too counts as
// motion. The rest is a jump, which is taken to have come as the frame began.
func (f *follower) track(target geom.Vec2, dt float32) geom.Vec2 {
	last, moved := f.velocity, target.Sub(f.target)
	f.target = target
	if !(dt > 0) {
		return geom.Vec2{}
	}
	f.velocity = moved.Scale(1 / dt)
	return geom.Vec2{X: minmod(last.X, f.velocity.X), Y: minmod(last.Y, f.velocity.Y)}
}

// minmod is the slope limiter of that name: whichever is nearer to 0, or 0 if their signs differ.
func minmod(a, b float32) float32 { return max(min(a, b), min(max(a, b), 0)) }

// approach returns where the view is after dt, in which its target has come to a point at a steady
// velocity. It is the exact solution, so the lag is velocity ÷ Smoothing at any frame rate.
func (c *Camera) approach(from, to, velocity geom.Vec2, dt float32) geom.Vec2 {
	if !(c.Smoothing > 0) {
		return to
	}
	rate := float64(c.Smoothing)
	closed := -math.Expm1(-rate * float64(max(dt, 0)))
	gap := from.Sub(to).Add(velocity.Scale(dt)) // as the frame began
	at := to.Add(gap.Scale(float32(1 - closed))).Sub(velocity.Scale(float32(closed / rate)))
	if !at.Finite() {
		return to
	}
	return at
}
