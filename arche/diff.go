package arche

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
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
	for index := range uint32(max(len(w.store.Slots), len(other.store.Slots))) {
		if d, differ = diffEntity(w, other, index); differ {
			return d, true
		}
	}
	here, there := slices.Collect(w.hasher.facts), slices.Collect(other.hasher.facts)
	for _, f := range slices.Concat(here, there) {
		if !slices.Contains(here, f) || !slices.Contains(there, f) {
			return Difference{Type: f.name, Detail: fmt.Sprintf("the worlds differ in the %s %s", f.what, f.name)}, true
		}
	}
	order, otherOrder := entitiesOf(w.store.Ordered), entitiesOf(other.store.Ordered)
	for i, e := range order {
		if e != otherOrder[i] {
			return Difference{Entity: e, Detail: fmt.Sprintf("entity %v is in a different row", e)}, true
		}
	}
	return Difference{Detail: "the entities are divided between tables differently, by their presentation components"}, true
}

func occupant(slots []storage.Slot, index uint32) Entity {
	if int(index) >= len(slots) || slots[index].Table == storage.Nowhere {
		return Entity{}
	}
	return Entity{index, slots[index].Generation}
}

func diffEntity(w, other *World, index uint32) (Difference, bool) {
	e := occupant(w.store.Slots, index)
	if theirs := occupant(other.store.Slots, index); e != theirs {
		if e.IsZero() {
			e = theirs
		}
		return Difference{Entity: e, Detail: fmt.Sprintf("entity %v is alive in only one world", e)}, true
	}
	for _, p := range slices.Concat(w.store.TableAt(e.stored()).Parts, other.store.TableAt(e.stored()).Parts) {
		if p.Presentation {
			continue
		}
		here, hereBytes := inspect(w, e, p.Type)
		there, thereBytes := inspect(other, e, p.Type)
		if here.IsValid() != there.IsValid() {
			return Difference{e, p.Name, fmt.Sprintf("entity %v has %s in only one world", e, p.Name)}, true
		}
		if !bytes.Equal(hereBytes, thereBytes) {
			return Difference{e, p.Name, fmt.Sprintf("entity %v differs in %s: %+v against %+v", e, p.Name, here, there)}, true
		}
	}
	return Difference{}, false
}

// inspect returns e's component and its encoding, or an invalid value if it has none.
func inspect(w *World, e Entity, t raw.Type) (reflect.Value, []byte) {
	if !w.Has(e, Type{t}) {
		return reflect.Value{}, nil
	}
	c, at := w.store.Types.Find(t), w.store.Find(e.stored())
	value, encoder := c.At(at.Table, at.Row), w.hasher.encoder(&w.hasher.spare)
	encoder.Rows(c.Schema, value, 1)
	return value.Reflect(t.Go()).Elem(), slices.Clone(encoder.Bytes)
}
