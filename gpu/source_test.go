package gpu_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
)

// A listedSource offers the same runs to every view. Each quad holds its run's key and its number.
type listedSource struct {
	runs []gpu.QuadRun
	view gpu.Rect
}

func (l *listedSource) Runs(runs []gpu.QuadRun, view gpu.Rect) []gpu.QuadRun {
	l.view = view
	return append(runs, l.runs...)
}

func (l *listedSource) Fill(out []gpu.Quad, run gpu.QuadRun, first int) {
	for i := range out {
		out[i] = sourceQuad(run, first+i)
	}
}

func sourceQuad(run gpu.QuadRun, i int) gpu.Quad {
	return gpu.Quad{Center: xy(float32(run.Key), float32(i))}
}

// A placedThing is a sprite or a run, with all that decides its place.
type placedThing struct {
	gpu.QuadRun
	sprite arche.Entity
}

func (p placedThing) key() []float32 {
	key := []float32{0, float32(p.Layer), 0, 0, 0}
	if p.Screen {
		key[0] = 1
	}
	if p.YSort {
		key[2], key[3] = 1, p.Y
	}
	if !p.sprite.IsZero() {
		key[4] = 1 + float32(p.sprite.Index())
	}
	return key
}

func randomPlace(random *rand.Rand) gpu.QuadRun {
	return gpu.QuadRun{Layer: int8(random.IntN(3) - 1), YSort: random.IntN(4) > 0, Y: float32(random.IntN(40))}
}

func TestRunsTakeTheirPlacesAmongSprites(t *testing.T) {
	for seed, sprites := range []int{0, 1, 30, 500, 20_000} {
		random, s := rand.New(rand.NewPCG(uint64(seed), 0)), newSceneWith(t, 1+seed%3, gpu.Config{})
		var things []placedThing
		for range sprites {
			p := randomPlace(random)
			e := s.sprite(sim.At(0, p.Y-10), arche.With(gpu.Order{Layer: p.Layer, YSort: p.YSort}))
			things = append(things, placedThing{p, e})
		}
		var sources [2]listedSource
		for key := range 60 {
			r := randomPlace(random)
			r.Key, r.Count, r.Screen = key, []int{0, 1, 7, 100, 9000}[random.IntN(5)], random.IntN(8) == 0
			if key%10 == 0 {
				r.Y = float32(math.Inf(key%20/5 - 1))
			}
			sources[key/30].runs = append(sources[key/30].runs, r)
			things = append(things, placedThing{QuadRun: r})
		}
		s.paint = func(c *gpu.Canvas) {
			c.Include(&sources[0])
			c.Include(&sources[1])
		}
		slices.SortStableFunc(things, func(a, b placedThing) int { return slices.CompareFunc(a.key(), b.key(), cmp.Compare) })
		checkPlaces(t, s.draw(), things)
		if stats := arche.Resource[gpu.Stats](s.World); stats.Sprites != sprites || stats.DrawCalls != 2 {
			t.Errorf("with %d sprites the frame counts %+v, want those in 2 draw calls", sprites, *stats)
		}
	}
}

func checkPlaces(t *testing.T, quads []gpu.Quad, things []placedThing) {
	t.Helper()
	for _, thing := range things {
		if !thing.sprite.IsZero() {
			if quads[0].Tint != label(thing.sprite) {
				t.Fatalf("got %+v where %+v belongs", quads[0], thing)
			}
			quads = quads[1:]
		}
		for i := range thing.Count {
			if quads[i] != sourceQuad(thing.QuadRun, i) {
				t.Fatalf("got %+v where quad %d of %+v belongs", quads[i], i, thing.QuadRun)
			}
		}
		quads = quads[thing.Count:]
	}
	if len(quads) > 0 {
		t.Fatalf("%d quads too many", len(quads))
	}
}

func TestASourceIsDrawnOnlyInFramesThatIncludeIt(t *testing.T) {
	s, source := newScene(t), &listedSource{runs: []gpu.QuadRun{{Count: 5000}}}
	s.view.Center = xy(1000, 0)
	s.paint = func(c *gpu.Canvas) { c.Include(source) }
	if n := len(s.draw()); n != 5000 || source.view != (gpu.Rect{X: 900, Y: -50, Width: 200, Height: 100}) {
		t.Fatalf("%d quads were drawn for the view %v", n, source.view)
	}
	memtest.Steady(t, 10, func() { s.draw() })
	s.paint = nil
	if n := len(s.draw()); n != 0 {
		t.Errorf("%d quads were drawn with no source", n)
	}
}
