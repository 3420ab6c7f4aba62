package ui

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// A Menu lets the keyboard and the gamepad operate the widgets among its descendants. Of the menus that
// are shown, the topmost has the focus. While there is one, ticks get no new presses of keys or of the gamepad.
type Menu struct {
	// Back is the handler for Escape, and for the gamepad's B and Start.
	Back arche.Name
}

// Companions implements [arche.Accompanied].
func (Menu) Companions() []arche.Type { return needsBox() }

// Focus gives a widget its [Menu]'s focus, which is otherwise on the first widget or where the player
// left it. A [TextField] also starts to take typing.
func Focus(w *arche.World, widget arche.Entity) { arche.Resource[focus](w).wanted = widget }

// focus is the resource through which the pointer, the keys and the game agree on who has the input.
type focus struct {
	wanted    arche.Entity // by Focus, until a frame shows it
	pressed   arche.Entity // by the mouse, in this frame
	listening arche.Entity // the Binding that waits for a press
	tookKeys  bool         // in this frame
}

func (focus) Traits() arche.Traits { return arche.External }

// focusable reports whether n is a widget of the menu that can be worked.
func (n *node) focusable(menu *node) bool {
	return n.menu == menu.ref && n.interactive() && !n.hidden && !n.disabled
}

// An interval is where a rectangle lies along one axis.
type interval struct{ from, to float32 }

func (i interval) middle() float32 { return (i.from + i.to) / 2 }

func (i interval) gapTo(other interval) float32 { return max(other.from-i.to, i.from-other.to, 0) }

// place returns where the focus takes n to be. Rows that have scrolled out of a list are folded up
// against its edge, in order, so that they come before whatever lies beyond the list.
func (t *tree) place(n *node) gpu.Rect {
	const folded = 1.0 / 1024
	top, bottom := n.box.rect.Y, n.box.rect.Y+n.box.rect.Height
	for list := t.at(n.list); list != nil; list = t.at(list.list) {
		window := list.face()
		fold := func(y float32) float32 {
			inside := clamp(y, window.Y, window.Y+window.Height)
			return inside + (y-inside)*folded
		}
		top, bottom = fold(top), fold(bottom)
	}
	return gpu.Rect{X: n.box.rect.X, Y: top, Width: n.box.rect.Width, Height: bottom - top}
}

// project turns r so that the direction, which is along an axis, points forwards.
func project(r gpu.Rect, direction geom.Vec2) (along, across interval) {
	along, across = interval{r.X, r.X + r.Width}, interval{r.Y, r.Y + r.Height}
	if direction.Y != 0 {
		along, across = across, along
	}
	if direction.X+direction.Y < 0 {
		along = interval{-along.to, -along.from}
	}
	return along, across
}

// neighbour returns the widget that the focus moves to in a direction. Past the last in a line it comes
// round to the first.
func (t *tree) neighbour(menu, from *node, direction geom.Vec2) *node {
	const (
		asideCost   = 4    // times a step forwards, so that the focus keeps to its row or column
		offAxisCost = 0.01 // only settles ties
	)
	start, lane := project(t.place(from), direction)
	var ahead *node
	first, least, furthestBack := from, float32(math.Inf(1)), start.middle()
	for i := range t.nodes {
		n := &t.nodes[i]
		if !n.focusable(menu) {
			continue
		}
		along, across := project(t.place(n), direction)
		aside := lane.gapTo(across)
		cost := along.middle() - start.middle() + asideCost*aside + offAxisCost*geom.Abs(across.middle()-lane.middle())
		if along.from > start.middle() && cost < least {
			ahead, least = n, cost
		}
		if aside == 0 && along.to < start.middle() && along.middle() < furthestBack {
			first, furthestBack = n, along.middle()
		}
	}
	if ahead != nil {
		return ahead
	}
	return first
}

// next returns the widget after from in reading order, or before it, and comes round at the end. With
// no from it returns the first. It returns nil if the menu has none.
func (t *tree) next(menu, from *node, backwards bool) *node {
	precedes := func(a, b *node) bool {
		if backwards {
			a, b = b, a
		}
		p, q := t.place(a), t.place(b)
		if sameRow := p.Y < q.Center().Y && q.Center().Y < p.Y+p.Height; sameRow {
			return p.X < q.X
		}
		return p.Y < q.Y
	}
	var first, after *node
	for i := range t.nodes {
		n := &t.nodes[i]
		if !n.focusable(menu) {
			continue
		}
		if first == nil || precedes(n, first) {
			first = n
		}
		if from != nil && precedes(from, n) && (after == nil || precedes(n, after)) {
			after = n
		}
	}
	if after != nil {
		return after
	}
	return first
}
