package arche

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
)

// Difference is the first place where two worlds' simulations differ.
type Difference struct {
	Entity Entity // zero if all entities agree
	Type   string // the component, resource or event, if one is at fault
	Detail string // a full description
}

func (d Difference) String() string { return d.Detail }

// Diff finds where w first differs from other in anything that [World.Hash] covers: entities by
// index, then resources and the rest, then the order of rows. It is slow, and meant for finding
// why two hashes disagree.
func (w *World) Diff(other *World) (d Difference, differ bool) {
	if w.Hash() == other.Hash() {
		return d, false
	}
	for index := range uint32(max(len(w.slots), len(other.slots))) {
		if d, differ = w.diffEntity(other, index); differ {
			return d, true
		}
	}
	here, there := slices.Collect(w.facts), slices.Collect(other.facts)
	for _, f := range slices.Concat(here, there) {
		if !slices.Contains(here, f) || !slices.Contains(there, f) {
			return Difference{Type: f.name, Detail: fmt.Sprintf("the worlds differ in the %s %s", f.what, f.name)}, true
		}
	}
	order, otherOrder := entitiesOf(w.ordered), entitiesOf(other.ordered)
	for i, e := range order {
		if e != otherOrder[i] {
			return Difference{Entity: e, Detail: fmt.Sprintf("entity %v is in a different row", e)}, true
		}
	}
	return Difference{Detail: "the entities are divided between tables differently, by their presentation components"}, true
}

func (w *World) occupant(index uint32) Entity {
	if int(index) >= len(w.slots) || w.slots[index].table == nowhere {
		return Entity{}
	}
	return Entity{index, w.slots[index].generation}
}

func (w *World) diffEntity(other *World, index uint32) (Difference, bool) {
	e := w.occupant(index)
	if theirs := other.occupant(index); e != theirs {
		if e.IsZero() {
			e = theirs
		}
		return Difference{Entity: e, Detail: fmt.Sprintf("entity %v is alive in only one world", e)}, true
	}
	for _, p := range slices.Concat(w.tables[w.find(e).table].parts, other.tables[other.find(e).table].parts) {
		if p.traits.has(Presentation) {
			continue
		}
		here, hereBytes := w.inspect(e, p.kind)
		there, thereBytes := other.inspect(e, p.kind)
		if here.IsValid() != there.IsValid() {
			return Difference{e, p.name, fmt.Sprintf("entity %v has %s in only one world", e, p.name)}, true
		}
		if !bytes.Equal(hereBytes, thereBytes) {
			return Difference{e, p.name, fmt.Sprintf("entity %v differs in %s: %+v against %+v", e, p.name, here, there)}, true
		}
	}
	return Difference{}, false
}

// inspect returns e's component and its encoding, or an invalid value if it has none.
func (w *World) inspect(e Entity, k kind) (reflect.Value, []byte) {
	if !w.Has(e, Type{k}) {
		return reflect.Value{}, nil
	}
	c, at := w.types.find(k), w.find(e)
	if c.shared() {
		at.row = 0
	}
	value, encoder := c.at(at.table, at.row), w.encoder(&w.hasher.spare)
	encoder.Rows(c.schema, value, 1)
	return reflect.NewAt(c.schema.Go, value).Elem(), slices.Clone(encoder.Bytes)
}
