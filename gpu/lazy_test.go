package gpu_test

import (
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/memtest"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A district is a crowd in a small area, whose tables are its own.
type district uint8

func (district) Traits() arche.Traits { return arche.Shared }

// A lazyGame plays at random, and draws its numbers alike whether or not its sprites are lazy.
type lazyGame struct {
	*scene
	lazy  bool
	all   []arche.Entity
	saved arche.Snapshot
}

func (g *lazyGame) spawn(d district) {
	r := g.Rand()
	at := sim.At(float32(d%4)*200-300+r.Range(-9, 9), float32(d/4)*150-150+r.Range(-9, 9)).Turned(r.Range(0, 7))
	values := []arche.Value{
		arche.With(d), arche.With(interp.History{}), arche.With(arche.Group{Period: 1 << (d % 5)}),
		arche.With(sim.Velocity{Linear: geom.XY(r.Range(-20, 20), r.Range(-20, 20))}),
	}
	if d%3 == 1 {
		values = append(values, arche.With(gpu.Anchor{}), arche.With(gpu.Crop{Width: 5, Height: 5}))
	}
	if g.lazy {
		values = append(values, arche.With(interp.Lazy{}))
	}
	g.all = append(g.all, g.sprite(at, values...))
}

// meddle makes one of the changes that can bring a sprite of a hidden chunk into view.
func (g *lazyGame) meddle() {
	r := g.Rand()
	e := g.all[r.IntN(len(g.all))]
	if _, moves := arche.Get[sim.Velocity](g.World, e); !moves { // it is gone, or a restore has given its slot to a child
		return
	}
	switch r.IntN(12) {
	case 0:
		arche.Edit[sim.Transform](g.World, e).Scale = geom.XYZ(r.Range(-9, 9), r.Range(-9, 9), 1)
	case 1:
		arche.Edit[sim.Transform](g.World, e).Position.X += r.Range(-90, 90)
	case 2:
		arche.Edit[sim.Transform](g.World, e).Position.Y += r.Range(-90, 90)
		arche.Edit[interp.History](g.World, e).Refill = true
	case 3:
		arche.Edit[gpu.Sprite](g.World, e).Size = xy(r.Range(-90, 90), 0)
	case 4:
		g.Add(e, arche.With(gpu.Anchor{Point: xy(r.Range(-9, 9), 0), Pivot: xy(0, r.Range(-9, 9))}))
	case 5:
		v := arche.Edit[sim.Velocity](g.World, e)
		v.Linear = v.Linear.Scale(-4)
	case 6:
		g.Despawn(e)
	case 7:
		g.spawn(district(r.IntN(12)))
	case 8:
		g.attach(g.sprite(sim.At(r.Range(-200, 200), 0)), e)
	case 9:
		arche.Resource[interp.Settings](g.World).Delay = r.IntN(4)
	}
}

func (g *lazyGame) frame(n int) {
	g.meddle()
	switch {
	case n == 5:
		g.must(g.Snapshot(&g.saved))
	case n%70 == 0:
		g.Restore(&g.saved)
	case n%3 > 0:
		g.Step()
	}
	g.view.Center = xy(float32(n*37%700-350), float32(n*53%400-200))
	g.Frame(1.0/60, float32(n%4)/4)
}

func TestLazySpritesAreDrawnAsOthersAre(t *testing.T) {
	plain, lazy := &lazyGame{scene: newScene(t)}, &lazyGame{scene: newScene(t), lazy: true}
	for i := range 120 {
		plain.spawn(district(i % 12))
		lazy.spawn(district(i % 12))
	}
	drawn, skipped := 0, 0
	for n := 1; n < 1500; n++ {
		plain.frame(n)
		lazy.frame(n)
		if !slices.Equal(lazy.screen.Quads, plain.screen.Quads) {
			t.Fatalf("frame %d has %d quads, or else other ones than the %d wanted", n, len(lazy.screen.Quads), len(plain.screen.Quads))
		}
		drawn += len(plain.screen.Quads)
		want, _ := arche.Get[interp.Pose](plain.World, plain.all[n%120])
		if got, _ := arche.Get[interp.Pose](lazy.World, lazy.all[n%120]); got != want {
			skipped++
		}
	}
	if drawn < 5000 || skipped < 300 {
		t.Errorf("only %d quads were drawn, and %d poses were found skipped", drawn, skipped)
	}
}

func TestALazySpriteIsNotPickedWhereItWasLastSeen(t *testing.T) {
	s := newScene(t)
	e := s.sprite(sim.At(0, 0), arche.With(interp.History{}), arche.With(interp.Lazy{}))
	s.wantOrder(e)
	if got := s.pick(xy(100, 50)); got != e {
		t.Fatalf("picked %v in view, want %v", got, e)
	}
	arche.Edit[sim.Transform](s.World, e).Position.X = 1000
	arche.Edit[interp.History](s.World, e).Refill = true
	s.wantOrder()
	if got := s.pick(xy(100, 50)); !got.IsZero() {
		t.Errorf("picked %v, which has left", got)
	}
	memtest.Steady(t, 10, func() { s.draw() })
}
