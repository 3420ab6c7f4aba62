package ui

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// A Panel deals slots to the boxes and sprites among its children, in sibling order. They are equal
// unless a child has a [Slot]. Children for which it has no slot place themselves.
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

func inset(r gpu.Rect, by float32) gpu.Rect {
	return gpu.Rect{X: r.X + by, Y: r.Y + by, Width: max(r.Width-2*by, 0), Height: max(r.Height-2*by, 0)}
}
