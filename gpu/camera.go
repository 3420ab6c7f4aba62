package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// A Camera makes the view follow its entity, while that is [View.Camera]. It centres on the middle
// of the entity's sprite as drawn, or on its position if it has none.
type Camera struct {
	Zoom float32 // screen units to a world unit; 0 means 1
	// Smoothing is the rate, per second, at which the view closes the gap: 1 − exp(−Smoothing·dt) of
	// it each frame. 0 snaps, and 5 to 10 suits a player.
	Smoothing float32
}

// Traits marks cameras as presentation.
func (Camera) Traits() arche.Traits { return arche.Presentation }

// A Lens stands between the active camera and the view. A game can use one to keep the view inside
// its level, and a test to watch the camera.
type Lens interface {
	// Aim is told each frame where the camera would look, and returns where the view will.
	Aim(center geom.Vec2, zoom float32) (geom.Vec2, float32)
}

func (config Config) setUpCamera(s *arche.Scope) arche.Job {
	view, cameras, stack := arche.WriteResource[View](s), arche.Lookup[Camera](s.Query()), NewStack(s)
	return func(c *arche.Chunk) {
		view.measure(config.Backend)
		camera := cameras.Get(view.Camera)
		if camera == nil {
			return
		}
		stack.assets.refresh()
		figure := stack.figure(view.Camera)
		target := figure.middle()
		if !figure.placed || !target.Vec3().Finite() {
			return
		}
		view.Center, view.Zoom = camera.approach(view.Center, target, c.Dt()), orOne(camera.Zoom)
		if config.Lens != nil {
			view.Center, view.Zoom = config.Lens.Aim(view.Center, view.Zoom)
		}
	}
}

func (c *Camera) approach(from, to geom.Vec2, dt float32) geom.Vec2 {
	if !(c.Smoothing > 0) {
		return to
	}
	left := unit(geom.Exp(-c.Smoothing * dt))
	return geom.Vec2{X: to.X + (from.X-to.X)*left, Y: to.Y + (from.Y-to.Y)*left}
}
