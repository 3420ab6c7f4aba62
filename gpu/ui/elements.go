package ui

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// elements is a handle for reading what an entity is.
type elements struct {
	boxes      arche.Editor[Box]
	scrolls    arche.Editor[Scroll]
	themes     arche.Finder[Theme]
	labels     arche.Finder[Label]
	spans      arche.Finder[Spans]
	panels     arche.Finder[Panel]
	slots      arche.Finder[Slot]
	slices     arche.Finder[NineSlice]
	menus      arche.Finder[Menu]
	bars       arche.Finder[Progress]
	buttons    arche.Finder[Button]
	checkboxes arche.Finder[Checkbox]
	sliders    arche.Finder[Slider]
	choices    arche.Finder[Choice]
	fields     arche.Finder[TextField]
	bindings   arche.Finder[Binding]
	disabled   arche.Finder[arche.Disabled]
}

func lookupElements(q *arche.Query) elements {
	return elements{
		arche.LookupMut[Box](q), arche.LookupMut[Scroll](q), arche.Lookup[Theme](q), arche.Lookup[Label](q), arche.Lookup[Spans](q),
		arche.Lookup[Panel](q), arche.Lookup[Slot](q), arche.Lookup[NineSlice](q), arche.Lookup[Menu](q),
		arche.Lookup[Progress](q), arche.Lookup[Button](q), arche.Lookup[Checkbox](q), arche.Lookup[Slider](q),
		arche.Lookup[Choice](q), arche.Lookup[TextField](q), arche.Lookup[Binding](q), arche.Lookup[arche.Disabled](q),
	}
}

// read fills in what n's own components say.
func (el *elements) read(n *node) {
	e := n.entity
	if theme := el.themes.Get(e); theme != nil {
		n.theme = *theme
	}
	if slot := el.slots.Get(e); slot != nil {
		n.slot, n.hasSlot = *slot, true
	}
	n.hidden = n.hidden || el.disabled.Get(e) != nil
	box := el.boxes.Get(e)
	if box == nil {
		return
	}
	n.kind, n.box, n.hidden = plain, *box, n.hidden || box.Hidden
	n.box.rect, n.box.hovered, n.box.held, n.box.clicked, n.box.focused = gpu.Rect{}, false, false, false, false
	if label := el.labels.Get(e); label != nil {
		n.label = *label
	}
	if spans := el.spans.Get(e); spans != nil {
		n.spans = spans.List
	}
	if picture := el.slices.Get(e); picture != nil {
		n.backdrop.NineSlice = *picture
	}
	if el.menus.Get(e) != nil {
		n.menu = n.ref
	}
	el.readWidget(n)
	if p := el.panels.Get(e); p != nil {
		n.kind, n.panel = max(n.kind, panel), *p
	}
	if s := el.scrolls.Get(e); s != nil && !n.hidden {
		n.scrolls, n.offset = true, s.Offset
		if n.panel.Layout == Absolute {
			n.panel.Layout = Vertical
		}
	}
}

func (el *elements) readWidget(n *node) {
	e := n.entity
	if b := el.buttons.Get(e); b != nil {
		n.kind, n.disabled = button, b.Disabled
	} else if c := el.checkboxes.Get(e); c != nil {
		n.kind, n.disabled = checkbox, c.Disabled
		if c.Checked {
			n.value = 1
		}
	} else if s := el.sliders.Get(e); s != nil {
		n.kind, n.disabled, n.slider, n.value = slider, s.Disabled, *s, s.Value
		n.label.Values[0] = float64(s.Value)
	} else if c := el.choices.Get(e); c != nil {
		n.kind, n.disabled, n.text = choice, c.Disabled, c.shown()
	} else if f := el.fields.Get(e); f != nil {
		n.kind, n.disabled, n.text, n.limit = field, f.Disabled, f.Text, f.Limit
	} else if b := el.bindings.Get(e); b != nil {
		n.kind, n.disabled, n.binding = binding, b.Disabled, *b
	} else if bar := el.bars.Get(e); bar != nil {
		n.kind, n.value = progress, clamp(bar.Value, 0, 1)
	}
}
