package ui

import (
	"cmp"

	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// A choice, a text field and a binding are each a label with a control to its right. These are the
// control's proportions, in ems.
const (
	controlGap = 1
	controlPad = 0.5
	arrowRoom  = 1.6
	arrowSize  = 0.25
)

// controlShare is how much of a wide row the control takes, so that those of a column line up.
const controlShare = 0.6

// A detail is the text in a control.
type detail struct {
	caption
	legend    legend
	selection []atlas.Area
}

func (t *typesetter) setDetail(n *node, text string) {
	n.detail.setSpans([]Span{{Text: text}})
	t.set(&n.detail.caption, "", [4]float64{}, cmp.Or(n.label.Font, n.theme.Font), atlas.Style{Size: n.em(), Density: n.space.density})
}

// control returns the part of n's box that is not its label.
func (n *node) control() gpu.Rect {
	r := n.face()
	if n.labelled() {
		label := clamp(n.caption.Width+controlGap*n.em(), r.Width*(1-controlShare), r.Width)
		r.X, r.Width = r.X+label, r.Width-label
	}
	return r
}

// textWindow returns the part of the control in which its text shows.
func (n *node) textWindow() gpu.Rect {
	r, pad := n.control(), controlPad*n.em()
	if n.kind == choice {
		pad = arrowRoom * n.em()
	}
	r.X, r.Width = r.X+pad, max(r.Width-2*pad, 0)
	return r
}

func (n *node) paintControl(b brush) {
	fill, border := n.shade(n.box.colorOr(n.theme.Control)), n.border()
	if n.kind == field {
		fill = fill.Lerp(gpu.RGB(0, 0, 0), 0.45)
	}
	if n.active {
		border = n.theme.Accent
	}
	b.framed(n.control(), n.theme.Radius, fill, border)

	window, text, color := n.textWindow(), &n.detail.caption, n.dim(n.theme.Text)
	x := window.X - n.cursor.shift
	if n.kind != field {
		x += max(window.Width-text.Width, 0) / 2
	}
	origin := b.space.snap(x, window.Center().Y-text.Height/2)
	switch {
	case n.kind == choice:
		n.paintArrows(b, color)
	case n.kind == binding && n.active:
		color = n.theme.Accent
	case n.active:
		n.paintCursor(b, origin)
	}
	// A glyph that is cut by the window's edge may show in the padding. A clip would cost a draw call.
	spill := controlPad * n.em()
	for _, g := range text.Glyphs {
		r := gpu.Rect{X: origin.X + g.X, Y: origin.Y + g.Y, Width: g.Width, Height: g.Height}
		if r.X >= window.X-spill && r.X+r.Width <= window.X+window.Width+spill {
			b.Image(g.Region, r, gpu.Style{Color: color, Smooth: true})
		}
	}
}

func (n *node) paintArrows(b brush, color gpu.Color) {
	control, size := n.control(), arrowSize*n.em()
	reach := control.Width/2 - arrowRoom*n.em()/2
	for _, side := range [...]float32{-1, 1} {
		tip := geom.Vec2{X: control.Center().X + side*(reach+size/2), Y: control.Center().Y}
		for _, rise := range [...]float32{-size, size} {
			b.Line(tip, geom.Vec2{X: tip.X - side*size, Y: tip.Y + rise}, n.em()/9, gpu.Style{Color: color, Radius: size})
		}
	}
}

func (n *node) paintCursor(b brush, origin geom.Vec2) {
	window := n.textWindow()
	for _, area := range n.detail.selection {
		left, right := max(origin.X+area.X, window.X), min(origin.X+area.X+area.Width, window.X+window.Width)
		if left < right {
			b.box(gpu.Rect{X: left, Y: origin.Y, Width: right - left, Height: area.Height}, gpu.Style{Color: n.theme.Accent.Fade(0.55)})
		}
	}
	if n.cursor.lit {
		caret := n.detail.Caret(n.cursor.caret)
		b.box(gpu.Rect{X: origin.X + caret.X, Y: origin.Y, Width: max(n.em()/12, n.space.line), Height: caret.Height}, gpu.Style{Color: n.theme.Text})
	}
}
