//go:build cgo

package opengl_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func TestTheOverlayOutlinesSolidGreenTriggerYellowAndInertGrey(t *testing.T) {
	inScene(t, func(s *scene) {
		size := geom.XY(4, 4)
		for i, c := range []collide.Collider{
			{Size: size, Solid: 1}, {Size: size, Trigger: 1}, {Size: size}, {Size: size, Solid: 1, Trigger: 1},
			{Size: size, Solid: 1, Off: true}, {Size: geom.XY(3, 0), Offset: geom.XY(0.5, 0.5), Solid: 1},
		} {
			s.Spawn(arche.With(sim.At(float32(5*i+2), 2)), arche.With(c))
		}
		s.spawn(gpu.Sprite{Image: s.image("B"), Size: xy(4, 4)}, sim.At(2, 2), arche.With(gpu.Order{Layer: 127, YSort: true}))
		s.Spawn(arche.With(sim.At(64.5, 64.5).Scaled(2, 2)), arche.With(collide.Circle(10.25)))
		s.shoot().wantArt(0, 0, "BBBB.......")

		s.view.ShowColliders = true
		m := s.shoot()
		m.wantArt(0, 0, `
			GGGG.YYYY.gggg.GGGG...........
			GBBG.Y..Y.g..g.G..G...........
			GBBG.Y..Y.g..g.G..G.......GGG.
			GGGG.YYYY.gggg.GGGG...........`)
		m.wantArt(83, 64, ".G.")
		m.wantArt(84, 84, ".") // a box would have its corner here
	})
}
