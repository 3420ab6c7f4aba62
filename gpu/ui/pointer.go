package ui

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// A pointer is the system that works widgets with the mouse. It changes no widget itself, but
// leaves events in the frame's input for the next tick.
type pointer struct {
	tree    *tree
	view    *gpu.View
	stack   *gpu.Stack
	in      *input.Sample
	seat    seat
	focus   *focus
	boxes   arche.Editor[Box]
	scrolls arche.Editor[Scroll]

	held    arche.Entity
	dragged float32 // the value last sent for a held slider

	heldList arche.Entity // whose bar is being dragged
	grip     float32      // how far below the bar's top it is held
}

func (p seat) setUpPointer(s *arche.Scope) arche.Job {
	q := needBoxes(s)
	arche.Serial(q)
	mouse := &pointer{
		tree: arche.WriteResource[tree](s), view: arche.ReadResource[gpu.View](s), stack: gpu.NewStack(s),
		in: &arche.WriteResource[input.Latch](s).Frame, seat: p.orOwn(s), focus: arche.WriteResource[focus](s),
		boxes: arche.LookupMut[Box](q), scrolls: arche.LookupMut[Scroll](q),
	}
	return mouse.run
}

func (p *pointer) run(*arche.Chunk) {
	p.focus.pressed = arche.Entity{}
	if !p.focus.listening.IsZero() { // the mouse's buttons can be bound too
		p.held, p.in.OverUI = arche.Entity{}, true
		return
	}
	under := p.survey(p.in.Pointer)
	atPress := under
	if p.in.PressedAt() != p.in.Pointer {
		atPress = p.survey(p.in.PressedAt())
	}
	hovered, held := under.widget(), p.tree.find(p.held)
	p.scroll(under.list, atPress.list)
	p.in.OverUI = p.in.OverUI || atPress.covered || held != nil || !p.heldList.IsZero()

	if p.in.Pressed(input.FocusLost) { // the system has let go of the button, and not the player
		held = nil
	}
	// One frame can hold a release and then a press, or a press and then a release.
	if held != nil && (p.in.Released(input.MouseLeft) || !p.in.Held(input.MouseLeft)) {
		p.release(held, hovered)
		held = nil
	}
	if pressed := atPress.widget(); pressed != nil && p.in.Pressed(input.MouseLeft) {
		held, p.dragged, p.focus.pressed = pressed, pressed.value, pressed.entity
		if !p.in.Held(input.MouseLeft) {
			p.release(held, hovered)
			held = nil
		}
	}

	p.held = arche.Entity{}
	if held != nil {
		p.held, held.box.held = held.entity, true
		p.drag(held)
		p.publish(held)
	}
	if hovered != nil {
		hovered.box.hovered = true
		p.publish(hovered)
	}
}

// A finding is what lies under a point of the window.
type finding struct {
	top     *node // the topmost widget, background or list that is enabled
	list    *node // the nearest at or above it that has somewhere to scroll
	covered bool  // by any UI
}

func (f finding) widget() *node {
	if f.top != nil && f.top.interactive() {
		return f.top
	}
	return nil
}

func (p *pointer) survey(point geom.Vec2) (f finding) {
	taken := p.seat.taken().pointer
	for i := range p.tree.nodes {
		n := &p.tree.nodes[i]
		if n.hidden || !n.interactive() && !n.opaque() && n.overflow == 0 {
			continue
		}
		if at := n.space.locate(p.view, point); !n.face().Contains(at) || p.stack.Clipped(n.entity, at) || p.stack.Hidden(n.entity) {
			continue
		}
		f.covered = true
		if !n.disabled && !taken && (f.top == nil || p.stack.Above(n.entity, f.top.entity)) {
			f.top = n
		}
	}
	f.list = f.top
	for f.list != nil && f.list.overflow == 0 {
		f.list = p.tree.at(f.list.list)
	}
	return f
}

// at returns the pointer's position in n's space.
func (p *pointer) at(n *node) geom.Vec2 { return n.space.locate(p.view, p.in.Pointer) }

// scroll gives the wheel to the list under the pointer, and lets a press drag a list's bar.
func (p *pointer) scroll(under, pressed *node) {
	if under != nil && p.in.Wheel.Y != 0 {
		p.scrollTo(under, under.offset-p.in.Wheel.Y*wheelNotch*under.em())
	}
	if pressed != nil && p.in.Pressed(input.MouseLeft) {
		if at, thumb := pressed.space.locate(p.view, p.in.PressedAt()), pressed.thumb(); pressed.gutter().Contains(at) {
			p.heldList, p.grip = pressed.entity, at.Y-thumb.Y
			if p.grip < 0 || p.grip > thumb.Height {
				p.grip = thumb.Height / 2
			}
		}
	}
	if list := p.tree.find(p.heldList); list != nil && list.overflow > 0 {
		gutter := list.gutter()
		p.scrollTo(list, list.overflow*(p.at(list).Y-p.grip-gutter.Y)/(gutter.Height-list.thumb().Height))
	}
	if !p.in.Held(input.MouseLeft) {
		p.heldList = arche.Entity{}
	}
}

func (p *pointer) scrollTo(list *node, offset float32) {
	if s := p.scrolls.Edit(list.entity); s != nil {
		s.Offset = clamp(offset, 0, list.overflow)
	}
}

func (p *pointer) release(held, hovered *node) {
	if !p.in.Released(input.MouseLeft) {
		return // it came up while the UI was switched off
	}
	p.drag(held)
	if held != hovered {
		return
	}
	held.box.clicked = true
	event := input.WidgetEvent{Widget: held.entity}
	switch held.kind {
	case button, checkbox:
	case choice:
		event.Value = 1
		if control := held.control(); control.X <= p.at(held).X && p.at(held).X < control.X+control.Width/3 {
			event.Value = -1
		}
	default:
		return
	}
	p.in.Widgets = append(p.in.Widgets, event)
}

// drag moves a slider to the pointer. It is shown there at once, though its value waits for a tick.
func (p *pointer) drag(n *node) {
	if n.kind != slider {
		return
	}
	from, length, _ := n.track()
	n.value = n.slider.valueAt(clamp((p.at(n).X-from.X)/length, 0, 1))
	if n.value != p.dragged {
		p.dragged = n.value
		p.in.Widgets = append(p.in.Widgets, input.WidgetEvent{Widget: n.entity, Value: n.value})
	}
}

func (p *pointer) publish(n *node) {
	if b := p.boxes.Edit(n.entity); b != nil {
		b.hovered, b.held, b.clicked = n.box.hovered, n.box.held, n.box.clicked
	}
}
