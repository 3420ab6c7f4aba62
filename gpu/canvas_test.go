package gpu_test

import (
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
)

func mark(p gpu.Painter, as arche.Entity) {
	p.Box(gpu.Rect{Width: 5, Height: 5}, gpu.Style{Color: label(as)})
}

func TestPaintLiesAtItsEntitysPlaceInTheOrderOfPainting(t *testing.T) {
	s := newScene(t)
	under, panel, over := s.sprite(sim.At(0, 0)), s.sprite(sim.At(0, 0)), s.sprite(sim.At(0, 0))
	first, second := s.Spawn(), s.Spawn()
	s.paint = func(c *gpu.Canvas) {
		kept := c.For(panel)
		mark(kept, first)
		mark(c.For(under), under)
		mark(kept, second)
	}
	s.wantOrder(under, under, panel, first, second, over)
	s.paint = nil
	s.wantOrder(under, panel, over)
}

func TestPaintWithNoEntityTopsItsLayer(t *testing.T) {
	s := newScene(t)
	debug, hud := s.Spawn(), s.Spawn()
	sorted, roof := s.sprite(sim.At(0, 40), arche.With(gpu.Order{YSort: true})), s.sprite(sim.At(0, 0), arche.With(gpu.Order{Layer: 1}))
	s.paint = func(c *gpu.Canvas) {
		mark(c.Screen(-9), hud)
		mark(c.World(0), debug)
	}
	s.wantOrder(sorted, debug, roof, hud)
}

func TestPaintThatCannotBeSeenIsDropped(t *testing.T) {
	s := newScene(t)
	dead := s.Spawn()
	s.Despawn(dead)
	s.paint = func(c *gpu.Canvas) {
		mark(c.For(dead), dead)
		mark(c.For(arche.Entity{}), dead)
		c.World(0).Circle(xy(500, 0), 5, gpu.Style{})
		c.Screen(0).Circle(xy(float32(math.NaN()), 0), 5, gpu.Style{})
		c.Screen(0).Circle(xy(0, 0), -5, gpu.Style{})
		c.Screen(0).Line(xy(1, 1), xy(1, 1), 2, gpu.Style{})
	}
	s.wantOrder()
}

func TestPaintDoesNotPileUpWhileDrawingIsOff(t *testing.T) {
	s := newScene(t)
	s.paint = func(c *gpu.Canvas) { mark(c.World(0), arche.Entity{}) }
	s.must(s.SetEnabled("draw", false))
	for range 1000 {
		s.draw()
	}
	s.must(s.SetEnabled("draw", true))
	if n := len(s.draw()); n > 2 {
		t.Errorf("%d quads were waiting", n)
	}
}

func TestPickingCountsRotationAndTheView(t *testing.T) {
	s := newScene(t)
	s.view.Center, s.view.Zoom = xy(1000, 0), 2
	beam := s.sprite(sim.At(1000, 0).Scaled(8, 0.1).Turned(math.Pi / 4))
	if got := s.pick(xy(130, 80)); got != beam {
		t.Errorf("picked %v on the beam", got)
	}
	if got := s.pick(xy(130, 20)); !got.IsZero() {
		t.Errorf("picked %v beside the beam", got)
	}
}

func TestSpriteRectIsTheUnturnedSprite(t *testing.T) {
	s := newScene(t)
	e, bare := s.sprite(sim.At(7, 9).Scaled(-2, 1).Turned(1), arche.With(gpu.Anchor{Point: xy(-0.5, 0.5)})), s.Spawn(arche.With(sim.At(0, 0)))
	s.ask = func() {
		if got, ok := s.stack.SpriteRect(e); !ok || got != (gpu.Rect{X: -13, Y: -11, Width: 20, Height: 20}) {
			t.Errorf("the rectangle is %v, %v", got, ok)
		}
		if _, ok := s.stack.SpriteRect(bare); ok {
			t.Error("an entity with no sprite has a rectangle")
		}
	}
	s.draw()
}
