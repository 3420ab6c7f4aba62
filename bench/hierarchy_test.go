package bench

import (
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A tree has fan-outs 4, 4 and 5.
const treeSize = 1 + 4 + 16 + 80

// forest is trees as flat arrays in level order.
type forest struct {
	roots   int
	parents []int32
	locals  []sim.Local
	worlds  []sim.Transform
}

func newForest(n int) *forest {
	r := rand.New(rand.NewPCG(1, 1))
	f := &forest{roots: n / treeSize}
	f.parents = make([]int32, f.roots)
	first := 0
	for _, fanOut := range []int{4, 4, 5} {
		end := len(f.parents)
		for child := range (end - first) * fanOut {
			f.parents = append(f.parents, int32(first+child/fanOut))
		}
		first = end
	}
	for range f.parents {
		t := sim.At(r.Float32()*10, r.Float32()*10).Turned(r.Float32()).Scaled(0.9, 0.9)
		f.locals, f.worlds = append(f.locals, sim.Local(t)), append(f.worlds, t)
	}
	return f
}

func (f *forest) propagate() {
	for i := f.roots; i < len(f.worlds); i++ {
		f.worlds[i].Compose(&f.worlds[f.parents[i]], &f.locals[i])
	}
}

func nudge(roots []sim.Transform) {
	turn := geom.Turn(0.01)
	for i := range roots {
		roots[i].Position.X++
		roots[i].Rotation = turn.Mul(roots[i].Rotation)
	}
}

// BenchmarkHierarchyFlat is the yardstick for the hierarchy: the same arithmetic over arrays.
func BenchmarkHierarchyFlat(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		f := newForest(n)
		before := f.worlds[n-1]
		measure(b, n, func() {
			nudge(f.worlds[:f.roots])
			f.propagate()
		})
		if f.worlds[n-1] == before {
			b.Fatal("the last leaf did not move")
		}
	}, 1_010_000)
}

func nudgeRoots(s *arche.Scope) arche.Job {
	transforms := arche.Write[sim.Transform](s)
	arche.Exclude[sim.Parent](s)
	return func(c *arche.Chunk) { nudge(transforms.In(c)) }
}

func benchHierarchy(b *testing.B, shuffled, still bool) {
	atSizes(b, func(b *testing.B, n int) {
		f, r := newForest(n), rand.New(rand.NewPCG(2, 2))
		w := storeWorld(b, sim.HierarchySystem(), arche.System{Name: "nudge", Phase: arche.Physics, Disabled: still, Setup: nudgeRoots})
		inOrder := func(visit func(i int)) {
			for i, random := range r.Perm(n) {
				if shuffled {
					i = random
				}
				visit(i)
			}
		}
		entities := make([]arche.Entity, n)
		inOrder(func(i int) { entities[i] = w.Spawn(arche.With(f.worlds[i])) })
		inOrder(func(i int) {
			if i < f.roots {
				return
			}
			if err := sim.Attach(w, entities[i], entities[f.parents[i]], sim.KeepLocal); err != nil {
				b.Fatal(err)
			}
		})
		for runs := measure(b, n, w.Step); runs > 0 && !still; runs-- {
			nudge(f.worlds[:f.roots])
		}
		f.propagate()
		for i, e := range entities {
			if got, _ := arche.Get[sim.Transform](w, e); got != f.worlds[i] {
				b.Fatalf("node %d is at %v, want %v", i, got, f.worlds[i])
			}
		}
	}, 1_010_000)
}

func BenchmarkHierarchy(b *testing.B)         { benchHierarchy(b, false, false) }
func BenchmarkHierarchyShuffled(b *testing.B) { benchHierarchy(b, true, false) }
func BenchmarkHierarchyStill(b *testing.B)    { benchHierarchy(b, false, true) }
