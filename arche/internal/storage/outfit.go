package storage

import (
	"slices"

	"example.com/throng/internal/raw"
)

// This file implements arche.Dress. A "worn" component is one that Dress gives: it has a column in a
// table but is none of the table's Parts. So the tables, their keys and the order of their rows are
// the same as in a store where nothing is worn.

// Worn is a component with the value that each new row starts from.
type Worn struct {
	*Component
	Initial raw.Pointer
}

type outfit struct {
	wearer *Component
	items  []Worn
}

// Dress has all tables with wearer wear the items and their companions. There must be no such table yet.
func (s *Store) Dress(wearer *Component, items []Worn) {
	s.outfits = append(s.outfits, outfit{wearer, items})
}

// dress gives a new table the columns that its parts call for.
func (s *Store) dress(t *Table) {
	t.Stored = t.Parts
	var items []Worn
	for _, o := range slices.Backward(s.outfits) { // so that the latest is found first
		if t.Has(o.wearer) {
			items = append(items, o.items...)
		}
	}
	if len(items) == 0 {
		return
	}
	all := slices.Clone(t.Parts)
	for _, item := range items {
		all = s.WithPart(all, Part{Component: item.Component})
	}
	t.Stored = s.forGroup(all)
	for _, p := range t.Stored[len(t.Parts):] {
		t.addPart(p)
		worn := Worn{p.Component, p.Default}
		if i := slices.IndexFunc(items, func(item Worn) bool { return item.Component == p.Component }); i >= 0 {
			worn = items[i]
		}
		t.worn = append(t.worn, worn)
		if !slices.Contains(t.companions, p.Component) {
			t.companions = append(t.companions, p.Component)
		}
	}
}

// Owns reports whether c is one of the table's Parts, and so is there on every machine.
func (t *Table) Owns(c *Component) bool { return indexOf(t.Parts, c) >= 0 }

// wear sets n new rows of what t wears, unless they come from a table that wears the same.
func (t *Table) wear(src *Table, row uint32, n int) {
	for _, w := range t.worn {
		if !slices.Contains(src.worn, w) {
			w.Fill(w.At(t.ID, row), n, w.Initial)
		}
	}
}

// Initial returns the value that a new row of c starts from.
func (t *Table) Initial(c *Component) raw.Pointer {
	for _, w := range t.worn {
		if w.Component == c {
			return w.Initial
		}
	}
	return c.Default
}
