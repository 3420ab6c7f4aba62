package nav

import "math"

// gridlockDistance is how far an agent tries to go without progress before it takes the way of its
// goal's largest agents, in its radii. Sizes that take different ways can block each other for good,
// as when a crowd presses a large one into a narrow door. With much less, any queue would send small
// ones the long way round.
const gridlockDistance = 120

// widest returns the finished field of the largest size that covers all of span, which may be span's own.
func (g *Goal) widest(span [2]uint8) (widest *field) {
	for i := range g.fields {
		if f := &g.fields[i]; f.flow.Edition != 0 && f.span[0] >= span[0] && f.span[1] >= span[1] {
			widest, span = f, f.span
		}
	}
	return widest
}

// chooseField has an agent join the largest ones if it is in a gridlock, for as long as their way leads
// to the goal.
func (w *walker) chooseField() {
	t, g := w.trip, w.plan.goal
	if !t.withLargest && (t.stalled < gridlockDistance*w.size || len(g.fields) < 2 || w.nearEnd()) {
		return
	}
	own, widest := g.field(w.self.span), g.widest(w.self.span)
	body := widest.flow.Chart.Body(g.grid, w.self.half)
	t.withLargest = false
	if node := widest.flow.Chart.Stand(&body, w.self.at); node != 0 && widest != own {
		_, t.withLargest = widest.flow.Chart.Distance(node)
	}
	chosen := own
	if t.withLargest {
		chosen = widest
	}
	if w.field != &chosen.flow {
		w.field, t.best = &chosen.flow, math.MaxFloat32
	}
}
