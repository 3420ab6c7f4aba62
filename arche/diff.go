package arche

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Difference is the first place where two worlds' simulations differ.
type Difference struct {
	Entity Entity // zero if all entities agree
	Type   string // the component, resource or event, if one is at fault
	Detail string // a full description, with the likely cause if no value differs
	Field  string // the part of a component or resource, such as "Position.X" or "Items[2].Count"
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
		d, differ = diffEntity(w, other, index)
		if differ {
			return d, true
		}
	}
	here, there := slices.Collect(w.hasher.facts), slices.Collect(other.hasher.facts)
	for _, f := range slices.Concat(here, there) {
		if !slices.Contains(here, f) || !slices.Contains(there, f) {
			return diffFact(w, other, f), true
		}
	}
	return diffRows(w, other), true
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
			e, w = theirs, other
		}
		return Difference{Entity: e, Detail: fmt.Sprintf("entity %v is alive in only one world, with %s; "+
			"an entity that one machine spawns for itself, such as a label or music, takes an id from the game", e, tableOf(w, e))}, true
	}
	for _, p := range partsOf(w, other, e) {
		if p.Presentation {
			continue
		}
		if w.Has(e, Type{p.Type}) != other.Has(e, Type{p.Type}) {
			return Difference{Entity: e, Type: p.Name, Detail: fmt.Sprintf("entity %v has %s in only one world", e, p.Name)}, true
		}
		if path, values, differ := p.Schema.Diff(w.component(e, p.Type), other.component(e, p.Type)); differ {
			return Difference{e, p.Name, fmt.Sprintf("entity %v differs in %s%s: %s", e, p.Name, path, values), strings.TrimPrefix(path, ".")}, true
		}
	}
	return Difference{}, false
}

func partsOf(w, other *World, e Entity) []storage.Part {
	return slices.Concat(w.store.TableAt(e.stored()).Parts, other.store.TableAt(e.stored()).Parts)
}

// owns is Has, less what comes from Dress.
func (w *World) owns(e Entity, t raw.Type) bool {
	return w.store.TableAt(e.stored()).Owns(w.store.Types.Find(t))
}

func (w *World) side(value raw.Pointer) schema.Side {
	return schema.Side{Value: value, Encoder: w.hasher.encoder(&w.hasher.spare), Texts: w.store.Names.Texts()}
}

func (w *World) component(e Entity, t raw.Type) schema.Side {
	at := w.store.Find(e.stored())
	return w.side(w.store.Types.Find(t).At(at.Table, at.Row))
}

// resource is at its default in a world that has never asked for it.
func (w *World) resource(like *storage.Component) schema.Side {
	if c := w.store.Types.Find(like.Type); c != nil && !c.Resource.IsNil() {
		return w.side(c.Resource)
	}
	return w.side(like.Default)
}

func diffFact(w, other *World, f fact) Difference {
	d := Difference{Type: f.name, Detail: strings.TrimSpace(fmt.Sprintf("the worlds differ in the %s %s", f.what, f.name))}
	var path, values string
	switch f.what {
	case coreFact:
		path, values, _ = w.types.core.Schema.Diff(w.side(raw.To(&w.core)), other.side(raw.To(&other.core)))
		d.Detail += fmt.Sprintf(", at %s: %s", path[1:], values)
	case resourceFact:
		types := slices.Concat(w.store.Types.ByName, other.store.Types.ByName)
		c := types[slices.IndexFunc(types, func(c *storage.Component) bool { return c.Name == f.name })]
		path, values, _ = c.Schema.Diff(w.resource(c), other.resource(c))
		if values != "" {
			d.Detail += path + ": " + values
		}
	case freeFact:
		d.Detail += "; most likely only one of them spawned an entity and despawned it again"
	}
	d.Field = strings.TrimPrefix(path, ".")
	return d
}

// diffRows is for worlds in which every value agrees.
func diffRows(w, other *World) Difference {
	order, otherOrder := entitiesOf(w.store.Ordered), entitiesOf(other.store.Ordered)
	for _, e := range order {
		for _, p := range partsOf(w, other, e) {
			if w.owns(e, p.Type) != other.owns(e, p.Type) {
				return Difference{Entity: e, Type: p.Name, Detail: fmt.Sprintf("entity %v has %s in only one world, so it is in the table of %s against %s; "+
					"presentation is not hashed, but it decides tables, and so the order of rows; "+
					"give it with Dress, or keep it in a Local", e, p.Name, tableOf(w, e), tableOf(other, e))}
			}
		}
	}
	for i, e := range order {
		if e != otherOrder[i] {
			return Difference{Entity: e, Detail: fmt.Sprintf("entity %v is in a different row of the table of %s: %d against %d; "+
				"most likely only one world added a component and removed it again, which moves rows",
				e, tableOf(w, e), w.store.Find(e.stored()).Row, other.store.Find(e.stored()).Row)}
		}
	}
	return Difference{Detail: "the entities are divided between tables differently, by the values of their shared presentation components"}
}

func tableOf(w *World, e Entity) string {
	var names []string
	for _, p := range w.store.TableAt(e.stored()).Parts {
		names = append(names, p.Name)
	}
	return "(" + cmp.Or(strings.Join(names, ", "), "no components") + ")"
}
