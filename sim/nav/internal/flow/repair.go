package flow

import (
	"cmp"
	"slices"
)

// A repair forgets the distances that no neighbour supports any more, and then spreads the others back
// in. It is the method of Ramalingam and Reps, "An incremental algorithm for a generalization of the
// shortest-path problem" (1996).

// repairShare is the part of all nodes, as a divisor, beyond which a repair is given up. A node costs
// several times as much to repair as to settle afresh.
const repairShare = 8

func (f *Field) tooMuchToRepair() bool { return len(f.touched) > len(f.draft.cost)/repairShare }

// suspectChanges notes the nodes of a row whose costs are about to change, and their neighbours, between
// which lie all the edges that change.
func (f *Field) suspectChanges(first Node, costs []uint8) {
	for i, old := range f.draft.cost[first:][:len(costs)] {
		if costs[i] == old {
			continue
		}
		n := first + Node(i)
		f.touched = append(f.touched, n)
		for _, e := range f.draft.edges() {
			f.touched = append(f.touched, n+e.to)
		}
	}
	if f.tooMuchToRepair() {
		f.startAfresh()
	}
}

func (f *Field) beginRepair() {
	d := &f.draft
	for _, n := range f.touched {
		if d.cost[n] == wall || f.Chart.cost[n] == wall {
			resetDistances(d.dist[n:], d.cost[n:n+1])
		}
	}
	f.stack = append(f.stack, f.touched...)
	f.stage = raising
}

func (f *Field) raise(budget int) int {
	d := &f.draft
	edges := d.edges()
	for ; budget > 0 && len(f.stack) > 0; budget -= unitsPerSuspect {
		n := pop(&f.stack)
		old := d.dist[n]
		// Any change to a region that is cut off may move its nearest node, so all of it is forgotten.
		if old == 0 || old == unreached || old < cutOff && d.bestFromNeighbours(n, &edges) <= old {
			continue
		}
		d.dist[n] = unreached
		f.touched = append(f.touched, n)
		for i := range edges {
			next := n + edges[i].to
			weight, ok := d.weight(n, &edges[i])
			if there := d.dist[next]; ok && there != unreached && (old >= cutOff && there >= cutOff || uint64(there) >= uint64(old)+weight) {
				f.stack = append(f.stack, next)
			}
		}
	}
	if f.tooMuchToRepair() {
		f.startAfresh()
		f.stage = starting
	} else if len(f.stack) == 0 {
		f.stage = reseeding
	}
	return budget
}

func (f *Field) reseed(budget int) int {
	d := &f.draft
	edges := d.edges()
	for ; budget > 0 && len(f.touched) > 0; budget-- {
		n := pop(&f.touched)
		if d.cost[n] == wall {
			continue
		}
		if offer := d.bestFromNeighbours(n, &edges); offer < d.dist[n] {
			f.front.seeds = append(f.front.seeds, entry{n, offer})
		}
	}
	if len(f.touched) == 0 {
		slices.SortFunc(f.front.seeds, func(a, b entry) int {
			return cmp.Or(cmp.Compare(b.dist, a.dist), cmp.Compare(b.node, a.node))
		})
		f.stage = lowering
	}
	return budget
}
