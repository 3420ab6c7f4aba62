package ui

import (
	"cmp"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
)

// tree is the resource in which layout leaves this frame's UI for the pointer and for painting.
type tree struct {
	nodes         []node // parents before their children
	world, screen space
	theme         Theme
	slack         buffer.Slack
}

func (tree) Traits() arche.Traits { return arche.External }
func (t *tree) Defaults()         { t.theme = DefaultTheme() }

// add appends a node. It inherits the caption that was in its place, which is most often its own.
func (t *tree) add(n node) {
	if i := len(t.nodes); i < cap(t.nodes) {
		old := &t.nodes[:i+1][i]
		n.caption, n.detail = old.caption, old.detail
	}
	if n.kind >= choice && n.detail == nil {
		n.detail = new(detail)
	}
	t.nodes = append(t.nodes, n)
}

// A ref is a place in the tree's nodes, plus one. Zero is no node.
type ref int32

func (t *tree) at(r ref) *node {
	if r == 0 {
		return nil
	}
	return &t.nodes[r-1]
}

// find returns the node of a widget that can be worked, or nil.
func (t *tree) find(widget arche.Entity) *node {
	if widget.IsZero() {
		return nil
	}
	for i := range t.nodes {
		if n := &t.nodes[i]; n.entity == widget && !n.hidden && !n.disabled {
			return n
		}
	}
	return nil
}

// trimTree has a system give back the memory of a UI that has shrunk. It must be one that runs on
// every frame, which layout does not once the last box has gone.
func trimTree(s *arche.Scope) {
	t, boxes := arche.WriteResource[tree](s), s.Query()
	arche.Require[Box](boxes)
	s.Before(func() {
		if boxes.Len() == 0 {
			t.nodes = t.nodes[:0]
		}
		if t.slack.Excessive(len(t.nodes)*nodeWeight, cap(t.nodes)*nodeWeight) {
			t.nodes = buffer.Fitted(t.nodes)
		}
	})
}

// nodeWeight is about how many quads' worth of memory a node and its caption hold.
const nodeWeight = 16

type kind uint8

const (
	bystander kind = iota // it has no box
	plain                 // a box, perhaps with a label
	panel
	progress
	button
	checkbox
	slider
	choice // it and those after it have a control
	field
	binding
)

// A node is an entity at or below a box. It holds copies, because components may move between systems.
type node struct {
	entity arche.Entity
	kind   kind
	space  *space
	theme  Theme
	hidden bool

	ref  ref
	menu ref // the nearest at or above it
	list ref // the nearest Scroll above it

	box      Box
	panel    Panel
	slider   Slider
	label    Label
	spans    []Span  // the component's own, so good only during layout
	value    float32 // of a bar or a slider; 1 for a checkbox that is checked
	disabled bool
	slot     Slot
	hasSlot  bool
	backdrop backdrop

	// These are for widgets with a control.
	text    string // of a choice or a text field
	limit   int
	binding Binding
	detail  *detail
	active  bool // it is being edited, or waits for a press
	cursor  cursor

	// These are for lists.
	scrolls, shrinks          bool
	anchorY, offset, overflow float32

	caption   caption
	sprite    gpu.Rect // before it is moved
	hasSprite bool

	// frame is the pose that its children's local poses build on. Only if layout moved it are their
	// drawn poses stale.
	frame sim.Transform
	moved bool
}

func (n *node) interactive() bool { return n.kind >= button }
func (n *node) labelled() bool    { return n.label.Text != "" || len(n.spans) > 0 }
func (n *node) takesSlot() bool   { return !n.hidden && (n.kind != bystander || n.hasSprite) }

// em is the unit of a widget's proportions, so that it grows with its text.
func (n *node) em() float32 { return cmp.Or(max(n.label.Size, 0), max(n.theme.FontSize, 0), 16) }

// opaque reports whether n has a background that keeps the pointer from what lies behind.
func (n *node) opaque() bool {
	return n.backdrop.present() || n.kind == panel && n.panel.Framed || (n.kind == plain || n.kind == panel) && n.box.colored()
}
