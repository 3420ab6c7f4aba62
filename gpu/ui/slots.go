package ui

import (
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// A Slot sets how long its entity's slot is along a Vertical or Horizontal [Panel]. In the first row of
// a Grid it sets the width of its column. A child with no Slot has a Weight of 1, and the zero Slot
// fits the child: its [Box]'s size, or else its text, widget or sprite.
type Slot struct {
	Size   float32 // it has this much in any case
	Weight float32 // and this share of the room that is left
}

// Traits implements [arche.Traited].
func (Slot) Traits() arche.Traits { return arche.Presentation }

// slots is a panel's inner area, cut up.
type slots struct {
	area          gpu.Rect
	columns, rows int
	spacing       float32
	// across and down are empty while the columns, or the rows, are all alike.
	across, down []track
}

// A track is a column or a row of slots.
type track struct{ start, length, weight float32 }

func (p *Panel) slots(rect gpu.Rect, children int) slots {
	s := slots{area: inset(rect, p.Margin+p.Padding), spacing: p.Spacing}
	columns, rows := int(max(p.Columns, 0)), int(max(p.Rows, 0))
	switch p.Layout {
	case Vertical:
		columns = 1
	case Horizontal:
		rows = 1
	case Grid:
		if columns == 0 && rows == 0 {
			columns = max(int(math.Ceil(math.Sqrt(float64(children)))), 1)
		}
	default:
		return s
	}
	if columns == 0 {
		columns = (children + rows - 1) / rows
	} else if rows == 0 {
		rows = (children + columns - 1) / columns
	}
	s.columns, s.rows = columns, rows
	return s
}

// at returns slot i, and whether there are that many.
func (s *slots) at(i int) (gpu.Rect, bool) {
	if s.columns == 0 || i/s.columns >= s.rows {
		return gpu.Rect{}, false
	}
	column := s.track(s.across, i%s.columns, s.columns, s.area.Width)
	row := s.track(s.down, i/s.columns, s.rows, s.area.Height)
	return gpu.Rect{X: s.area.X + column.start, Y: s.area.Y + row.start, Width: column.length, Height: row.length}, true
}

// track returns the i-th of count columns or rows.
func (s *slots) track(uneven []track, i, count int, room float32) track {
	if i < len(uneven) {
		return uneven[i]
	}
	length := max((room-s.spacing*float32(count-1))/float32(count), 0)
	return track{start: float32(i) * (length + s.spacing), length: length}
}

// share deals room out to the first of count tracks. The others are empty, and weigh 1 each.
func (s *slots) share(tracks []track, count int, room float32) {
	spare, weight := room-s.spacing*float32(count-1), float32(count-len(tracks))
	for _, t := range tracks {
		spare -= t.length
		weight += t.weight
	}
	var start float32
	for i := range tracks {
		t := &tracks[i]
		if t.weight > 0 && spare > 0 {
			t.length += spare * t.weight / weight
		}
		t.start = start
		start += t.length + s.spacing
	}
}

// cut divides a panel among the children that take slots.
func (l *layouter) cut(parent *node, takers []*node) slots {
	s := parent.panel.slots(parent.box.rect, len(takers))
	if s.columns == 0 || len(takers) == 0 {
		return s
	}
	takers = takers[:min(len(takers), s.columns*s.rows)]
	if parent.scrolls {
		s.area.Width = max(s.area.Width-max(scrollGutter-parent.panel.Padding, 0), 0)
	}
	if firstRow := takers[:min(s.columns, len(takers))]; parent.panel.Layout != Vertical && anyHasSlot(firstRow) {
		l.cutColumns(&s, firstRow)
	}
	if parent.scrolls || parent.panel.Layout == Vertical && anyHasSlot(takers) {
		l.cutRows(&s, parent, takers)
	}
	return s
}

func anyHasSlot(nodes []*node) bool {
	return slices.ContainsFunc(nodes, func(n *node) bool { return n.hasSlot })
}

// wanted returns the track that n asks for, and whether it is to fit n instead.
func (n *node) wanted() (t track, fit bool) {
	if !n.hasSlot {
		return track{weight: 1}, false
	}
	t = track{length: clamp(n.slot.Size, 0, math.MaxInt32), weight: clamp(n.slot.Weight, 0, math.MaxInt32)}
	return t, t == track{}
}

func (l *layouter) cutColumns(s *slots, firstRow []*node) {
	l.across = l.across[:0]
	for _, n := range firstRow {
		t, fit := n.wanted()
		switch {
		case fit && n.box.Width <= 0 && n.label.Wrap: // it has no width but the one that it is given
			t.weight = 1
		case fit:
			t.length = l.ownSize(n, n.box.Width).X
		}
		l.across = append(l.across, t)
	}
	s.share(l.across, s.columns, s.area.Width)
	s.across = l.across
}

func (l *layouter) cutRows(s *slots, parent *node, takers []*node) {
	l.down = l.down[:0]
	for i, n := range takers {
		if i%s.columns == 0 {
			l.down = append(l.down, track{})
		}
		t, fit := n.wanted()
		if parent.scrolls { // a list has no room left over to share
			t.weight, fit = 0, t.length == 0 || parent.panel.Layout != Vertical
		}
		if fit {
			slot, _ := s.at(i % s.columns)
			t.length = l.ownSize(n, n.widthIn(slot, true)).Y
		}
		row := &l.down[len(l.down)-1]
		row.length, row.weight = max(row.length, t.length), t.weight
	}
	s.share(l.down, s.rows, s.area.Height)
	s.down = l.down
}
