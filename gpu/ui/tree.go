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
		n.caption = t.nodes[:i+1][i].caption
	}
	t.nodes = append(t.nodes, n)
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
)

// A node is an entity at or below a box. It holds copies, because components may move between systems.
type node struct {
	entity arche.Entity
	kind   kind
	space  *space
	theme  Theme
	hidden bool

	box      Box
	panel    Panel
	slider   Slider
	label    Label
	spans    []Span  // the component's own, so good only during layout
	value    float32 // of a bar or a slider; 1 for a checkbox that is checked
	disabled bool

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
	return n.kind == panel && n.panel.Framed || (n.kind == plain || n.kind == panel) && n.box.colored()
}

// elements is a handle for reading what an entity is.
type elements struct {
	boxes      arche.Editor[Box]
	themes     arche.Finder[Theme]
	labels     arche.Finder[Label]
	spans      arche.Finder[Spans]
	panels     arche.Finder[Panel]
	bars       arche.Finder[Progress]
	buttons    arche.Finder[Button]
	checkboxes arche.Finder[Checkbox]
	sliders    arche.Finder[Slider]
	disabled   arche.Finder[arche.Disabled]
}

func lookupElements(q *arche.Query) elements {
	return elements{
		arche.LookupMut[Box](q), arche.Lookup[Theme](q), arche.Lookup[Label](q), arche.Lookup[Spans](q), arche.Lookup[Panel](q),
		arche.Lookup[Progress](q), arche.Lookup[Button](q), arche.Lookup[Checkbox](q), arche.Lookup[Slider](q),
		arche.Lookup[arche.Disabled](q),
	}
}

// read fills in what n's own components say.
func (el *elements) read(n *node) {
	e := n.entity
	if theme := el.themes.Get(e); theme != nil {
		n.theme = *theme
	}
	n.hidden = n.hidden || el.disabled.Get(e) != nil
	box := el.boxes.Get(e)
	if box == nil {
		return
	}
	n.kind, n.box, n.hidden = plain, *box, n.hidden || box.Hidden
	n.box.rect, n.box.hovered, n.box.held, n.box.clicked = gpu.Rect{}, false, false, false
	if label := el.labels.Get(e); label != nil {
		n.label = *label
	}
	if spans := el.spans.Get(e); spans != nil {
		n.spans = spans.List
	}
	if b := el.buttons.Get(e); b != nil {
		n.kind, n.disabled = button, b.Disabled
	} else if c := el.checkboxes.Get(e); c != nil {
		if n.kind, n.disabled = checkbox, c.Disabled; c.Checked {
			n.value = 1
		}
	} else if s := el.sliders.Get(e); s != nil {
		n.kind, n.disabled, n.slider, n.value = slider, s.Disabled, *s, s.Value
		n.label.Values[0] = float64(s.Value)
	} else if bar := el.bars.Get(e); bar != nil {
		n.kind, n.value = progress, clamp(bar.Value, 0, 1)
	}
	if p := el.panels.Get(e); p != nil {
		n.kind, n.panel = max(n.kind, panel), *p
	}
}
