package ui

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// A Panel deals equal slots to the boxes and sprites among its children, in sibling order. Children
// for which it has no slot place themselves.
type Panel struct {
	Layout Layout
	// Columns and Rows say how many slots there are. At 0 there are as many as the children need.
	// A stack uses only the one along its axis.
	Columns, Rows int32

	Margin  float32 // outside the frame
	Padding float32 // between the frame and the slots
	Spacing float32 // between slots
	// Framed gives it a background and a border, and keeps the pointer from what lies behind.
	Framed bool
}

// Traits implements [arche.Traited].
func (Panel) Traits() arche.Traits { return arche.Presentation }

// Companions implements [arche.Accompanied].
func (Panel) Companions() []arche.Type { return needsBox() }

// Layout is how a [Panel] arranges its slots. As text it is the constant's name in lower case.
type Layout uint8

// The layouts.
const (
	Absolute   Layout = iota // no slots
	Grid                     // row by row
	Vertical                 // top to bottom
	Horizontal               // left to right
)

const layoutNames = "absolute grid vertical horizontal"

// MarshalText implements [encoding.TextMarshaler].
func (l Layout) MarshalText() ([]byte, error) { return nameOf(uint8(l), layoutNames) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *Layout) UnmarshalText(text []byte) error {
	return parseName((*uint8)(l), string(text), layoutNames)
}

// slots is a panel's inner area, cut up.
type slots struct {
	area          gpu.Rect
	columns, rows int
	spacing       float32
}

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
	width := max((s.area.Width-s.spacing*float32(s.columns-1))/float32(s.columns), 0)
	height := max((s.area.Height-s.spacing*float32(s.rows-1))/float32(s.rows), 0)
	return gpu.Rect{
		X:     s.area.X + float32(i%s.columns)*(width+s.spacing),
		Y:     s.area.Y + float32(i/s.columns)*(height+s.spacing),
		Width: width, Height: height,
	}, true
}

func inset(r gpu.Rect, by float32) gpu.Rect {
	return gpu.Rect{X: r.X + by, Y: r.Y + by, Width: max(r.Width-2*by, 0), Height: max(r.Height-2*by, 0)}
}
