package flow

import (
	"image"
	"math"
	"slices"
	"testing"

	"example.com/throng/sim/geom"
)

// intrusion returns how far the body, at p, reaches into any wall or out of the area, in cells.
func (l *level) intrusion(p geom.Vec2) (worst float32) {
	center := l.grid.CellAt(p.Vec3())
	for i := range 25 {
		cell := center.Add(image.Pt(i%5-2, i/5-2))
		if l.m.At(0, cell) == wall || !cell.In(l.lattice.Area) {
			box := l.grid.Box(cell)
			depth := box.Size().Scale(0.5).Add(l.half.Vec3()).Sub(box.Center().Sub(p.Vec3()).Abs())
			worst = max(worst, min(depth.X/l.grid.CellSize.X, depth.Y/l.grid.CellSize.Y))
		}
	}
	return worst
}

func (l *level) expectClear(t *testing.T, from, to geom.Vec2) {
	t.Helper()
	const steps = 100
	for i := range steps + 1 {
		if p := from.Vec3().Lerp(to.Vec3(), float32(i)/steps).Vec2(); l.intrusion(p) > 2*wallTolerance {
			t.Fatalf("from %v to %v a body of %v is %v cells into a wall, at %v", from, to, l.half, l.intrusion(p), p)
		}
	}
}

// freePoint returns where the body is clear of walls, if it finds such a place.
func (l *level) freePoint() (geom.Vec2, bool) {
	for range 50 {
		if p := l.anyPoint(); l.intrusion(p) == 0 {
			return p, true
		}
	}
	return geom.Vec2{}, false
}

func TestSinglePathsEqualAPlainDijkstraAndTouchNoWall(t *testing.T) {
	var used Search
	reached := 0
	for seed := range uint64(300) {
		l := newLevel(t, seed, 45)
		from, ok := l.freePoint()
		if !ok {
			continue
		}
		to, body, costs := l.anyPoint(), l.lattice.Body(l.grid, l.half), l.plainCosts()
		goal := l.grid.CellAt(to.Vec3())
		points, distance, reaches := used.Way(l.m, l.lattice, &body, from, to, goal, nil)
		first := (&Chart{Lattice: l.lattice, cost: costs}).Stand(&body, from)
		end, wantReaches := l.plainEnd(costs, first, goal)
		if want := l.plainDijkstra(costs, first)[end]; int(distance) != want || reaches != wantReaches {
			t.Fatalf("seed %d: the distance is %d, %v; want %d, %v", seed, distance, reaches, want, wantReaches)
		}
		reached += bit(reaches)
		for i := range points[1:] {
			l.expectClear(t, points[i], points[i+1])
		}
		last := points[len(points)-1]
		if off := body.place(last).Sub(vec(l.lattice.place(end))); points[0] != from || off.Len() > 0.71 && (!reaches || last != to) {
			t.Fatalf("seed %d: the path %v ends %v cells from its last node", seed, points, off)
		}
		if again, _, _ := new(Search).Way(l.m, l.lattice, &body, from, to, goal, nil); !slices.Equal(points, again) {
			t.Fatalf("seed %d: a used search gives %v, and a new one %v", seed, points, again)
		}
	}
	if reached < 100 || reached > 250 {
		t.Errorf("%d goals were reached, which is no fair mix", reached)
	}
}

func TestAimsLeadToTheEndAndTouchNoWall(t *testing.T) {
	var s Scratch
	for seed := range uint64(300) {
		l, f := newLevel(t, seed, 45), Field{}
		at, ok := l.freePoint()
		if !ok {
			continue
		}
		goal, body := l.anyPoint(), l.lattice.Body(l.grid, l.half)
		f.Want(l.m, l.lattice, l.grid.CellAt(goal.Vec3()))
		finish(&f, &s, math.MaxInt32)
		for legs := 0; ; legs++ {
			aim := f.Chart.Aim(&body, at, goal)
			l.expectClear(t, at, aim.Point)
			if aim.Last {
				at = aim.Point
				break
			}
			at = at.Add(aim.Point.Sub(at).Scale(0.5 + l.rng.Float32()/2))
			if legs > 2000 {
				t.Fatalf("seed %d: still at %v", seed, at)
			}
		}
		if left, _ := f.Chart.Distance(f.Chart.Stand(&body, at)); left > 0 && at != goal {
			t.Fatalf("seed %d: the way ends at %v, %d short", seed, at, left)
		}
	}
}
