package arche

import (
	"slices"

	"example.com/throng/arche/internal/storage"
)

// An empty table is still state in one way: Reshaped and AnyChanged tell a system that its last
// entity has left. So before a tick system has run again, one such table is kept for each question
// that it could ask, in memory and in saves. The answer then never depends on which others are freed.

// inTicks reports whether the scope's answers are part of the simulation.
func (s *Scope) inTicks() bool { return s.system != nil && !s.perFrame() }

// seesReshaped reports whether rows of t have come or gone since the system last ran. One that has
// never run in ticks knows of no entity that has left.
func (s *Scope) seesReshaped(t *storage.Table) bool {
	return t.Reshaped > s.ran.Last && (len(t.Entities) > 0 || s.ran.Last > 0 || !s.inTicks())
}

// missedDeparture stands in, outside the simulation, for tables that were not kept.
func (s *Scope) missedDeparture() bool { return !s.inTicks() && s.world.store.Departed > s.ran.Last }

// witnesses returns the empty tables that must be kept.
func (sc *schedule) witnesses() (kept []*storage.Table) {
	// An occupied table answers as well as an empty one. Of the empty ones, the latest answers for
	// every system that an earlier one would, so few are needed.
	latest := func(s *Scope, tables []*storage.Table) {
		var found *storage.Table
		for _, t := range tables {
			switch {
			case !s.seesReshaped(t):
			case len(t.Entities) > 0:
				return
			case found == nil || t.Reshaped > found.Reshaped || t.Reshaped == found.Reshaped && t.Key < found.Key:
				found = t
			}
		}
		if found != nil && !slices.Contains(kept, found) {
			kept = append(kept, found)
		}
	}
	for _, sys := range sc.graph.systems {
		if sys.Phase == Output {
			continue
		}
		for _, q := range sys.scope.queries {
			latest(&sys.scope, q.matching())
		}
		for _, c := range sys.scope.lookups {
			latest(&sys.scope, c.Tables)
		}
	}
	return kept
}
