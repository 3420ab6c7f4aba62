package stress

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// The keys and the slider keep the number of entities within these limits.
const fewest, most = 100, 1_000_000

// kind is the shared component that tells the roots apart. Moons have none.
type kind uint8

const (
	sun    kind = iota // large and heavy, with a ring of moons
	planet             // circled by a few moons
	dust               // drifts freely, on period 16
	star               // keeps to its place in the spiral
)

func (kind) Traits() arche.Traits { return arche.Shared }

func (k kind) moons() int { return [...]int{sun: 76, planet: 3, dust: 0, star: 0}[k] }

func (k kind) mass() float32 { return [...]float32{sun: 1e5, planet: 2, dust: 0.5, star: 1}[k] }

// quotas says how many roots of each kind make exactly n entities, moons included.
func quotas(n int) [star + 1]int {
	q := [...]int{sun: min(n/400, 5), planet: n / 50, dust: n / 6, star: n}
	for k := range star {
		q[star] -= q[k] * (1 + k.moons())
	}
	return q
}

// population lets the keys change the number of entities.
func population(s *arche.Scope) arche.Job {
	w := s.World()
	in, crowd := arche.Resource[input.State](w), arche.Resource[swarm](w)
	return func(*arche.Chunk) {
		n := crowd.Count
		if in.Pressed(input.KeyEqual) || in.Pressed(input.KeyNumpadPlus) {
			n = max(n, min(n*2, most))
		}
		if in.Pressed(input.KeyMinus) || in.Pressed(input.KeyNumpadMinus) {
			n = min(n, max(n/2, fewest))
		}
		if n != crowd.Count {
			resize(w, n)
		}
	}
}

// resize spawns and despawns until there are n entities, and sizes them to fill the box alike.
func resize(w *arche.World, n int) {
	crowd, size := arche.Resource[swarm](w), starSize(n)
	first := crowd.Count == 0
	rescale(w, size/crowd.Size)
	crowd.Added += int64(max(n-crowd.Count, 0))
	crowd.Removed += int64(max(crowd.Count-n, 0))
	crowd.Count, crowd.Size = n, size

	maker := newMaker(w, size)
	for k, quota := range quotas(n) {
		roots := w.Query()
		arche.Only(roots, kind(k))
		if surplus := roots.Len() - quota; surplus > 0 {
			thin(w, roots, surplus)
		}
		if first { // reserved room is never given back, so later crowds go without
			maker.expect(kind(k), quota)
		}
		for i := roots.Len(); i < quota; i++ {
			maker.spawn(kind(k), i)
		}
	}
	showCount(w, n)
}

// thin despawns n of the query's entities, evenly, so that no update group runs empty.
func thin(w *arche.World, q *arche.Query, n int) {
	var all []arche.Entity
	for c := range q.Chunks {
		all = append(all, c.Entities()...)
	}
	slices.Reverse(all) // from a table's end, the fewest rows have to move
	for i := range int64(n) {
		w.Despawn(all[i*int64(len(all))/int64(n)])
	}
}

func rescale(w *arche.World, factor float32) {
	roots := w.Query()
	kinds, transforms := arche.ReadShared[kind](roots), arche.Write[sim.Transform](roots)
	for c := range roots.Chunks {
		if k, isRoot := kinds.In(c); isRoot && k != sun {
			for i, t := range transforms.In(c) {
				transforms.In(c)[i].Scale = t.Scale.Scale(factor)
			}
		}
	}
}

// starSize falls with the cube root of n, so that each star meets about as many others.
func starSize(n int) float32 {
	root, cube := float32(10), float32(max(n, 1000))
	for range 24 { // math.Cbrt differs between processors
		root = geom.Sqrt(geom.Sqrt(cube * root))
	}
	return 110 / root
}
