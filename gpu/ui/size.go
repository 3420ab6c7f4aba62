package ui

import (
	"cmp"

	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// The proportions of widgets, in ems.
const (
	buttonPadX   = 1.1
	buttonPadY   = 0.5
	checkSide    = 1.25
	checkGap     = 0.55
	knobSide     = 1.1
	trackHeight  = 0.36
	barHeight    = 0.75
	widgetLength = 10
)

// size sets n's text and gives n its rectangle in room, which is a slot or else its parent's inside.
func (l *layouter) size(n *node, room gpu.Rect, inSlot bool) {
	if n.hidden {
		return
	}
	b := &n.box
	stretchX, stretchY := n.stretches(inSlot)
	width := n.widthIn(room, inSlot)
	l.setText(n, width)
	natural := n.naturalSize(room)
	size := geom.Vec2{X: cmp.Or(width, natural.X), Y: cmp.Or(max(b.Height, 0), natural.Y)}
	if stretchX {
		size.X = room.Width
	}
	if stretchY {
		size.Y = room.Height
	}

	anchor := b.Anchor
	if inSlot {
		anchor = geom.Vec2{X: b.AlignX.fraction(0.5), Y: b.AlignY.fraction(0.5)}
		if n.kind == plain && n.labelled() && !n.hasSprite {
			x, y := n.textAlign()
			anchor = geom.Vec2{X: b.AlignX.fraction(x), Y: b.AlignY.fraction(y)}
		}
	}
	n.shrinks, n.anchorY = b.Height <= 0 && !stretchY, anchor.Y
	b.rect = gpu.Rect{
		X:     room.X + (room.Width-size.X)*anchor.X + b.X,
		Y:     room.Y + (room.Height-size.Y)*anchor.Y + b.Y,
		Width: size.X, Height: size.Y,
	}
}

// stretches reports whether n fills its slot along each axis.
func (n *node) stretches(inSlot bool) (x, y bool) {
	// Text and pictures keep their own size, unless the box has been given one.
	b, selfSized := &n.box, n.kind <= plain && (n.hasSprite || n.labelled()) || n.kind == button && n.hasSprite
	return inSlot && b.AlignX == Stretch && (!selfSized || b.Width > 0), inSlot && b.AlignY == Stretch && (!selfSized || b.Height > 0)
}

// widthIn returns the width that n is given, or 0 if its content decides.
func (n *node) widthIn(room gpu.Rect, inSlot bool) float32 {
	width := max(n.box.Width, 0)
	if stretchX, _ := n.stretches(inSlot); stretchX || width == 0 && n.label.Wrap {
		return room.Width
	}
	return width
}

// ownSize returns the size that n asks for, with its text wrapped at width. A box that shows nothing
// asks for as much as a button.
func (l *layouter) ownSize(n *node, width float32) geom.Vec2 {
	l.setText(n, width)
	natural := n.naturalSize(gpu.Rect{Width: widgetLength * n.em(), Height: (1 + 2*buttonPadY) * n.em()})
	return geom.Vec2{X: cmp.Or(max(n.box.Width, 0), natural.X), Y: cmp.Or(max(n.box.Height, 0), natural.Y)}
}

// setText sets n's label for a box of the given width.
func (t *typesetter) setText(n *node, width float32) {
	if !n.labelled() {
		n.caption.Glyphs, n.caption.Width, n.caption.Height, n.caption.from = n.caption.Glyphs[:0], 0, 0, captionSource{}
		return
	}
	style := atlas.Style{Size: n.em(), Density: n.space.density}
	style.Align, _ = n.textAlign()
	before, after := n.textMargins()
	if n.label.Wrap && width > 0 {
		style.Wrap = max(width-before-after, 1)
	}
	n.caption.setSpans(n.spans)
	t.set(&n.caption, n.label.Text, n.label.Values, cmp.Or(n.label.Font, n.theme.Font), style)
}

// textMargins returns the room to the left and the right of n's text.
func (n *node) textMargins() (before, after float32) {
	switch n.kind {
	case button:
		return buttonPadX * n.em(), buttonPadX * n.em()
	case checkbox:
		return (checkSide + checkGap) * n.em(), 0
	case progress:
		return n.em() / 2, n.em() / 2
	case panel:
		return n.panel.Margin + n.panel.Padding, n.panel.Margin + n.panel.Padding
	}
	return 0, 0
}

func (n *node) textAlign() (x, y float32) {
	if n.kind == button || n.kind == progress {
		x = 0.5
	}
	return n.label.AlignX.fraction(x), n.label.AlignY.fraction(0.5)
}

// naturalSize returns the size of what n shows.
func (n *node) naturalSize(room gpu.Rect) geom.Vec2 {
	em := n.em()
	before, after := n.textMargins()
	width, height := before+n.caption.Width+after, n.caption.Height
	switch {
	case n.hasSprite:
		return geom.Vec2{X: n.sprite.Width, Y: n.sprite.Height}
	case n.kind == button:
		return geom.Vec2{X: width, Y: max(height, em) + 2*buttonPadY*em}
	case n.kind == checkbox:
		return geom.Vec2{X: width, Y: max(height, checkSide*em)}
	case n.kind == slider:
		return geom.Vec2{X: max(width, widgetLength*em), Y: height + knobSide*em}
	case n.kind == progress:
		return geom.Vec2{X: max(width, widgetLength*em), Y: max(height, barHeight*em)}
	case n.kind >= choice && n.labelled():
		return geom.Vec2{X: width + (controlGap+widgetLength)*em, Y: max(height, em) + 2*buttonPadY*em}
	case n.kind >= choice:
		return geom.Vec2{X: widgetLength * em, Y: em + 2*buttonPadY*em}
	case !n.labelled():
		return geom.Vec2{X: room.Width, Y: room.Height}
	case n.kind == panel:
		return geom.Vec2{X: width, Y: height + before + after}
	}
	return geom.Vec2{X: width, Y: height}
}

// track returns the line along which the middle of a slider's knob travels, and the knob's radius.
func (n *node) track() (from geom.Vec2, length, radius float32) {
	r := n.box.rect
	radius = knobSide * n.em() / 2
	return geom.Vec2{X: r.X + radius, Y: r.Center().Y + n.caption.Height/2}, max(r.Width-2*radius, 0), radius
}
