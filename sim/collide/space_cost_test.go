package collide_test

import (
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A queryRange is a world with no physics, in which the work of queries is counted.
type queryRange struct {
	*arche.World
	r       *rand.Rand
	space   collide.Space
	pending func()
}

const friends, enemies = 0, 1 // layers

func newQueryRange(t *testing.T) *queryRange {
	q := &queryRange{World: arche.NewWorld(arche.Config{Workers: 2}), r: rand.New(rand.NewPCG(3, 4)), pending: func() {}}
	t.Cleanup(q.Close)
	err := q.AddSystems(sim.MotionSystem(), arche.System{Name: "ask", Setup: func(s *arche.Scope) arche.Job {
		q.space = collide.NewSpace(s)
		return func(*arche.Chunk) { q.pending() }
	}})
	if err != nil {
		t.Fatal(err)
	}
	q.Step()
	q.space.Work()
	return q
}

func square(x, y, side float32) geom.Box { return geom.BoxAt(geom.XY(x, y), geom.XY(side, side)) }

func (q *queryRange) somewhere(in geom.Box) geom.Vec3 {
	return in.Min.Add(in.Size().Mul(geom.XYZ(q.r.Float32(), q.r.Float32(), q.r.Float32())))
}

// scatter spawns boxes and circles by turns.
func (q *queryRange) scatter(n int, layer uint8, in geom.Box, more ...arche.Value) (all []arche.Entity) {
	for i := range n {
		c := collide.Collider{Size: geom.XY(4, 4), Round: i%2 == 0, Layer: layer}
		all = append(all, q.Spawn(append(more, arche.With(sim.AtPoint(q.somewhere(in))), arche.With(c))...))
	}
	return all
}

// A question is a query about enemies.
type question func(space collide.Space, at geom.Vec3)

func askNearest(reach float32) question {
	return func(space collide.Space, at geom.Vec3) {
		var hits [4]collide.Hit
		space.Nearest(at, reach, 1<<enemies, hits[:])
	}
}

var questions = map[string]question{
	"InBox": func(space collide.Space, at geom.Vec3) {
		space.InBox(square(at.X, at.Y, 50), 1<<enemies, func(arche.Entity) bool { return true })
	},
	"InRadius": func(space collide.Space, at geom.Vec3) {
		space.InRadius(at, 25, 1<<enemies, func(arche.Entity) bool { return true })
	},
	"Nearest": askNearest(1e30),
	"Cast": func(space collide.Space, at geom.Vec3) {
		space.Cast(collide.Ray{Origin: at, Direction: geom.XY(1, 0.7)}, 1<<enemies)
	},
	"Cast down": func(space collide.Space, at geom.Vec3) {
		space.Cast(collide.Ray{Origin: at, Direction: geom.XY(0, 1)}, 1<<enemies)
	},
}

// cost runs a tick with n queries, from the same points on every call.
func (q *queryRange) cost(n int, from geom.Box, ask question) (opened, sorted int) {
	q.r = rand.New(rand.NewPCG(5, 6))
	q.pending = func() {
		for range n {
			ask(q.space, q.somewhere(from))
		}
	}
	q.Step()
	q.r = rand.New(rand.NewPCG(7, 8))
	return q.space.Work()
}

func expectAtMost(t *testing.T, what string, got int, times float64, base int) {
	t.Helper()
	t.Logf("%s: %d against %d", what, got, base)
	if base == 0 || float64(got) > times*float64(base) {
		t.Errorf("%s costs %d, want at most %v times %d", what, got, times, base)
	}
}

func TestQueriesPayNothingForOtherLayers(t *testing.T) {
	for name, ask := range questions {
		q, camp, drift := newQueryRange(t), square(0, 0, 400), arche.With(sim.Velocity{Linear: geom.XY(1, 0)})
		q.scatter(200, enemies, square(900, 0, 1000))
		q.scatter(200, enemies, square(900, 0, 1000), arche.With(sim.Velocity{}))
		alone, _ := q.cost(2000, camp, ask)
		q.scatter(1000, friends, camp)
		q.scatter(1000, friends, camp, drift)
		q.cost(1, camp, ask)
		crowded, sorted := q.cost(2000, camp, ask)
		expectAtMost(t, name+" among friends", crowded, 1, alone)
		if sorted > 0 {
			t.Errorf("%s: %d colliders were indexed, though only friends had moved", name, sorted)
		}
	}
}

func TestNothingIsIndexedWhileNothingIsAsked(t *testing.T) {
	q, field := newQueryRange(t), square(0, 0, 400)
	q.scatter(500, enemies, field, arche.With(sim.Velocity{Linear: geom.XY(60, 0)}))
	// The tick after a query gets ready for another.
	for tick, want := range [][2]int{{0, 0}, {1, 500}, {1, 500}, {0, 500}, {0, 0}, {0, 0}} {
		if _, sorted := q.cost(want[0], field, askNearest(50)); sorted != want[1] {
			t.Errorf("tick %d, with %d queries: %d colliders were indexed, want %d", tick, want[0], sorted, want[1])
		}
	}
}

func TestNearestOnARareLayerCostsNoMoreInALargerWorld(t *testing.T) {
	cost := func(n int) int {
		q, field := newQueryRange(t), square(0, 0, 10*geom.Sqrt(float32(n)))
		q.scatter(n, friends, field)
		q.scatter(20, enemies, field)
		opened, _ := q.cost(n/10, field, askNearest(1e30))
		return opened
	}
	expectAtMost(t, "ten times the callers and colliders", cost(20_000), 12, cost(2000))
}

func TestNearestFromOutsideACrowdCostsAsFromInside(t *testing.T) {
	q, crowd := newQueryRange(t), square(0, 0, 600)
	q.scatter(20_000, enemies, crowd)
	inside, _ := q.cost(200, crowd, askNearest(1e30))
	for name, from := range map[string]geom.Box{"beside it": square(1000, 0, 600), "off a corner": square(-2000, -2000, 600)} {
		outside, _ := q.cost(200, from, askNearest(1e30))
		expectAtMost(t, name, outside, 3, inside)
	}
	// From here a whole edge of the crowd is about equally near.
	outside, _ := q.cost(200, square(0, 20_000, 600), askNearest(1e30))
	expectAtMost(t, "far off", outside, 6, inside)
}

func TestStraysDoNotSpoilQueries(t *testing.T) {
	level := square(0, 0, 6000)
	for strays, spawn := range map[string]func(q *queryRange){
		"one":          func(q *queryRange) { q.scatter(1, enemies, square(0, 1e7, 0)) },
		"one far in Z": func(q *queryRange) { q.scatter(1, enemies, geom.BoxAt(geom.XYZ(0, 0, -1e30), geom.Vec3{})) },
		"all round":    func(q *queryRange) { q.scatter(50, enemies, square(0, 0, 1e8)) },
		"ever farther": func(q *queryRange) {
			for far := float32(1e4); far < 1e12; far *= 30 {
				q.scatter(1, enemies, square(far, -far, 0))
			}
		},
		"a vast floor": func(q *queryRange) {
			q.Spawn(arche.With(sim.At(0, 3100)), arche.With(collide.Collider{Size: geom.XY(1e7, 10), Layer: enemies}))
		},
	} {
		q, before := newQueryRange(t), map[string]int{}
		q.scatter(10_000, enemies, level)
		for name, ask := range questions {
			before[name], _ = q.cost(200, level, ask)
		}
		spawn(q)
		for name, ask := range questions {
			after, _ := q.cost(200, level, ask)
			expectAtMost(t, name+" with "+strays, after, 1.3, before[name])
		}
	}
}

func TestRestoreIndexesOnlyTheLayersThatItChanged(t *testing.T) {
	q, level := newQueryRange(t), square(0, 0, 3000)
	q.scatter(5000, friends, level)
	enemy := q.scatter(10, enemies, level)[0]
	var nearest [1]collide.Hit
	ask := func(space collide.Space, at geom.Vec3) { space.Nearest(at, 1e30, collide.All, nearest[:]) }
	var start arche.Snapshot
	if err := q.Snapshot(&start); err != nil {
		t.Fatal(err)
	}
	save, err := q.Save("")
	if err != nil {
		t.Fatal(err)
	}
	far := square(1e5, 0, 0)
	for name, goBack := range map[string]func() error{
		"restore": func() error { q.Restore(&start); return nil }, "load": func() error { return q.Load(save) },
	} {
		q.cost(1, far, ask)
		for _, moved := range []int{0, 10} {
			if moved > 0 {
				arche.Edit[sim.Transform](q.World, enemy).Position = far.Min
				q.cost(1, far, ask)
			}
			if err := goBack(); err != nil {
				t.Fatal(err)
			}
			if _, sorted := q.cost(1, far, ask); sorted != moved || nearest[0].Distance == 0 {
				t.Errorf("%s: %d colliders were indexed again, want %d; found %+v", name, sorted, moved, nearest[0])
			}
		}
	}
}

func TestQueryIndexGivesItsMemoryBackAfterABurst(t *testing.T) {
	q, field := newQueryRange(t), square(0, 0, 3000)
	q.scatter(100, enemies, field)
	burst := q.scatter(40_000, enemies, field)
	q.cost(1, field, askNearest(1e30))
	for _, e := range burst {
		q.Despawn(e)
	}
	found := 0
	q.pending = func() {
		found = 0
		q.space.InBox(field, collide.All, func(arche.Entity) bool { found++; return true })
	}
	if held := q.space.Held(); held < len(burst) {
		t.Fatalf("room for %d colliders at the peak", held)
	}
	for range buffer.Patience + 1 {
		q.Step()
	}
	if held := q.space.Held(); held > 1000 || found != 100 {
		t.Errorf("room for %d colliders is kept, and %d of 100 are found", held, found)
	}
	memtest.Steady(t, 2*buffer.Patience, q.Step)
}

func TestFirstQueryOfALayerAllocatesNothing(t *testing.T) {
	q, field := newQueryRange(t), square(0, 0, 3000)
	q.scatter(5000, enemies, field)
	q.pending = func() {
		memtest.None(t, func() {
			for _, ask := range questions {
				ask(q.space, geom.Vec3{})
			}
		})
	}
	q.Step()
}
