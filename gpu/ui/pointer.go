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
	tree  *tree
	view  *gpu.View
	stack *gpu.Stack
	in    *input.Sample
	taken *claim
	boxes arche.Editor[Box]

	held    arche.Entity
	dragged float32 // the value last sent for a held slider
}

func setUpPointer(s *arche.Scope) arche.Job {
	q := needBoxes(s)
	arche.Serial(q)
	p := &pointer{
		tree: arche.WriteResource[tree](s), view: arche.ReadResource[gpu.View](s), stack: gpu.NewStack(s),
		in: &arche.WriteResource[input.Latch](s).Frame, taken: arche.ReadResource[claim](s), boxes: arche.LookupMut[Box](q),
	}
	return p.run
}

func (p *pointer) run(*arche.Chunk) {
	hovered, held, covered := p.survey()
	p.in.OverUI = p.in.OverUI || covered || held != nil

	// One frame can hold a release and then a press, or a press and then a release.
	if held != nil && (p.in.Released(input.MouseLeft) || !p.in.Held(input.MouseLeft)) {
		p.release(held, hovered)
		held = nil
	}
	if hovered != nil && p.in.Pressed(input.MouseLeft) {
		held, p.dragged = hovered, hovered.value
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

// survey finds the hovered and the held widget, and whether any UI is under the pointer.
func (p *pointer) survey() (hovered, held *node, covered bool) {
	var top *node
	for i := range p.tree.nodes {
		n := &p.tree.nodes[i]
		if n.hidden || !n.interactive() && !n.opaque() {
			continue
		}
		if n.entity == p.held && !n.disabled {
			held = n
		}
		if at := p.at(n); !n.face().Contains(at) || p.stack.Clipped(n.entity, at) || p.stack.Hidden(n.entity) {
			continue
		}
		covered = true
		if !n.disabled && (top == nil || p.stack.Above(n.entity, top.entity)) {
			top = n
		}
	}
	if top != nil && top.interactive() && !p.taken.pointer {
		hovered = top
	}
	return hovered, held, covered
}

// at returns the pointer's position in n's space.
func (p *pointer) at(n *node) geom.Vec2 {
	if n.space.screen {
		return p.view.ToScreenSpace(p.in.Pointer)
	}
	return p.view.ToWorld(p.in.Pointer)
}

func (p *pointer) release(held, hovered *node) {
	if !p.in.Released(input.MouseLeft) {
		return // it came up while the UI was switched off
	}
	p.drag(held)
	if held == hovered {
		held.box.clicked = true
		if held.kind != slider {
			p.in.Widgets = append(p.in.Widgets, input.WidgetEvent{Widget: held.entity})
		}
	}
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
