package tween

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/raw"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Move sets its entity's position. A child's is in its parent's space, as are its angle and its scale.
type Move struct {
	From, To geom.Vec3
	Timer
}

// Turn sets its entity's angle, in radians clockwise. It may go round many times.
type Turn struct {
	From, To float32
	Timer
}

// Scale sets its entity's width and height, as multiples of its own.
type Scale struct {
	From, To geom.Vec2
	Timer
}

// Tint sets the tint of its entity's sprite. An ease that overshoots stops at either colour.
type Tint struct {
	From, To gpu.Color
	Timer
}

// Finished is the event of a tween that has come to its end. The tween stays on its entity, Done, and
// changes nothing more. To play another, put it in its place.
type Finished struct{ Entity arche.Entity }

// System returns "tween", which advances every tween each tick. It runs after motion and before the
// hierarchy, so children and colliders follow in the same tick. It honours update groups.
func System() arche.System {
	return arche.System{Name: "tween", Phase: arche.Physics, Priority: 350, Setup: setUp}
}

func setUp(s *arche.Scope) arche.Job {
	finished := arche.Emit[Finished](s)
	// The goal is reached by the last bit, which from + (to − from) might miss.
	runs := [...]func(){
		play(s, finished, poses, func(m *Move, t *sim.Transform, at float32) { t.Position = m.From.Scale(1 - at).Add(m.To.Scale(at)) }),
		play(s, finished, poses, func(m *Turn, t *sim.Transform, at float32) {
			t.Rotation = geom.Turn(float32(m.From*(1-at)) + float32(m.To*at))
		}),
		play(s, finished, poses, func(m *Scale, t *sim.Transform, at float32) {
			size := m.From.Scale(1 - at).Add(m.To.Scale(at))
			t.Scale.X, t.Scale.Y = size.X, size.Y
		}),
		play(s, finished, sprites, func(m *Tint, sprite *gpu.Sprite, at float32) { sprite.Tint = m.From.Lerp(m.To, at) }),
	}
	return func(*arche.Chunk) {
		for _, run := range runs {
			run()
		}
	}
}

// A column returns a chunk's part of what a tween sets, or nil if its entities have none.
type column[Target any] func(*arche.Chunk) []Target

// poses is the column that an entity is moved by: Local for a child, else Transform.
func poses(q *arche.Query) column[sim.Transform] {
	transforms, locals := arche.MaybeWrite[sim.Transform](q), arche.MaybeWrite[sim.Local](q)
	return func(c *arche.Chunk) []sim.Transform {
		if rows := locals.In(c); rows != nil {
			return raw.Cast[sim.Transform](rows)
		}
		return transforms.In(c)
	}
}

// sprites is optional, since a server that leaves sprites out must time its tints all the same.
func sprites(q *arche.Query) column[gpu.Sprite] { return arche.MaybeWrite[gpu.Sprite](q).In }

// timed is a pointer to a tween.
type timed[Tween any] interface {
	*Tween
	timer() *Timer
}

func (t *Timer) timer() *Timer { return t }

// play returns what advances and applies all the tweens of one kind.
func play[Tween, Target any, P timed[Tween]](
	s *arche.Scope, finished arche.Emitter[Finished], find func(*arche.Query) column[Target], apply func(P, *Target, float32),
) func() {
	q := s.Query()
	tweens, targetsIn := arche.Write[Tween](q), find(q)
	arche.Due(q)
	job := func(c *arche.Chunk) {
		// A chunk whose tweens are all done is left unmarked, so that what follows can skip it.
		rows, first := tweens.Peek(c), 0
		for first < len(rows) && P(&rows[first]).timer().Done {
			first++
		}
		if first == len(rows) {
			return
		}
		rows, targets := tweens.In(c), targetsIn(c)
		for i := first; i < len(rows); i++ {
			timer := P(&rows[i]).timer()
			if timer.Done {
				continue
			}
			if timer.Advance(c.Dt()) {
				finished.Send(c, Finished{c.Entities()[i]})
			}
			if targets != nil {
				apply(&rows[i], &targets[i], timer.Progress())
			}
		}
	}
	return func() { q.Run(job) }
}
