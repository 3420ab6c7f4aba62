package gallery

import (
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/particle"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

const (
	heroSpeed  = 64
	slimeSpeed = 14
	// The path round the fire is a circle of this radius, stretched sideways.
	ringRadius, ringStretch = 40, 1.7
)

// A note is the component of a button that plays one.
type note struct{ Pitch, Pan float32 }

// steer walks the hero by the player's actions, and the slimes round the fire.
func steer(s *arche.Scope) arche.Job {
	in, g := arche.ReadResource[input.State](s), arche.ReadResource[gallery](s)
	transforms, velocities := arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	sprites, animations := arche.Write[gpu.Sprite](s), arche.Write[gpu.Animation](s)
	idle, walk := s.Name(heroSheet+"#idle"), s.Name(heroSheet+"#walk")
	return func(c *arche.Chunk) {
		for i, e := range c.Entities() {
			velocity := roundTheFire(transforms.In(c)[i].Position).Scale(slimeSpeed)
			if e == g.Hero {
				velocity = in.Direction("left", "right", "up", "down").Scale(heroSpeed)
				if velocity == (geom.Vec3{}) {
					animations.In(c)[i].Switch(idle)
				} else {
					animations.In(c)[i].Switch(walk)
				}
			}
			velocities.In(c)[i].Linear = velocity
			if velocity.X != 0 {
				sprites.In(c)[i].FlipX = velocity.X < 0
			}
		}
	}
}

// roundTheFire returns the direction that leads from p along the path, or back to it.
func roundTheFire(p geom.Vec3) geom.Vec3 {
	onCircle := geom.XY(p.X/ringStretch, p.Y)
	out := onCircle.Unit()
	return geom.XY(-out.Y, out.X).Add(out.Scale((ringRadius - onCircle.Len()) / 8)).Mul(geom.XY(ringStretch, 1)).Unit()
}

// rules acts on keys, picks and coins.
func rules(quit func()) func(s *arche.Scope) arche.Job {
	return func(s *arche.Scope) arche.Job {
		w, in, g := s.World(), arche.ReadResource[input.State](s), arche.WriteResource[gallery](s)
		touches := arche.Listen[collide.Enter](s)
		return func(*arche.Chunk) {
			if in.Pressed(input.KeyEscape) {
				quit()
			}
			if in.Action("slime").Pressed {
				addSlime(w, arche.Entity{})
			}
			if in.Pressed(input.MouseLeft) && !in.OverUI {
				g.Picked = in.Picked
				g.Picks++
			}
			for _, touch := range touches.Events() {
				collect(w, touch.A)
				collect(w, touch.B)
			}
		}
	}
}

// collect counts e if it is a coin, and moves it to somewhere on the path.
func collect(w *arche.World, e arche.Entity) {
	if !w.Has(e, arche.TypeOf[coin]()) {
		return
	}
	arche.Resource[gallery](w).Coins++
	at := &arche.Edit[sim.Transform](w, e).Position
	arche.Send(w, particle.Burst{Preset: w.Name(glitterPreset), Count: 40, At: at.Vec2().Sub(geom.Vec2{Y: 7})})
	*at = onThePath(w)
	arche.Send(w, audio.Play{Sound: w.Name(chimeSound), Pitch: 2})
}

func onThePath(w *arche.World) geom.Vec3 {
	return geom.Turn(w.Rand().Range(0, 7)).Rotate(geom.XY(ringRadius, 0)).Mul(geom.XY(ringStretch, 1))
}

func addSlime(w *arche.World, _ arche.Entity) {
	b, at := builder{w, arche.Resource[gallery](w)}, onThePath(w)
	b.slime(at.X, at.Y)
	arche.Edit[ui.Button](w, b.g.Clear).Disabled = false
	arche.Send(w, audio.Play{Sound: w.Name(chimeSound), Pitch: 0.5, At: at, Range: 300})
}

func clearSlimes(w *arche.World, button arche.Entity) {
	slimes := w.Query()
	arche.Require[slime](slimes)
	w.DespawnBatch(slimes)
	arche.Edit[ui.Button](w, button).Disabled = true
}

func playNote(w *arche.World, button arche.Entity) {
	n, _ := arche.Get[note](w, button)
	arche.Resource[gallery](w).Notes++
	arche.Send(w, audio.Play{Sound: w.Name(chimeSound), Pitch: n.Pitch, Pan: n.Pan})
}
