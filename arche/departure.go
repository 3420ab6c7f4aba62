package arche

import (
	"slices"

	"example.com/throng/arche/internal/storage"
)

// An empty table can affect results in one way: Query.Reshaped and Finder.AnyChanged tell a system
// that the table's last entity has left. So until a tick system has run again, each of its queries and
// lookups pins one such table, in memory and in saves. Its answers then never depend on which other
// empty tables have been freed.

// inTicks reports whether the scope's answers are part of the simulation.
func (s *Scope) inTicks() bool { return s.system != nil && !s.perFrame() }

// seesReshaped reports whether rows of t have come or gone since the system last ran. One that has
// never run in ticks knows of no entity that has left.
func (s *Scope) seesReshaped(t *storage.Table) bool {
	return t.Reshaped > s.ran.Last && (len(t.Entities) > 0 || s.ran.Last > 0 || !s.inTicks())
}

// missedDeparture reports whether rows may have left a table that has since been freed. It is a
// cautious guess, so it serves only scopes outside the simulation, which pin no tables.
func (s *Scope) missedDeparture() bool { return !s.inTicks() && s.world.store.Departed > s.ran.Last }

// pinnedTables returns the empty tables that must be kept.
func (sc *schedule) pinnedTables() (kept []*storage.Table) {
	// If an occupied table shows the change, nothing need be pinned. Otherwise the most recently
	// reshaped empty table is enough: every system that would see an earlier one sees it too.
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
