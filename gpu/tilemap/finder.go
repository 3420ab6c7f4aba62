package tilemap

import (
	"image"
	"slices"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/tile"
)

// A finder lists the cells that are in view, in draw order.
type finder struct {
	visible []visibleCell
	slack   buffer.Slack

	band   []placedBlock
	spare  []visibleCell
	starts []int
}

type placedBlock struct {
	*tile.Block
	left int // its first column
}

func (f *finder) reset() {
	if f.slack.Excessive(len(f.visible), cap(f.visible)) {
		f.visible, f.spare, f.starts = nil, nil, nil
	}
	f.visible = f.visible[:0]
}

// find appends the cells of a layer that lie within used, and at the given half steps.
func (f *finder) find(m tile.Map, layer int, p *plane, used, halves image.Rectangle) {
	area, first := p.grid.cellsAt(halves).Intersect(used), len(f.visible)
	if area.Empty() || halves.Empty() {
		return
	}
	const within = tile.BlockSize - 1
	for top := area.Min.Y &^ within; top < area.Max.Y; top += tile.BlockSize {
		f.band = f.band[:0]
		for left := area.Min.X &^ within; left < area.Max.X; left += tile.BlockSize {
			if b := m.Block(layer, image.Pt(left, top).Div(tile.BlockSize)); b != nil {
				f.band = append(f.band, placedBlock{b, left})
			}
		}
		for y := max(top, area.Min.Y); y < min(top+tile.BlockSize, area.Max.Y) && len(f.band) > 0; y++ {
			from, to := p.grid.columnsAt(halves, y)
			f.findRow(p, y, max(from, area.Min.X), min(to, area.Max.X))
		}
		clear(f.band)
	}
	f.order(f.visible[first:], &p.grid)
}

// cellsAt returns an area that holds the cells at some half steps.
func (l *Layout) cellsAt(halves image.Rectangle) image.Rectangle {
	low, high := halves.Min, halves.Max.Sub(image.Pt(1, 1))
	switch l.Orientation {
	case Orthogonal:
		low = low.Add(image.Pt(1, 1))
	case Isometric:
		low, high = image.Pt(low.X+low.Y, low.Y-high.X).Div(2), image.Pt(high.X+high.Y, high.Y-low.X).Div(2)
	}
	return image.Rectangle{image.Pt(low.X>>1, low.Y>>1), image.Pt(high.X>>1+1, high.Y>>1+1)}
}

// columnsAt narrows cellsAt for one row, since an isometric view is a diamond of cells.
func (l *Layout) columnsAt(halves image.Rectangle, y int) (from, to int) {
	if l.Orientation != Isometric {
		return -tile.Reach, tile.Reach
	}
	return max(halves.Min.X>>1+y, halves.Min.Y>>1-y), min((halves.Max.X-1)>>1+y, (halves.Max.Y-1)>>1-y) + 1
}

func (f *finder) findRow(p *plane, y, from, to int) {
	pictures, first := p.palette.pictures, len(f.visible)
	visible := slices.Grow(f.visible, len(f.band)*tile.BlockSize)
	n, room := first, visible[:cap(visible)]
	for _, b := range f.band {
		start, end := max(from-b.left, 0), min(to-b.left, tile.BlockSize)
		if start < end {
			row := b.Row(y)
			n += keepShown(room[n:], row[start:end], pictures, image.Pt(b.left+start, y))
		}
	}
	f.visible = room[:n]
	if p.grid.Orientation == Orthogonal {
		return
	}
	for i := first; i < n; i++ {
		at := p.grid.halves(image.Pt(int(room[i].x>>1), y))
		room[i].x, room[i].y = int32(at.X), int32(at.Y)
	}
}

// keepShown lists those of a row's cells that have a picture, as if they were orthogonal, and counts them.
func keepShown(out []visibleCell, cells []tile.Cell, pictures []picture, first image.Point) (n int) {
	x, y := int32(2*first.X), int32(2*first.Y)
	for _, cell := range cells {
		out[n] = visibleCell{cell, x, y}
		if id := cell.ID(); id < len(pictures) && pictures[id].shows() {
			n++
		}
		x += 2
	}
	return n
}

// order takes cells in reading order, and leaves them in the rows that they form on screen.
func (f *finder) order(visible []visibleCell, l *Layout) {
	switch {
	case len(visible) == 0:
	case l.Orientation == Isometric:
		slices.Reverse(visible) // of two cells that are level on screen, the later is on the left
		f.sortByHeight(visible)
	case !l.readsByRow():
		f.sortByHeight(visible)
	case l.Orientation == Orthogonal:
		if l.BottomUp {
			slices.Reverse(visible)
		}
		for l.BottomUp != l.RightToLeft && len(visible) > 0 {
			n := rowLength(visible)
			slices.Reverse(visible[:n])
			visible = visible[n:]
		}
	}
}

// rowLength returns how many cells are level with the first.
func rowLength(visible []visibleCell) (n int) {
	for n < len(visible) && visible[n].y == visible[0].y {
		n++
	}
	return n
}

// sortByHeight is a stable counting sort.
func (f *finder) sortByHeight(visible []visibleCell) {
	top, bottom := visible[0].y, visible[0].y
	for _, s := range visible {
		top, bottom = min(top, s.y), max(bottom, s.y)
	}
	f.spare, f.starts = append(f.spare[:0], visible...), buffer.Scratch(f.starts, int(bottom-top)+2)
	clear(f.starts)
	for _, s := range visible {
		f.starts[s.y-top+1]++
	}
	for i := 1; i < len(f.starts); i++ {
		f.starts[i] += f.starts[i-1]
	}
	for _, s := range f.spare {
		visible[f.starts[s.y-top]] = s
		f.starts[s.y-top]++
	}
}
