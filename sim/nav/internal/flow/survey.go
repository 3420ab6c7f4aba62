package flow

import (
	"image"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/tile"
)

// A costReader works out the costs of nodes from those of a map's cells.
type costReader struct{ cells []uint8 }

// read returns the costs of the nodes whose top left cells are in part, in rows that are stride apart.
// They are good until the next call.
func (s *costReader) read(m tile.Map, l *Lattice, part image.Rectangle) (costs []uint8, stride int) {
	read := image.Rectangle{part.Min, part.Max.Add(l.Span).Sub(image.Pt(1, 1))}
	stride = read.Dx()
	s.cells = buffer.Scratch(s.cells, stride*read.Dy())
	m.Costs(read, s.cells)
	inside := read.Intersect(l.Area).Size()
	fill(s.cells[inside.Y*stride:], wall)
	for y := range inside.Y {
		fill(s.cells[y*stride+inside.X:(y+1)*stride], wall)
	}
	widen(s.cells, 1, l.Span.X)
	widen(s.cells, stride, l.Span.Y)
	return s.cells, stride
}

// widen makes each cost the worst of n that are step apart, doubling the reach with each pass.
func widen(costs []uint8, step, n int) {
	for reach := 1; reach < n; reach *= 2 {
		for i, beyond := range costs[min(reach, n-reach)*step:] {
			costs[i] = max(costs[i], beyond)
		}
	}
}
