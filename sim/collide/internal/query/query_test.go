package query

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"example.com/throng/sim/geom"
)

type serial struct{}

func (serial) Parallel(n int, task func(worker, i int)) {
	for i := range n {
		task(0, i)
	}
}

// A layout deals out points.
type layout func(r *rand.Rand) geom.Vec3

func unit(r *rand.Rand) geom.Vec3 { return geom.XYZ(r.Float32()-0.5, r.Float32()-0.5, r.Float32()-0.5) }

var layouts = map[string]layout{
	"cube":      func(r *rand.Rand) geom.Vec3 { return unit(r).Scale(60) },
	"flat":      func(r *rand.Rand) geom.Vec3 { return unit(r).Mul(geom.XY(300, 300)) },
	"line":      func(r *rand.Rand) geom.Vec3 { return unit(r).Mul(geom.XYZ(0, 0, 3000)) },
	"lattice":   func(r *rand.Rand) geom.Vec3 { return geom.XY(float32(r.IntN(9)), float32(r.IntN(9))) },
	"one point": func(*rand.Rand) geom.Vec3 { return geom.XYZ(1, 2, 3) },
	"far out":   func(r *rand.Rand) geom.Vec3 { return unit(r).Scale(60).Add(geom.XYZ(1e6, -1e7, 0)) },
	"any scale": func(r *rand.Rand) geom.Vec3 { return unit(r).Scale(float32(math.Ldexp(1, r.IntN(267)-140))) },
}

func forIndexes(t *testing.T, test func(t *testing.T, r *rand.Rand, x *Index, at layout)) {
	for name, at := range layouts {
		for _, n := range []int{1, 9, 30, 2000} {
			t.Run(fmt.Sprint(name, n), func(t *testing.T) {
				r, x := rand.New(rand.NewPCG(uint64(n), 1)), new(Index)
				x.Resize(n)
				for i := range n {
					s := Shape{Core: geom.BoxAt(at(r), geom.Vec3{}), ID: int32(i)}
					size := []float32{0, 2, 2, 2, 8}[r.IntN(5)]
					if i%2 == 0 {
						s.Radius = size
					} else {
						s.Core = geom.BoxAt(s.Core.Min, geom.XYZ(size, 2, size))
					}
					x.Shapes[i], x.Layers[i] = s, []uint8{0, 0, 0, 1, 31, Absent}[i%6]
				}
				x.Changed(math.MaxUint32)
				x.Update(serial{})
				test(t, r, x, at)
			})
		}
	}
}

// everyMatch visits each shape on the given layers, with its distance from a box.
func everyMatch(x *Index, layers uint32, box geom.Box, visit func(Match)) {
	for i, s := range x.Shapes {
		if layers>>x.Layers[i]&1 != 0 {
			var leaf node
			leaf.fillPlain(x.Shapes, []entry{entry(i)}, new(Shape))
			gap := box.Min.Sub(s.Core.Max).Max(s.Core.Min.Sub(box.Max)).Max(geom.Vec3{})
			visit(Match{Distance: max(0, gap.Len()-s.Radius), leaf: &leaf})
		}
	}
}

func TestSearchesEqualBruteForce(t *testing.T) {
	forIndexes(t, func(t *testing.T, r *rand.Rand, x *Index, at layout) {
		for range 20 {
			layers, point, reach := []uint32{1, 3, 1 << 31, math.MaxUint32}[r.IntN(4)], at(r), float32(r.IntN(3)*r.IntN(20))
			box := geom.BoxAt(point, unit(r).Abs().Scale(20))
			ray := Ray{point, unit(r).Mul([]geom.Vec3{{X: 1}, {X: 1, Y: 1}, {X: 1, Y: 1, Z: 1}}[r.IntN(3)]).Unit()}
			var got, want [3][]int32
			note := func(list *[]int32, id int32, found bool) float32 {
				if found {
					*list = append(*list, id)
				}
				return reach
			}
			meets := func(m Match) bool { _, _, ok := ray.Meets(m, reach); return ok }
			x.Within(box, reach, layers, func(id int32) bool { note(&got[0], id, true); return true })
			x.Near(point, reach, layers, func(m Match) float32 { return note(&got[1], m.ID(), true) })
			x.Along(ray, reach, layers, func(m Match) float32 { return note(&got[2], m.ID(), meets(m)) })
			everyMatch(x, layers, box, func(m Match) { note(&want[0], m.ID(), m.Distance <= reach) })
			everyMatch(x, layers, geom.Box{Min: point, Max: point}, func(m Match) {
				note(&want[1], m.ID(), m.Distance <= reach)
				note(&want[2], m.ID(), meets(m))
			})
			for i, search := range []string{"Within", "Near", "Along"} {
				slices.Sort(got[i])
				if !slices.Equal(got[i], want[i]) {
					t.Fatalf("%s of %v, %v, within %v:\ngot  %v\nwant %v", search, box, ray, reach, got[i], want[i])
				}
			}
		}
	})
}

