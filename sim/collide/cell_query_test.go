package collide_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func TestQueriesOfCellsEqualThoseOfBoxes(t *testing.T) {
	forSeeds(t, sized(8, 100), func(t *testing.T, r *rand.Rand) {
		c, tiled, boxed := newCave(t, r), newWorld(t), newWorld(t)
		c.Set(0, image.Pt(r.IntN(2)*8192, -r.IntN(2)*4096), rock) // so far that cells share their marks
		level, stray := c.spawn(tiled), c.Map
		c.Set(0, image.Pt(8192, 0), 0)
		c.Set(0, image.Pt(8192, -4096), 0)
		c.Set(0, image.Pt(0, -4096), 0)
		cells, askTiled, askBoxed := c.boxes(boxed), tiled.asker(), boxed.asker()
		askTiled(func(collide.Space) {})
		if *tiled.cells(level) != stray {
			t.Fatal("the entity's map changed with its copy")
		}
		*tiled.cells(level) = c.Map
		askTiled(func(got collide.Space) {
			askBoxed(func(want collide.Space) {
				for range 300 {
					at, layers := c.randomPoint(r).Scale([]float32{1, 1, 1, 3}[r.IntN(4)]), collide.Mask(1+r.IntN(7))
					c.compareQueries(t, r, got, want, at, layers, cells)
				}
			})
		})
	})
}

func (c *cave) compareQueries(t *testing.T, r *rand.Rand, got, want collide.Space, at geom.Vec3, layers collide.Mask, cells map[arche.Entity]image.Point) {
	radius, box := 30*r.Float32(), geom.BoxAt(at, geom.XY(40*r.Float32(), 40*r.Float32()))
	if a, b := within(got, at, radius, layers), within(want, at, radius, layers); len(a) != min(len(b), 1) {
		t.Errorf("within %v of %v: %v, and of the boxes %v", radius, at, a, b)
	}
	inBox := func(s collide.Space) int {
		return len(slices.Collect(func(yield func(arche.Entity) bool) { s.InBox(box, layers, yield) }))
	}
	if inBox(got) != min(inBox(want), 1) {
		t.Errorf("in %v: %d, and %d of the boxes", box, inBox(got), inBox(want))
	}
	same := func(a, b collide.Hit) bool {
		return a.Distance == b.Distance && a.Normal == b.Normal && near(a.Point, b.Point) && c.Grid(c.pose).CellAt(a.Point) == cells[b.Entity]
	}
	reach := []float32{radius, float32(math.Inf(1))}[r.IntN(2)]
	if a, b := got.Nearest(at, reach, layers, make([]collide.Hit, 2)), want.Nearest(at, reach, layers, make([]collide.Hit, 1)); !slices.EqualFunc(a, b, same) {
		t.Errorf("nearest to %v: %+v, and of the boxes %+v", at, a, b)
	}
	ray := collide.Ray{Origin: at, Direction: geom.XY(float32(r.IntN(9)-4), float32(r.IntN(9)-4)), Reach: float32(r.IntN(2)) * 4 * radius}
	a, found := got.Cast(ray, layers)
	if b, ok := want.Cast(ray, layers); ok != found || ok && !same(a, b) {
		t.Errorf("%+v: %+v, and of the boxes %+v", ray, a, b)
	}
}

func TestQueriesRankAMapAmongColliders(t *testing.T) {
	w := newWorld(t)
	level, closer, farther := w.level(image.Rect(2, 0, 3, 1), rock), w.wall(10, 20, 12, 22), w.wall(60, 0, 62, 16)
	w.asker()(func(space collide.Space) {
		from, right := geom.XY(0, 8), geom.XY(1, 0)
		for k := range 5 {
			hits, want := space.Nearest(from, 99, collide.All, make([]collide.Hit, k)), []arche.Entity{closer, level, farther}[:min(k, 3)]
			if !slices.EqualFunc(hits, want, func(h collide.Hit, e arche.Entity) bool { return h.Entity == e }) {
				t.Errorf("the nearest %d are %+v", k, hits)
			}
		}
		first, _ := space.Cast(collide.Ray{Origin: from, Direction: right}, collide.All)
		second, _ := space.Cast(collide.Ray{Origin: from, Direction: right, Ignore: level}, collide.All)
		if first.Entity != level || first.Point != geom.XY(32, 8) || second.Entity != farther {
			t.Errorf("the rays met %+v and %+v", first, second)
		}
		allocs := testing.AllocsPerRun(10, func() {
			var hits [2]collide.Hit
			space.Nearest(from, 99, collide.All, hits[:])
			space.Cast(collide.Ray{Origin: from, Direction: right}, collide.All)
			space.InRadius(from, 99, collide.All, func(e arche.Entity) bool { return e != hits[0].Entity })
		})
		if allocs > 0 {
			t.Errorf("%v allocations", allocs)
		}
	})
}
