package bench

import (
	"container/heap"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

// A terrain is a square of cells, a fifth of them walls and the rest of cost 1 to 4. Operations take its
// two goals in turn, so that each has a whole field to make.
type terrain struct {
	side  int
	costs []uint8
	goals [2]image.Point
}

func newTerrain(n int) terrain {
	side, rng := int(math.Sqrt(float64(n))), rand.New(rand.NewPCG(1, 2))
	t := terrain{side, make([]uint8, n), [2]image.Point{{side / 2, side / 2}, {side/2 + 1, side / 2}}}
	for i := range t.costs {
		t.costs[i] = uint8(rng.IntN(5))
		if t.costs[i] == 0 {
			t.costs[i] = tile.Impassable
		}
	}
	for _, goal := range t.goals {
		t.costs[goal.Y*side+goal.X] = 1
	}
	return t
}

// BenchmarkFlowField is all the ticks that it takes to make a whole field, when its goal has moved.
func BenchmarkFlowField(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		t, w := newTerrain(n), physicsWorld(b, nav.System())
		level := w.Spawn(arche.With(sim.At(-0.5, -0.5)), arche.With(t.tileMap(b)))
		goal := w.Spawn(arche.With(sim.At(0, 0)), arche.With(nav.Goal{Map: level}))
		w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Velocity{}), arche.With(nav.Agent{Goal: goal}))
		turn := 0
		measure(b, n, func() {
			turn ^= 1
			*arche.Edit[sim.Transform](w, goal) = sim.At(float32(t.goals[turn].X), float32(t.goals[turn].Y))
			for w.Step(); arche.Edit[nav.Goal](w, goal).Busy(); {
				w.Step()
			}
		})
		var textbook textbookField
		textbook.build(t, t.goals[turn])
		field := arche.Edit[nav.Goal](w, goal)
		for i, want := range textbook.dist {
			if t.costs[i] == tile.Impassable {
				continue
			}
			way, ok := field.Directions(geom.XY(float32(i%t.side), float32(i/t.side)), 0)
			if !ok || way.Reaches != (want < math.MaxFloat32) || way.Reaches && geom.Abs(way.Cost-want) > want/5000 {
				b.Fatalf("cell %d has the way %+v, want a cost of %v", i, way, want)
			}
		}
	}, 250_000)
}

func (t terrain) tileMap(b *testing.B) tile.Map {
	kinds := []tile.Kind{{}, {Cost: 1}, {Cost: 2}, {Cost: 3}, {Cost: 4}, tile.Solid()}
	m, err := tile.New(tile.Spec{CellSize: geom.Vec2{X: 1, Y: 1}, Layers: make([]tile.Layer, 1), Kinds: kinds})
	if err != nil {
		b.Fatal(err)
	}
	cells := make([]tile.Cell, len(t.costs))
	for i, cost := range t.costs {
		cells[i] = tile.Cell(min(cost, 5))
	}
	m.Write(0, image.Rect(0, 0, t.side, t.side), cells)
	return m
}

// BenchmarkTextbookField is the yardstick: the same field by Dijkstra's algorithm on container/heap.
func BenchmarkTextbookField(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		t, turn := newTerrain(n), 0
		var f textbookField
		measure(b, n, func() {
			turn ^= 1
			f.build(t, t.goals[turn])
		})
		reached := 0
		for _, d := range f.dist {
			if d < math.MaxFloat32 {
				reached++
			}
		}
		if reached < n*3/4 || reached > n*5/6 {
			b.Fatalf("%d of %d cells were reached", reached, n)
		}
	}, 250_000)
}

type textbookField struct {
	dist  []float32
	queue visitQueue
}

func (f *textbookField) build(t terrain, goal image.Point) {
	f.dist = f.dist[:0]
	for range t.costs {
		f.dist = append(f.dist, math.MaxFloat32)
	}
	open := func(x, y int) bool {
		return x >= 0 && y >= 0 && x < t.side && y < t.side && t.costs[y*t.side+x] != tile.Impassable
	}
	f.dist[goal.Y*t.side+goal.X] = 0
	f.queue.push(visit{int32(goal.Y*t.side + goal.X), 0})
	for len(f.queue) > 0 {
		v := f.queue.pop()
		if v.dist > f.dist[v.cell] {
			continue
		}
		x, y := int(v.cell)%t.side, int(v.cell)/t.side
		for _, d := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			diagonal, length := d.X != 0 && d.Y != 0, float32(1)
			if !open(x+d.X, y+d.Y) || diagonal && (!open(x+d.X, y) || !open(x, y+d.Y)) {
				continue
			}
			if diagonal {
				length = math.Sqrt2
			}
			next := (y+d.Y)*t.side + x + d.X
			if dist := v.dist + length*float32(t.costs[v.cell]+t.costs[next])/2; dist < f.dist[next] {
				f.dist[next] = dist
				f.queue.push(visit{int32(next), dist})
			}
		}
	}
}

type visit struct {
	cell int32
	dist float32
}

// A visitQueue is a [heap.Interface]. Its push and pop go by heap.Fix, which boxes nothing, so the
// yardstick does not pay for allocations.
type visitQueue []visit

func (q *visitQueue) Len() int           { return len(*q) }
func (q *visitQueue) Less(i, j int) bool { return (*q)[i].dist < (*q)[j].dist }
func (q *visitQueue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *visitQueue) Push(v any)         { *q = append(*q, v.(visit)) }
func (q *visitQueue) Pop() any           { *q = (*q)[:len(*q)-1]; return nil }

func (q *visitQueue) push(v visit) {
	*q = append(*q, v)
	heap.Fix(q, len(*q)-1)
}

func (q *visitQueue) pop() visit {
	first := (*q)[0]
	heap.Pop(q)
	return first
}
