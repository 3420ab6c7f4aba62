package gpu_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
)

// A twin world that draws nothing takes the store's own memory out of the sum.
func TestDrawingGivesMemoryBackAfterABurst(t *testing.T) {
	const burst, survivors = 60_000, 100
	held := func(drawing bool) (atPeak, after int64) {
		s := newSceneWith(t, 4, gpu.Config{})
		s.must(s.SetEnabled("draw", drawing))
		before := memtest.Heap()
		all, owner := make([]arche.Entity, burst), s.sprite(sim.At(0, 0))
		for i := range all {
			all[i] = s.sprite(sim.At(0, 0), arche.With(gpu.Order{YSort: true, Inherit: true}))
			if i%2 == 0 {
				s.attach(all[i], owner)
			}
		}
		s.paint = func(c *gpu.Canvas) {
			for _, e := range all {
				c.For(e).Circle(xy(0, 0), 1, gpu.Style{})
			}
		}
		s.draw()
		s.draw()
		atPeak = memtest.Heap() - before
		for _, e := range all[:burst-survivors] { // the last have the highest indexes
			s.Despawn(e)
		}
		all = all[burst-survivors:]
		for range buffer.Patience + 5 {
			s.draw()
		}
		if drawn := len(s.screen.Quads); drawing && drawn != 2*survivors+1 {
			t.Fatalf("%d quads were drawn", drawn)
		}
		return atPeak, memtest.Heap() - before
	}
	peak, after := held(true)
	storePeak, storeAfter := held(false)
	peak, after = peak-storePeak, after-storeAfter
	if after > peak/20 {
		t.Errorf("drawing took %d kB and keeps %d", peak>>10, after>>10)
	}
}

func TestFewSpritesAmongManyIndexesKeepTheirOrder(t *testing.T) {
	for seed, n := range []int{3, 70, 1500} {
		s := newSceneWith(t, 1+seed, gpu.Config{})
		s.SpawnBatch(40 * n)
		randomScene(s, uint64(seed), n).wantModelOrder()
	}
}

func TestLongChainsInheritInOrderWhicheverWayTheirRowsLie(t *testing.T) {
	s := newSceneWith(t, 3, gpu.Config{})
	m := &model{scene: s, painted: map[arche.Entity]gpu.Rect{}}
	for i := range 3 {
		link := s.sprite(sim.At(0, float32(-i)), arche.With(gpu.Order{YSort: true}))
		m.entities = append(m.entities, link)
		for j := range 300 {
			link = s.attach(s.sprite(sim.At(0, 0), arche.With(gpu.Order{Inherit: j != 150, Local: int8(j%3 - 1)})), link)
			m.entities = append(m.entities, link)
			if j%50 == 49 {
				m.painted[link] = gpu.Rect{Width: 1, Height: 1}
			}
		}
	}
	s.paint = func(c *gpu.Canvas) {
		for e, box := range m.painted {
			c.For(e).Box(box, gpu.Style{Color: label(e)})
		}
	}
	m.wantModelOrder()
}
