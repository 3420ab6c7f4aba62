package collide_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// The tiles of the test levels.
const (
	rock = 1 + iota
	stair
	plank
	spikes
	glass
	grass
)

func part(x0, y0, x1, y1 float32) tile.Box {
	return tile.Box{Min: geom.Vec2{X: x0, Y: y0}, Max: geom.Vec2{X: x1, Y: y1}}
}

func emptyLevel(t testing.TB) tile.Map {
	m, err := tile.New(tile.Spec{
		CellSize: geom.Vec2{X: 16, Y: 16},
		Layers:   []tile.Layer{{}, {}, {Decor: true}},
		Kinds: []tile.Kind{
			rock:   tile.Solid(),
			stair:  {Boxes: []tile.Box{part(0, 0.5, 1, 1), part(0.5, 0, 1, 0.5)}},
			plank:  {Boxes: []tile.Box{part(0, 0, 1, 0.25)}, OneWay: true},
			spikes: {Boxes: []tile.Box{part(0, 0.75, 1, 1)}, Trigger: true, Layer: 2},
			glass:  {Boxes: []tile.Box{part(0.25, 0, 0.5, 1)}, Layer: 1},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func fill(m *tile.Map, area image.Rectangle, cell tile.Cell) {
	m.Write(0, area, slices.Repeat([]tile.Cell{cell}, area.Dx()*area.Dy()))
}

// level spawns a map at the origin, with one area filled.
func (w *world) level(area image.Rectangle, cell tile.Cell) arche.Entity {
	m := emptyLevel(w.t)
	fill(&m, area, cell)
	return w.Spawn(arche.With(sim.At(0, 0)), arche.With(m))
}

func (w *world) cells(e arche.Entity) *tile.Map { return arche.Edit[tile.Map](w.World, e) }

// A cave is a random level, which can be built as a map or from boxes. All its numbers are whole
// sixteenths, so the two have the same edges and every processor draws the same.
type cave struct {
	tile.Map
	pose sim.Transform
	area image.Rectangle
}

func newCave(t *testing.T, r *rand.Rand) cave {
	c := cave{emptyLevel(t), sim.At(float32(r.IntN(99)), -float32(r.IntN(99))).Scaled(1, float32(2+r.IntN(3))/4), image.Rect(-20, -9, 21, 18)}
	fill(&c.Map, c.area, rock)
	fill(&c.Map, c.area.Inset(1), 0)
	for range 130 {
		layer, at, cell := r.IntN(3), c.randomCell(r), tile.Cell(1+r.IntN(grass))|tile.Cell(r.IntN(8))<<29
		for range 1 + r.IntN(4) {
			c.Set(layer, at, cell)
			at.X++
		}
	}
	return c
}

func (c *cave) randomCell(r *rand.Rand) image.Point {
	inside := c.area.Inset(1)
	return inside.Min.Add(image.Pt(r.IntN(inside.Dx()), r.IntN(inside.Dy())))
}

func sixteenths(r *rand.Rand, below int) float32 { return float32(r.IntN(16*below)) / 16 }

func (c *cave) randomPoint(r *rand.Rand) geom.Vec3 {
	return c.Grid(c.pose).Box(c.randomCell(r)).Min.Add(geom.XY(sixteenths(r, 16), sixteenths(r, 8))).Add(geom.XY(1.0/512, 1.0/256))
}

// boxes builds the level from entities, and returns the cell of each.
func (c *cave) boxes(w *world) map[arche.Entity]image.Point {
	cells, grid, bounds := map[arche.Entity]image.Point{}, c.Grid(c.pose), c.Bounds()
	for i := range 2 * bounds.Dx() * bounds.Dy() {
		at := bounds.Min.Add(image.Pt(i/2%bounds.Dx(), i/2/bounds.Dx()))
		cell := c.At(i%2, at)
		kind := c.Kind(i%2, cell)
		for _, b := range kind.Boxes {
			b = b.Flipped(cell)
			box := geom.Box{Min: b.Min.Vec3().Mul(grid.CellSize.Vec3()), Max: b.Max.Vec3().Mul(grid.CellSize.Vec3())}
			collider := collide.Collider{Size: box.Size(), Solid: collide.All, Layer: kind.Layer, Silent: true}
			if kind.Trigger {
				collider.Solid, collider.Trigger = 0, collide.All
			}
			e := w.Spawn(arche.With(sim.AtPoint(grid.Box(at).Min.Add(box.Center()))), arche.With(collider))
			if kind.OneWay {
				w.Add(e, arche.With(collide.Platform{OneWay: true}))
			}
			cells[e] = at
		}
	}
	return cells
}

func (c *cave) spawn(w *world) arche.Entity { return w.Spawn(arche.With(c.pose), arche.With(c.Map)) }

// people spawns colliders of every sort.
func (c *cave) people(w *world, r *rand.Rand, n int) (all []arche.Entity) {
	for i := range n {
		at, speed := c.randomPoint(r), []float32{1, 1, 1, 3, 40}[i%5]
		collider := collide.Collider{Size: geom.XY(3+sixteenths(r, 12), 3+sixteenths(r, 12)), Solid: collide.All, Round: i%3 == 0, Silent: i%23 == 0}
		if i%7 == 0 {
			collider.Solid, collider.Trigger = 1, 1<<1
		}
		switch i % 16 {
		case 14:
			all = append(all, w.fixed(at.X, at.Y, collider))
		case 15:
			all = append(all, w.fixed(5, 3, collider))
			w.attach(all[i], all[i-2])
		default:
			all = append(all, w.body(at.X, at.Y, collider, moving(speed*(sixteenths(r, 200)-100), speed*(sixteenths(r, 200)-100)),
				onSolid([]collide.Action{collide.Stop, collide.Stop, collide.Bounce, collide.Stop, collide.Reflect, collide.Stick, collide.Stop}[r.IntN(7)], 0.75),
				arche.With(sim.RigidBody{Mass: 1 + sixteenths(r, 3), Gravity: i%2 == 0, Fast: i%5 == 4})))
			if i%13 == 0 {
				w.Add(all[i], arche.With(w.Deal(2)))
			}
		}
	}
	return all
}

// urge sends some bodies off again, or through the floor.
func (w *world) urge(r *rand.Rand, all []arche.Entity) {
	for range 4 {
		e, x, y, drop := all[r.IntN(len(all))], sixteenths(r, 400)-200, sixteenths(r, 400)-300, r.IntN(4) == 0
		if v := arche.Edit[sim.Velocity](w.World, e); v != nil {
			v.Linear = geom.XY(x, y)
			w.Remove(e, arche.TypeOf[collide.DropThrough]())
			if drop {
				w.Add(e, arche.With(collide.DropThrough{}))
			}
		}
	}
}
