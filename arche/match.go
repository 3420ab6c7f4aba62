package arche

import (
	"cmp"
	"slices"
	"strings"

	"example.com/throng/arche/internal/storage"
)

// matches is a query's cache of the tables that it matches.
type matches struct {
	tables          []*storage.Table // in order
	version, sweeps uint64           // the store's, when the tables were last brought up to date
}

// matching returns the query's tables.
func (q *Query) matching() []*storage.Table {
	if q.matches.version != q.world.store.Version {
		q.refresh()
	}
	return q.matches.tables
}

func (q *Query) refresh() {
	store, m := &q.world.store, &q.matches
	if m.sweeps != store.Sweeps {
		m.tables = storage.WithoutFreed(m.tables)
		q.run.spans, q.run.tables = nil, nil
	}
	first, _ := slices.BinarySearchFunc(store.Aged, m.version+1, func(t *storage.Table, serial uint64) int {
		return cmp.Compare(t.Serial, serial)
	})
	for _, t := range store.Aged[first:] {
		if q.accepts(t) {
			at, _ := slices.BinarySearchFunc(m.tables, t, q.compare)
			m.tables = slices.Insert(m.tables, at, t)
		}
	}
	m.version, m.sweeps = store.Version, store.Sweeps
}

func (q *Query) accepts(t *storage.Table) bool {
	disabled := q.world.types.disabled
	if !t.Mask.Covers(q.required) || t.Mask.Meets(q.excluded) || t.Has(disabled) && !q.mentioned.Has(disabled.ID) {
		return false
	}
	for _, term := range q.only {
		has := func(p storage.Part) bool { return p.Component == term.component && p.Value.Key == term.key }
		if !slices.ContainsFunc(t.Parts, has) {
			return false
		}
	}
	return true
}

func (q *Query) compare(a, b *storage.Table) int {
	if q.rank != nil && q.rank(a) != q.rank(b) {
		return cmp.Compare(q.rank(a), q.rank(b))
	}
	return strings.Compare(a.Key, b.Key)
}
