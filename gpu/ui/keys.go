package ui

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// keys is the system that works widgets with the keyboard and the gamepad. Like the pointer it changes
// no widget itself, but leaves events for the next tick.
type keys struct {
	typesetter
	seat
	tree    *tree
	view    *gpu.View
	stack   *gpu.Stack
	own     *input.Latch // this world's, which in a guest is not the seat's
	in      *input.Sample
	focus   *focus
	boxes   arche.Editor[Box]
	scrolls arche.Editor[Scroll]

	menu     arche.Entity // that had the focus in the last frame
	places   []place
	mouse    mouseWatch
	steering steering
	editor   editor
	waited   float32 // seconds, by the Binding that is listening
}

// A place is where the focus was left in a menu.
type place struct{ menu, widget arche.Entity }

func (p seat) setUpKeys(s *arche.Scope) arche.Job {
	s.OnCaller() // for the clipboard
	q := needBoxes(s)
	arche.Serial(q)
	own := arche.WriteResource[input.Latch](s)
	k := &keys{
		typesetter: newTypesetter(s), seat: p.orOwn(s),
		tree: arche.WriteResource[tree](s), view: arche.ReadResource[gpu.View](s), stack: gpu.NewStack(s),
		own: own, in: &own.Frame, focus: arche.WriteResource[focus](s),
		boxes: arche.LookupMut[Box](q), scrolls: arche.LookupMut[Scroll](q),
	}
	return k.run
}

func (k *keys) run(c *arche.Chunk) {
	menu := k.topMenu()
	opened := menu != nil && menu.entity != k.menu
	k.menu = arche.Entity{}
	if menu != nil {
		k.menu = menu.entity
	}
	focused := k.followPointer(menu, k.recall(menu), k.mouse.moved(k.in.Pointer, k.view.Size, c.Dt()))
	before := focused
	if wanted := k.takeWanted(); wanted != nil {
		focused, opened = wanted, true
	}

	step := k.steering.step(k.in, c.Dt())
	switch {
	case opened: // the press that opened a menu is still in this frame's input
		k.steering = steering{}
	case !k.focus.listening.IsZero():
		k.listen(c.Dt())
	case !k.editor.field.IsZero():
		if k.edit(step, c.Dt()) && menu != nil {
			focused = k.move(menu, focused, step)
		}
	case menu != nil:
		focused = k.navigate(menu, focused, step)
	}

	if focused != nil && menu != nil && focused.focusable(menu) {
		k.remember(menu, focused)
		if focused != before || opened {
			k.tree.reveal(focused, focused == k.tree.next(menu, nil, false), k.scrolls)
		}
	}
	if menu != nil || !k.editor.field.IsZero() || !k.focus.listening.IsZero() {
		k.focus.tookKeys = true
		k.latch.TakeKeys()
	}
	k.setDetails()
}

// topMenu returns the menu that is drawn last, or nil.
func (k *keys) topMenu() (top *node) {
	if k.taken().keys {
		return nil
	}
	for i := range k.tree.nodes {
		n := &k.tree.nodes[i]
		if n.menu == n.ref && !n.hidden && !k.stack.Hidden(n.entity) && (top == nil || k.stack.Above(n.entity, top.entity)) {
			top = n
		}
	}
	return top
}

// recall returns the widget on which the focus was left in a menu, or else its first.
func (k *keys) recall(menu *node) *node {
	if menu == nil {
		return nil
	}
	for _, p := range k.places {
		if p.menu != menu.entity {
			continue
		}
		if n := k.tree.find(p.widget); n != nil && n.focusable(menu) {
			return n
		}
	}
	return k.tree.next(menu, nil, false)
}

