package ui

import (
	"cmp"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

const (
	disabledOpacity = 0.4
	panelRounding   = 1.6 // times a widget's radius

	focusGap  = 2 // units between a widget and the ring that shows its focus
	focusLine = 2
)

func setUpPaint(s *arche.Scope) arche.Job {
	needBoxes(s)
	t, canvas := arche.ReadResource[tree](s), arche.WriteResource[gpu.Canvas](s)
	return func(*arche.Chunk) {
		for i := range t.nodes {
			if n := &t.nodes[i]; n.kind != bystander && !n.hidden && n.nearView() {
				n.paint(brush{canvas.For(n.entity), n.space})
			}
		}
	}
}

// nearView reports whether any of n may be seen. Text and knobs can stick out of their box.
func (n *node) nearView() bool {
	r, view := inset(n.box.rect, -n.caption.Width-n.caption.Height-2*n.em()), n.space.seen
	return r.X < view.X+view.Width && r.X+r.Width > view.X && r.Y < view.Y+view.Height && r.Y+r.Height > view.Y
}

// face returns the part of n's box that is painted.
func (n *node) face() gpu.Rect { return inset(n.box.rect, n.panel.Margin) }

func (n *node) paint(b brush) {
	switch n.kind {
	case button:
		n.paintButton(b)
	case checkbox:
		n.paintCheckbox(b)
	case slider:
		n.paintSlider(b)
	case progress:
		n.paintBar(b)
	case choice, field, binding:
		n.paintControl(b)
	default:
		n.paintBackground(b)
	}
	if n.labelled() {
		n.paintLabel(b)
	}
	if n.overflow > 0 {
		b.box(n.thumb(), gpu.Style{Color: n.theme.Text.Fade(0.35), Radius: thumbWidth})
	}
	if n.box.focused {
		b.box(inset(n.focusArea(), -focusGap-focusLine), gpu.Style{Color: n.theme.Accent, Radius: n.theme.Radius + focusGap, Outline: focusLine})
	}
}

// focusArea returns what the ring goes round. It keeps clear of a label that starts at the box's edge.
func (n *node) focusArea() gpu.Rect {
	r := n.face()
	switch {
	case n.kind >= choice:
		return n.control()
	case n.kind != button:
		r.X, r.Width = r.X-2*focusGap, r.Width+4*focusGap
	}
	return r
}

func (n *node) paintBackground(b brush) {
	switch {
	case n.backdrop.present():
		n.backdrop.paint(b, n.face(), n.box.Color)
	case n.panel.Framed:
		b.framed(n.face(), panelRounding*n.theme.Radius, n.box.colorOr(n.theme.Panel), n.theme.Border)
	case n.opaque():
		b.box(n.face(), gpu.Style{Color: n.box.Color})
	}
}

// dim fades a disabled widget's text.
func (n *node) dim(c gpu.Color) gpu.Color {
	if n.disabled {
		return c.Fade(disabledOpacity)
	}
	return c
}

// shade returns a widget's colour as the pointer, or being disabled, changes it.
func (n *node) shade(c gpu.Color) gpu.Color {
	switch {
	case n.disabled:
		return c.Fade(disabledOpacity)
	case n.box.held && n.box.hovered && n.kind != slider:
		return c.Lerp(gpu.RGB(0, 0, 0), 0.22)
	case n.box.hovered || n.box.held:
		return c.Lerp(gpu.RGB(255, 255, 255), 0.12)
	}
	return c
}

func (n *node) accent() gpu.Color { return n.shade(n.box.colorOr(n.theme.Accent)) }

func (n *node) border() gpu.Color {
	if n.box.hovered {
		return n.theme.Accent
	}
	return n.shade(n.theme.Border)
}

func (n *node) paintButton(b brush) {
	if !n.hasSprite && !n.backdrop.present() {
		b.framed(n.face(), n.theme.Radius, n.shade(n.box.colorOr(n.theme.Control)), n.border())
		return
	}
	if n.backdrop.present() {
		n.backdrop.paint(b, n.face(), n.shade(n.box.Color))
	}
	if n.box.hovered {
		b.box(inset(n.face(), -3), gpu.Style{Color: n.accent(), Radius: n.theme.Radius, Outline: 2})
	}
}

func (n *node) paintCheckbox(b brush) {
	side, radius := checkSide*n.em(), min(n.theme.Radius, n.em()/4)
	corner := n.space.snap(n.box.rect.X, n.box.rect.Center().Y-side/2)
	square := gpu.Rect{X: corner.X, Y: corner.Y, Width: side, Height: side}
	if n.value == 0 {
		b.framed(square, radius, n.shade(n.theme.Control), n.border())
		return
	}
	b.box(square, gpu.Style{Color: n.accent(), Radius: radius})
	at := func(x, y float32) geom.Vec2 { return geom.Vec2{X: square.X + x*side, Y: square.Y + y*side} }
	tick := gpu.Style{Color: n.shade(gpu.RGB(255, 255, 255)), Radius: side}
	b.Line(at(0.21, 0.48), at(0.46, 0.75), side/8, tick)
	b.Line(at(0.38, 0.75), at(0.80, 0.26), side/8, tick)
}

func (n *node) paintSlider(b brush) {
	from, length, radius := n.track()
	height := trackHeight * n.em()
	knob := n.space.snap(from.X+length*n.slider.fractionOf(n.value), from.Y)
	track := gpu.Rect{X: n.box.rect.X, Y: knob.Y - height/2, Width: n.box.rect.Width, Height: height}
	b.box(track, gpu.Style{Color: n.shade(n.theme.Control), Radius: height})
	track.Width = knob.X - track.X
	b.box(track, gpu.Style{Color: n.accent(), Radius: height})
	if n.box.hovered || n.box.held {
		b.Circle(knob, 1.5*radius, gpu.Style{Color: n.accent().Fade(0.3)})
	}
	if n.disabled { // fading would let the track show through
		b.Circle(knob, radius, gpu.Style{Color: n.theme.Control})
	} else {
		b.Circle(knob, radius, gpu.Style{Color: n.theme.Text})
	}
}

func (n *node) paintBar(b brush) {
	bar := n.face()
	b.box(bar, gpu.Style{Color: n.theme.Control, Radius: n.theme.Radius})
	bar.Width *= n.value
	// Narrower than its corners, the fill shrinks to stay inside the track.
	if short := min(2*n.theme.Radius, bar.Height) - bar.Width; short > 0 {
		bar.Y, bar.Height = bar.Y+short/2, bar.Height-short
	}
	b.box(bar, gpu.Style{Color: n.accent(), Radius: n.theme.Radius})
}

func (n *node) paintLabel(b brush) {
	area := n.box.rect
	before, after := n.textMargins()
	area.X, area.Width = area.X+before, area.Width-before-after
	x, y := n.textAlign()
	switch n.kind {
	case panel:
		area.Y, area.Height = area.Y+before, area.Height-before-after
	case slider:
		from, _, radius := n.track()
		area.Y, area.Height = from.Y-radius-n.caption.Height, n.caption.Height
	}
	color := n.label.Color
	if !n.label.White {
		color = cmp.Or(color, n.theme.Text)
	}
	if n.label.Shadow {
		below, drop := area, max(n.em()/14, n.space.line)
		below.X, below.Y = below.X+drop, below.Y+drop
		b.shadedText(&n.caption, below, x, y, color, func(c gpu.Color) gpu.Color { return gpu.RGBA(0, 0, 0, n.dim(c).NRGBA().A).Fade(0.8) })
	}
	b.shadedText(&n.caption, area, x, y, color, n.dim)
}
