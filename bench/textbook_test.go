package bench

import (
	"testing"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// textbook is the grids' yardstick: cells of size 2, a slice of bodies per cell, each body in every
// cell that it overlaps, and a map of the pairs found. It reuses its memory.
type textbook struct {
	across, deep int
	cells        [][]uint32
	found        map[grid.Pair]struct{}
}

func cellOf(v float32, cells int) int { return min(max(int(v/2), 0), cells-1) }

func (t *textbook) insert(id uint32, b geom.Box) {
	x0, x1 := cellOf(b.Min.X, t.across), cellOf(b.Max.X, t.across)
	y0, y1 := cellOf(b.Min.Y, t.across), cellOf(b.Max.Y, t.across)
	z0, z1 := cellOf(b.Min.Z, t.deep), cellOf(b.Max.Z, t.deep)
	for z := z0; z <= z1; z++ {
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				cell := &t.cells[x+t.across*(y+t.across*z)]
				*cell = append(*cell, id)
			}
		}
	}
}

func (t *textbook) findPairs(boxes []geom.Box) {
	clear(t.found)
	for i := range t.cells {
		t.cells[i] = t.cells[i][:0]
	}
	for id, box := range boxes {
		t.insert(uint32(id), box)
	}
	for _, cell := range t.cells {
		for i, a := range cell {
			for _, b := range cell[i+1:] {
				if boxes[a].Overlaps(boxes[b]) {
					t.found[grid.Pair{A: a, B: b}] = struct{}{}
				}
			}
		}
	}
}

func benchTextbook(b *testing.B, dimensions int) {
	atSizes(b, func(b *testing.B, n int) {
		s := newSwarm(n, dimensions)
		t := textbook{across: int(s.side/2) + 1, deep: 1, found: map[grid.Pair]struct{}{}}
		if dimensions == 3 {
			t.deep = t.across
		}
		t.cells = make([][]uint32, t.across*t.across*t.deep)
		measure(b, n, func() {
			for block := range s.blocks() {
				s.moveBlock(0, block)
			}
			s.ticks++
			t.findPairs(s.boxes)
		})
		var pairs []grid.Pair
		for p := range t.found {
			pairs = append(pairs, p)
		}
		checkPairs(b, s.boxes, pairs)
	}, 100_000, 1_000_000)
}

func BenchmarkTextbook3D(b *testing.B) { benchTextbook(b, 3) }

func BenchmarkTextbook2D(b *testing.B) { benchTextbook(b, 2) }
