package collide_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// asker returns a function that runs a tick, and calls questions with a Space at its end.
func (w *world) asker() func(questions func(collide.Space)) {
	var pending func(collide.Space)
	w.install(arche.System{Name: "ask", Phase: arche.Upkeep, Setup: func(s *arche.Scope) arche.Job {
		space := collide.NewSpace(s)
		s.World()
		return func(*arche.Chunk) { pending(space) }
	}})
	return func(questions func(collide.Space)) {
		pending = questions
		w.Step()
	}
}

func byIndex(a, b arche.Entity) int { return int(a.Index()) - int(b.Index()) }

func within(space collide.Space, at geom.Vec3, radius float32, layers collide.Mask) []arche.Entity {
	return slices.SortedFunc(func(yield func(arche.Entity) bool) { space.InRadius(at, radius, layers, yield) }, byIndex)
}

func TestQueriesEqualBruteForce(t *testing.T) {
	forSeeds(t, 16, func(t *testing.T, r *rand.Rand) {
		j := newJumble(newWorld(t), r, 1+r.IntN(800), true)
		ask := j.asker()
		for range 10 {
			j.meddle()
			ask(func(space collide.Space) {
				all := j.placed()
				for range 10 {
					layers := collide.Mask(1 + r.IntN(7))
					some := slices.DeleteFunc(slices.Clone(all), func(p placed) bool { return !layers.Has(p.Layer) })
					at := j.vec(160).Sub(geom.XY(30, 30))
					checkRegions(t, space, some, layers, geom.BoxAt(at, j.vec(30)), 20*r.Float32())
					checkNearest(t, space, some, layers, at, []float32{8, float32(math.Inf(1))}[r.IntN(2)], 1+r.IntN(9))
					checkRay(t, space, some, layers, collide.Ray{Origin: at, Direction: j.vec(1).Sub(j.vec(1)), Reach: float32(r.IntN(3) * 20)})
				}
			})
		}
	})
}

func checkRegions(t *testing.T, space collide.Space, all []placed, layers collide.Mask, box geom.Box, radius float32) {
	var inBox, inRadius []arche.Entity
	for _, p := range all {
		if touch(p.shape, collide.Shape{Box: box}) {
			inBox = append(inBox, p.entity)
		}
		if distance(box.Min, p.shape) <= radius {
			inRadius = append(inRadius, p.entity)
		}
	}
	slices.SortFunc(inBox, byIndex)
	slices.SortFunc(inRadius, byIndex)
	if got := slices.SortedFunc(func(yield func(arche.Entity) bool) { space.InBox(box, layers, yield) }, byIndex); !slices.Equal(got, inBox) {
		t.Errorf("in %v: got %v, want %v", box, got, inBox)
	}
	if got := within(space, box.Min, radius, layers); !slices.Equal(got, inRadius) {
		t.Errorf("within %v of %v: got %v, want %v", radius, box.Min, got, inRadius)
	}
}

func checkNearest(t *testing.T, space collide.Space, all []placed, layers collide.Mask, at geom.Vec3, reach float32, k int) {
	var want []collide.Hit
	for _, p := range all {
		if d := distance(at, p.shape); d <= reach {
			want = append(want, collide.Hit{Entity: p.entity, Distance: d})
		}
	}
	slices.SortFunc(want, func(a, b collide.Hit) int {
		if a.Distance != b.Distance {
			return int(math.Copysign(1, float64(a.Distance-b.Distance)))
		}
		return byIndex(a.Entity, b.Entity)
	})
	got := space.Nearest(at, reach, layers, make([]collide.Hit, k))
	if !slices.EqualFunc(got, want[:min(k, len(want))], func(a, b collide.Hit) bool { return a.Entity == b.Entity && a.Distance == b.Distance }) {
		t.Errorf("nearest to %v: got %v, want %v", at, got, want[:min(k, len(want))])
	}
}

// entry returns how far along a ray it enters a shape, by the textbook formulas.
func entry(origin, direction geom.Vec3, s collide.Shape) float64 {
	enter, leave := 0.0, math.Inf(1)
	if s.Round {
		to := s.Center().Sub(origin)
		middle, miss := float64(to.Dot(direction)), float64(to.Cross(direction).Len())
		half := math.Sqrt(float64(s.Radius()*s.Radius()) - miss*miss)
		enter, leave = max(0, middle-half), middle+half
	} else {
		lo, hi := s.Min.Sub(origin).Mgl(), s.Max.Sub(origin).Mgl()
		for axis, d := range direction.Mgl() {
			if d != 0 || lo[axis] > 0 || hi[axis] < 0 {
				a, b := float64(lo[axis])/float64(d), float64(hi[axis])/float64(d)
				enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
			}
		}
	}
	if enter <= leave {
		return enter
	}
	return math.Inf(1)
}

func checkRay(t *testing.T, space collide.Space, all []placed, layers collide.Mask, ray collide.Ray) {
	want := math.Inf(1)
	for _, p := range all {
		if d := entry(ray.Origin, ray.Direction.Unit(), p.shape); ray.Reach == 0 || d <= float64(ray.Reach) {
			want = min(want, d)
		}
	}
	if hit, ok := space.Cast(ray, layers); ok == math.IsInf(want, 1) || ok && math.Abs(float64(hit.Distance)-want) > 0.01 {
		t.Errorf("%+v: got %+v, %v, want a distance of %v", ray, hit, ok, want)
	}
}