func TestNothingIsWithinANegativeOrNaNReach(t *testing.T) {
	forIndexes(t, func(t *testing.T, r *rand.Rand, x *Index, at layout) {
		for _, reach := range []float32{-1, math.Float32frombits(math.MaxUint32)} {
			x.Near(at(r), reach, math.MaxUint32, func(m Match) float32 {
				t.Errorf("shape %d is within %v", m.ID(), reach)
				return reach
			})
		}
	})
}

// reached returns the ranks and distances that a search would use.
func (r *ranking) reached() (list [][2]uint32) {
	for _, rank := range &r.ranks {
		if rank == unreached {
			break
		}
		list = append(list, [2]uint32{rank, math.Float32bits(r.distances[rank%width])})
	}
	return list
}

func TestBuildingKernelsEqualPlainGo(t *testing.T) {
	forIndexes(t, func(t *testing.T, r *rand.Rand, x *Index, _ layout) {
		list := make([]entry, 1+r.IntN(200), 201+lookAhead)
		for i := range list {
			list[i] = entry(r.IntN(len(x.Shapes)))
		}
		box := span(list, x.Shapes)
		if want := spanPlain(list, x.Shapes); box != want {
			t.Fatalf("span: got %v, want %v", box, want)
		}
		for axes := uint32(2); axes <= 3; axes++ {
			l, want := lattice{box.Min, 100 / (1 + box.Size().Dot(geom.XYZ(1, 1, 1))), axes}, slices.Clone(list)
			l.setKeys(list, x.Shapes)
			l.setKeysPlain(want, x.Shapes)
			if !slices.Equal(list, want) {
				t.Fatalf("keys: got %x, want %x", list, want)
			}
		}
		for n := 1; n <= min(width, len(list)); n++ {
			var got, want node
			var bounds [2]Shape
			got.fill(x.Shapes, list[:n], &bounds[0])
			want.fillPlain(x.Shapes, list[:n], &bounds[1])
			bounds[0].ID = bounds[1].ID
			same := got.child == want.child && bounds[0] == bounds[1] && slices.Equal(got.radius[:n], want.radius[:n])
			for axis := range 3 {
				same = same && slices.Equal(got.min[axis][:n], want.min[axis][:n]) && slices.Equal(got.max[axis][:n], want.max[axis][:n])
			}
			if !same {
				t.Fatalf("fill: got %v, want %v, in %v", got, want, bounds)
			}
		}
	})
}

func TestSearchingKernelsEqualPlainGo(t *testing.T) {
	forIndexes(t, func(t *testing.T, r *rand.Rand, x *Index, at layout) {
		nodes := x.first(1).nodes
		for range 300 {
			box, reach := geom.BoxAt(at(r), geom.XY(1, 0)), []float32{0, 30, 1e30}[r.IntN(3)]
			d := unit(r).Mul([]geom.Vec3{{Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 1, Z: 1}}[r.IntN(3)]).Unit()
			b, n := slabRay{axes(box.Center()), [3]float32{1 / d.X, 1 / d.Y, 1 / d.Z}}, &nodes[r.IntN(len(nodes))]
			var got, want [2]ranking
			got[0].byDistance(n, &nodes[0], &box, reach)
			want[0].byDistancePlain(n, &box, reach)
			got[1].byEntry(n, nil, &b, reach)
			want[1].byEntryPlain(n, &b, reach)
			for i := range got {
				if !slices.Equal(got[i].reached(), want[i].reached()) {
					t.Fatalf("ranking %d of %v from %v: got %v, want %v", i, *n, b, got[i], want[i])
				}
			}
			list := make([]int32, 1+r.IntN(20))
			for i := range list {
				list[i] = r.Int32N(int32(len(nodes)))
			}
			var found, plain batch
			opened, count := collect(nodes, list, &box, reach, &found)
			wantOpened, wantCount := collectPlain(nodes, list, &box, reach, &plain)
			if opened != wantOpened || !slices.Equal(found[:count], plain[:wantCount]) {
				t.Fatalf("collect: got %v, want %v", found[:count], plain[:wantCount])
			}
		}
	})
}

func TestSearchesThatRaceToBuildATreeAgree(t *testing.T) {
	forIndexes(t, func(t *testing.T, _ *rand.Rand, x *Index, _ layout) {
		var found [4][]int32
		var all sync.WaitGroup
		for i := range found {
			all.Go(func() {
				x.Within(geom.Box{}, float32(math.Inf(1)), 1, func(id int32) bool { found[i] = append(found[i], id); return true })
			})
		}
		all.Wait()
		for _, list := range found {
			if len(list) == 0 || !slices.Equal(list, found[0]) {
				t.Fatal(found)
			}
		}
	})
}
