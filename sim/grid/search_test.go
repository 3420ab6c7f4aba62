package grid

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/throng/sim/geom"
)

func overlapping(g *Grid, box geom.Box, layers uint32) []uint32 {
	return slices.Sorted(func(yield func(uint32) bool) { g.Overlapping(box, layers, yield) })
}

func inCell(g *Grid, cell int) []uint32 {
	return slices.Sorted(func(yield func(uint32) bool) { g.InCell(cell, yield) })
}

// forSearches calls test with random places in random worlds, and the bodies that it should see.
func forSearches(t *testing.T, test func(t *testing.T, r *rand.Rand, g *Grid, at geom.Vec3, layers uint32, visible []uint32)) {
	forSeeds(t, 40, func(t *testing.T, r *rand.Rand) {
		boxes, filters := randomWorld(r, 1+r.IntN(1500))
		var g Grid
		g.Build(boxes, filters)
		for range 10 {
			layers, near := r.Uint32N(16)|1, boxes[r.IntN(len(boxes))]
			var visible []uint32
			for i := range boxes {
				if f := filterOf(filters, i); isValid(&boxes[i]) && f.Role != Absent && layers>>f.Layer&1 == 1 {
					visible = append(visible, uint32(i))
				}
			}
			if isValid(&near) && near.Min.Len() < 1e6 {
				test(t, r, &g, near.Min.Sub(vec(r, cube(2))), layers, visible)
			}
		}
	})
}

func TestOverlappingEqualsBruteForce(t *testing.T) {
	forSearches(t, func(t *testing.T, r *rand.Rand, g *Grid, at geom.Vec3, layers uint32, visible []uint32) {
		box := geom.BoxAt(at, vec(r, cube(float32(int(2)<<r.IntN(7)))))
		want := slices.DeleteFunc(visible, func(id uint32) bool { return !box.Overlaps(g.boxes[id]) })
		if got := overlapping(g, box, layers); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestNearVisitsEverythingInReachOnce(t *testing.T) {
	forSearches(t, func(t *testing.T, r *rand.Rand, g *Grid, at geom.Vec3, layers uint32, visible []uint32) {
		reach, visits := []float32{0, 3, 20, float32(math.Inf(1))}[r.IntN(4)], map[uint32]int{}
		g.Near(at, reach, layers, func(id uint32) float32 { visits[id]++; return reach })
		for _, id := range visible {
			b := g.boxes[id]
			if visits[id] > 1 || visits[id] == 0 && at.Sub(at.Max(b.Min).Min(b.Max)).Len() <= reach {
				t.Fatalf("body %d was visited %d times", id, visits[id])
			}
		}
	})
}

func TestAlongVisitsEverythingOnTheRay(t *testing.T) {
	forSearches(t, func(t *testing.T, r *rand.Rand, g *Grid, at geom.Vec3, layers uint32, visible []uint32) {
		if len(visible) == 0 {
			return
		}
		direction, visited := g.boxes[visible[r.IntN(len(visible))]].Center().Sub(at).Unit(), map[uint32]bool{}
		reach := []float32{5, float32(math.Inf(1))}[r.IntN(2)]
		g.Along(at, direction, reach, layers, func(id uint32) float32 { visited[id] = true; return reach })
		line := ray{array(at), array(direction)}
		for _, id := range visible {
			if enter, leave := line.clip(g.boxes[id]); enter <= min(leave, float64(reach)) && !visited[id] {
				t.Fatalf("body %d, at %v along the ray, was missed", id, enter)
			}
		}
	})
}

func TestCellsCoverTheBoundsAndClampWhatIsOutside(t *testing.T) {
	g, err := New(geom.Box{Min: geom.XY(-10, 0), Max: geom.XY(15, 20)}, 10)
	if err != nil {
		t.Fatal(err)
	}
	c := g.Cells()
	first, last := c.Range(geom.Box{Min: geom.XYZ(-99, 9, -5), Max: geom.XYZ(0, 1e30, 5)})
	if c.Dims != (Coord{3, 2, 1}) || first != (Coord{}) || last != (Coord{1, 1, 0}) || c.Index(last) != 4 {
		t.Fatalf("%+v has the range %v to %v", c, first, last)
	}
	g.Build([]geom.Box{geom.BoxAt(cube(500), cube(2)), geom.BoxAt(cube(501), cube(2))}, nil)
	if got := inCell(g, 5); len(got) != 2 || len(g.Pairs()) != 1 {
		t.Fatalf("the last cell holds %v, and the pairs are %v", got, g.Pairs())
	}
	if n := (Cells{Dims: Coord{4, 5, 6}}).Index(Coord{1, 2, 3}); n != 1+2*4+3*4*5 {
		t.Fatalf("cell number %d", n)
	}
}

func TestInCellListsEveryBodyThatOverlapsIt(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, r *rand.Rand) {
		g, err := New(geom.BoxAt(geom.Vec3{}, vec(r, cube(12))), float32(1+r.IntN(4)))
		if err != nil {
			t.Fatal(err)
		}
		boxes, _ := randomWorld(r, 300)
		g.Build(boxes, nil)
		c, want := g.Cells(), map[int][]uint32{}
		for id, box := range boxes {
			first, last := c.Range(box)
			for z := first.Z; z <= last.Z && isValid(&box); z++ {
				for y := first.Y; y <= last.Y; y++ {
					for x := first.X; x <= last.X; x++ {
						want[c.Index(Coord{x, y, z})] = append(want[c.Index(Coord{x, y, z})], uint32(id))
					}
				}
			}
		}
		for cell := -1; cell <= c.Dims.X*c.Dims.Y*c.Dims.Z; cell++ {
			if got := inCell(g, cell); !slices.Equal(got, want[cell]) {
				t.Fatalf("cell %d holds %v, want %v", cell, got, want[cell])
			}
		}
	})
}

func TestZeroGridPicksAboutOneCellABody(t *testing.T) {
	var g Grid
	if c := g.Cells(); c.Dims != (Coord{1, 1, 1}) || len(g.Pairs()) != 0 {
		t.Fatalf("an empty grid has %+v", c)
	}
	g.Build(evenWorld(rand.New(rand.NewPCG(1, 1)), 5000), nil)
	if d := g.Cells().Dims; d.X*d.Y*d.Z > 5000 || d.X*d.Y*d.Z < 4000 {
		t.Fatalf("%v cells for 5,000 bodies", d)
	}
}

func TestBadSettingsAreErrors(t *testing.T) {
	nan, unit := float32(math.NaN()), geom.Box{Max: cube(1)}
	for _, c := range []struct {
		bounds geom.Box
		size   float32
		want   string
	}{
		{unit, 0, "must be positive"}, {unit, -1, "must be positive"}, {unit, nan, "must be positive"},
		{geom.Box{Min: cube(1)}, 1, "bad bounds"}, {geom.Box{Max: cube(nan)}, 1, "bad bounds"},
		{geom.Box{Max: geom.XYZ(2000, 2000, 50)}, 1, "2000×2000×50 cells exceed the limit of 100,000,000"},
		{geom.Box{Min: cube(-huge), Max: cube(huge)}, 1e-30, "exceed the limit"},
	} {
		if _, err := New(c.bounds, c.size); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("New(%v, %v): %v", c.bounds, c.size, err)
		}
	}
}
