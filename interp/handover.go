package interp

import (
	"cmp"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/handover"
	"example.com/throng/sim"
)

// handovers draws the entities that have just changed parent and kept their place. The new parent is
// drawn in the past, where it may have been far away. So each is drawn as it was before, until the
// drawn time reaches the change, and joins its parent during the next step.
type handovers struct {
	events    arche.Listener[handover.Event[arche.Entity, sim.Local]]
	teleports arche.Listener[sim.Teleport]
	history   *historyLookup
	list      []reparented // by entity
	slack     buffer.Slack
}

type reparented struct {
	handover.Event[arche.Entity, sim.Local]
	own  sim.Transform // where its own history has it, if it has one
	done bool
}

func (n reparented) compare(e arche.Entity) int { return cmp.Compare(n.Child.Bits(), e.Bits()) }

func newHandovers(s *arche.Scope) *handovers {
	h := &handovers{
		events:    arche.Listen[handover.Event[arche.Entity, sim.Local]](s),
		teleports: arche.Listen[sim.Teleport](s),
		history:   newHistoryLookup(s),
	}
	s.OnRewind(func() { h.list = h.list[:0] })
	return h
}

// collect brings the list up to date. It runs before the children's sampled poses are overwritten.
func (h *handovers) collect() {
	if h.slack.Excessive(len(h.list), cap(h.list)) {
		h.list = buffer.Fitted(h.list)
	}
	if events := h.events.Events(); len(events) > 0 {
		for _, event := range events {
			h.list = append(h.list, reparented{Event: event})
		}
		// Of several changes, the first says how the entity has been drawn so far.
		slices.SortStableFunc(h.list, func(a, b reparented) int { return a.compare(b.Child) })
		h.list = slices.CompactFunc(h.list, func(a, b reparented) bool { return a.Child == b.Child })
	}
	if len(h.list) == 0 {
		return
	}
	for _, teleport := range h.teleports.Events() {
		h.cancel(teleport.Entity)
		for e := range h.history.family.Descendants(teleport.Entity) {
			h.cancel(e)
		}
	}
	for i := range h.list {
		h.list[i].own = h.history.drawn(h.list[i].Child)
	}
}

func (h *handovers) cancel(e arche.Entity) {
	if i, found := slices.BinarySearchFunc(h.list, e, reparented.compare); found {
		h.list[i].done = true
	}
}

// draw moves the reparented entities, and what they carry, from where their new parents have put them.
func (h *handovers) draw(c *arche.Chunk) {
	for i := range h.list {
		h.list[i].done = h.list[i].done || !h.place(c, &h.list[i])
	}
	h.list = slices.DeleteFunc(h.list, func(n reparented) bool { return n.done })
	for i := range h.list {
		h.carryBelow(h.list[i].Child)
	}
}

// place sets n's pose. It returns false once the handover is over, and the pose from the new parent is
// right.
func (h *handovers) place(c *arche.Chunk, n *reparented) bool {
	p := h.history
	if p.family.Parent(n.Child).IsZero() || !n.From.IsZero() && p.transforms.Get(n.From) == nil {
		return false
	}
	root := p.root(n.Child)
	group, recorded := p.group(root)
	if !recorded {
		return false // it is not drawn in the past
	}
	step, u := p.settings.drawnStep(c, group)
	changed := stepsOf(group, n.Tick)
	if step > changed {
		return false
	}
	at := h.asBefore(n)
	if step == changed {
		if start, ok := h.startOfStep(n, group, step); ok {
			at = start
		}
		end := p.at(n.Child, step+1)
		at.Position, at.Rotation = at.Position.Lerp(end.Position, u), at.Rotation.Lerp(end.Rotation, u)
	}
	p.drawAt(n.Child, &at)
	return true
}

// asBefore returns where n would be drawn if it had not changed parent.
func (h *handovers) asBefore(n *reparented) sim.Transform {
	if !n.From.IsZero() {
		at := h.history.drawn(n.From)
		at.Compose(&at, &n.Local)
		return at
	}
	if _, recorded := h.history.group(n.Child); recorded {
		return n.own
	}
	return sim.Transform(n.Local)
}

// startOfStep is asBefore at the start of a step of group, if n was drawn in that same update group.
func (h *handovers) startOfStep(n *reparented, group arche.Group, step int64) (at sim.Transform, ok bool) {
	p := h.history
	if n.From.IsZero() {
		if own, recorded := p.group(n.Child); !recorded || own != group {
			return at, false
		}
		return p.recorded(n.Child, step), true
	}
	if old, recorded := p.group(p.root(n.From)); !recorded || old != group {
		return at, false
	}
	at = p.at(n.From, step)
	at.Compose(&at, &n.Local)
	return at, true
}

func (h *handovers) carryBelow(e arche.Entity) {
	p := h.history
	parent := p.drawn(e)
	for child := range p.family.Children(e) {
		_, listed := slices.BinarySearchFunc(h.list, child, reparented.compare)
		if listed || p.transforms.Get(child) == nil {
			continue
		}
		var at sim.Transform
		at.Compose(&parent, p.locals.Get(child))
		p.drawAt(child, &at)
		h.carryBelow(child)
	}
}