func (k *keys) remember(menu, focused *node) {
	k.places = slices.DeleteFunc(k.places, func(p place) bool { return p.menu == menu.entity || !k.scope.Alive(p.menu) })
	k.places = append(k.places, place{menu.entity, focused.entity})
	for i := range k.tree.nodes {
		if n := &k.tree.nodes[i]; n != focused && n.focusable(menu) {
			n.box.hovered = false // or a mouse at rest would seem to be a second focus
		}
	}
	focused.box.focused = true
	if b := k.boxes.Edit(focused.entity); b != nil {
		b.focused = true
	}
}

// takeWanted returns the widget that was given to [Focus], once it is shown.
func (k *keys) takeWanted() *node {
	n := k.tree.find(k.focus.wanted)
	if n == nil {
		return nil
	}
	k.focus.wanted = arche.Entity{}
	if n.kind == field {
		k.finishEditing(false)
		k.beginEditing(n)
	}
	return n
}

// followPointer moves the focus to a widget that the mouse moves onto, and passes on its clicks to
// the widgets that then need the keys.
func (k *keys) followPointer(menu, focused *node, moved bool) *node {
	moved = moved && k.editor.field.IsZero()
	if k.in.Pressed(input.MouseLeft) && k.focus.pressed != k.editor.field {
		k.finishEditing(false)
	}
	for i := range k.tree.nodes {
		n := &k.tree.nodes[i]
		pressed := n.entity == k.focus.pressed
		if menu != nil && n.focusable(menu) && (pressed || moved && n.box.hovered) {
			focused = n
		}
		switch {
		case n.kind == field && (pressed || n.box.held):
			k.pointAt(n, pressed)
		case n.kind == binding && n.box.clicked:
			k.beginListening(n)
		}
	}
	return focused
}

// navigate applies this frame's presses to a menu, and returns the widget that then has the focus.
func (k *keys) navigate(menu, n *node, step geom.Vec2) *node {
	switch {
	case pressedAny(k.in, input.KeyEscape, input.PadB, input.PadStart):
		k.send(menu, 0)
	case n == nil:
	case n.kind == field && len(k.in.Text) > 0 && k.in.Text[0] != ' ':
		k.beginEditing(n)
		k.editor.insert(string(k.in.Text))
	case confirmed(k.in) || k.in.Pressed(input.KeySpace):
		k.activate(n)
	case step.X != 0 && n.kind == slider:
		n.value = n.slider.stepped(k.latestValue(n), step.X)
		k.send(n, n.value)
	case step.X != 0 && n.kind == choice:
		k.send(n, step.X)
	default:
		return k.move(menu, n, step)
	}
	return n
}

func (k *keys) move(menu, from *node, step geom.Vec2) *node {
	switch {
	case from == nil:
	case k.in.Repeated(input.KeyTab):
		return k.tree.next(menu, from, shifted(k.in))
	case step != geom.Vec2{}:
		return k.tree.neighbour(menu, from, step)
	}
	return from
}

func (k *keys) activate(n *node) {
	switch n.kind {
	case button, checkbox:
		k.send(n, 0)
	case choice:
		k.send(n, 1)
	case field:
		k.beginEditing(n)
	case binding:
		k.beginListening(n)
	default:
		return
	}
	if b := k.boxes.Edit(n.entity); b != nil {
		b.clicked = true
	}
}

func (k *keys) send(n *node, value float32) {
	k.in.Widgets = append(k.in.Widgets, input.WidgetEvent{Widget: n.entity, Value: value})
}

// latestValue returns a slider's value as it will be once a tick has had the events that wait.
func (k *keys) latestValue(n *node) float32 {
	for _, event := range slices.Backward(k.own.Tick.Widgets) {
		if event.Widget == n.entity {
			return event.Value
		}
	}
	return n.value
}

// setDetails sets the text in the control of each choice, text field and binding.
func (k *keys) setDetails() {
	for i := range k.tree.nodes {
		n := &k.tree.nodes[i]
		switch {
		case n.hidden:
		case n.kind == choice:
			k.setDetail(n, n.text)
		case n.kind == field:
			k.showField(n)
		case n.kind == binding:
			k.showBinding(n)
		}
	}
}
