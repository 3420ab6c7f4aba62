package interp

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
)

// refills asks for the histories of teleported families to be filled again.
type refills struct {
	family    sim.Family
	histories arche.Editor[History]
	asked     buffer.Marks // so that teleporting every link of a chain visits each once
}

func newRefills(s *arche.Scope) *refills {
	return &refills{family: sim.NewFamily(s), histories: arche.LookupMut[History](s)}
}

func (r *refills) ask(teleports []sim.Teleport) {
	r.asked.Clear()
	for _, teleport := range teleports {
		r.askTree(teleport.Entity)
	}
}

func (r *refills) askTree(e arche.Entity) {
	if h := r.histories.Edit(e); h != nil {
		h.Refill = true
	}
	for child := range r.family.Children(e) {
		if !r.asked.Has(child.Index()) {
			r.asked.Add(child.Index())
			r.askTree(child)
		}
	}
}
