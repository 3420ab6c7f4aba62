package ui

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// A Scroll makes its [Panel] a list or a grid whose rows are as high as their children. If they don't
// all fit, the wheel, a bar and the focus move them up and down. A panel whose [Box] has no Height
// shrinks to fit them, unless a slot stretches it.
type Scroll struct {
	Offset float32 // how far the rows have moved up; layout keeps it in range
}

// Traits implements [arche.Traited].
func (Scroll) Traits() arche.Traits { return arche.Presentation }

// Companions implements [arche.Accompanied].
func (Scroll) Companions() []arche.Type {
	return append(needsBox(), arche.TypeOf[Panel](), arche.TypeOf[gpu.Clip]())
}

const (
	scrollGutter = 14 // units at the right that are kept for the bar
	thumbWidth   = 5  // units
	leastThumb   = 24 // units, so that the bar of a long list can still be hit
	wheelNotch   = 3  // ems
)

// scroll fits a list to its rows, and moves their slots by its offset.
func (l *layouter) scroll(n *node, s *slots) {
	var content float32
	if len(s.down) > 0 {
		last := s.down[len(s.down)-1]
		content = last.start + last.length
	}
	if spare := s.area.Height - content; spare > 0 && n.shrinks {
		n.box.rect.Y += spare * n.anchorY
		n.box.rect.Height -= spare
		s.area.Y += spare * n.anchorY
		s.area.Height = content
		if n.moved {
			l.carry(n)
		}
	}
	n.overflow = max(content-s.area.Height, 0)
	n.offset = clamp(n.offset, 0, n.overflow)
	l.scrolls.Edit(n.entity).Offset = n.offset
	s.area.Y -= n.offset
}

// gutter returns the strip in which a list's bar travels.
func (n *node) gutter() gpu.Rect {
	face, end := n.face(), min(n.theme.Radius, n.face().Height/4)
	return gpu.Rect{X: face.X + face.Width - scrollGutter, Y: face.Y + end, Width: scrollGutter, Height: face.Height - 2*end}
}

func (n *node) thumb() gpu.Rect {
	gutter, shown := n.gutter(), n.face().Height
	height := clamp(gutter.Height*shown/(shown+n.overflow), min(leastThumb, gutter.Height), gutter.Height)
	return gpu.Rect{
		X: gutter.Center().X - thumbWidth/2.0, Y: gutter.Y + (gutter.Height-height)*n.offset/n.overflow,
		Width: thumbWidth, Height: height,
	}
}

// reveal scrolls the lists round n as little as shows it. For a menu's first widget they go as near
// their top as they can, since no key could otherwise bring a heading back.
func (t *tree) reveal(n *node, first bool, scrolls arche.Editor[Scroll]) {
	top, height := n.box.rect.Y, n.box.rect.Height
	for list := t.at(n.list); list != nil; list = t.at(list.list) {
		window := inset(list.face(), list.panel.Padding)
		var wanted float32
		if first {
			wanted = -list.offset
		}
		by := min(max(top+height-window.Y-window.Height, wanted), top-window.Y)
		if s := scrolls.Edit(list.entity); s != nil {
			s.Offset = list.offset + by
		}
		top -= by
	}
}
