package arche

import (
	"fmt"
	"slices"

	"example.com/throng/arche/internal/storage"
)

// A Relation is a component that links its entity, the source, to a target. K is a type of the game's
// own that says what the link means, such as type Owner struct{}. An entity has one target for each K,
// and any number of sources, which [Sources] finds without a search. Targets make no tables.
//
// Spawn, add, remove and read it like any component. To change the target, add it again: it can't be
// written in place. The zero Entity is no target. When a target dies, or was dead already,
// its sources lose the component, unless K chooses another [Fate].
type Relation[K any] struct{ Target Entity }

// TypeName implements [Named], so that saves don't hold K's import path.
func (Relation[K]) TypeName() string { return "arche.Relation[" + TypeOf[K]().Name() + "]" }

// Install implements [Installer].
func (Relation[K]) Install(w *World) {
	var fate Fate
	if chooser, ok := any(new(K)).(fateChooser); ok {
		fate = chooser.WhenTargetDies()
	}
	if fate > DespawnSource {
		panic(fmt.Sprintf("arche: %s.WhenTargetDies returns %d, which is no Fate", TypeOf[K]().Name(), fate))
	}
	w.relations.add(w, componentOf[Relation[K]](w), fate)
}

// Fate is what becomes of a source when the target of its [Relation] is despawned. It has happened by
// the time that [World.Despawn] returns. The relation's type K chooses one with a method:
//
//	func (Owner) WhenTargetDies() arche.Fate { return arche.DespawnSource }
type Fate uint8

const (
	// RemoveRelation takes the component off the source. It is the default.
	RemoveRelation Fate = iota
	// ClearTarget makes the target the zero Entity. The source stays in its table, which is quicker.
	ClearTarget
	// DespawnSource despawns the source too, and so on down a chain of any length.
	DespawnSource
)

type fateChooser interface{ WhenTargetDies() Fate }

// Sources returns the entities whose Relation[K] has the target, disabled ones included, in order of
// index. It is a copy, so the world may be changed while looping over it. Systems use [LookupSources].
func Sources[K any](w *World, target Entity) []Entity {
	c := w.store.Types.Find(TypeOf[Relation[K]]().raw)
	if c == nil {
		return nil
	}
	return slices.Clone(w.relations.of(c).sourcesOf(target))
}

// SourceFinder is a handle for finding the sources of a Relation[K].
type SourceFinder[K any] struct{ index *reverseIndex }

// LookupSources lets the query's job find the sources of any entity.
func LookupSources[K any](terms Terms) SourceFinder[K] {
	c := Lookup[Relation[K]](terms).component
	return SourceFinder[K]{terms.query().world.relations.of(c)}
}

// Get is [Sources] without the copy. The slice must not be changed, and is good until the next
// structural change.
func (f SourceFinder[K]) Get(target Entity) []Entity { return f.index.sourcesOf(target) }

// refuseWrite is for what can be changed only by adding it again.
func (w *World) refuseWrite(c *storage.Component) {
	if len(w.relations.kinds) > 0 && w.relations.of(c) != nil {
		panic(fmt.Sprintf("arche: %s can't be written in place; add it again with the new target", c.Name))
	}
}

// relations keeps the reverse indexes in step with the components, and applies the fates.
type relations struct {
	world *World
	kinds []*reverseIndex // by name, since a loaded game may meet them in another order
	// orphans is a queue, and not recursion, so that a chain of a million links can die.
	orphans  []orphan
	settling bool
}

// An orphan is a source whose target has died.
type orphan struct {
	source Entity
	kind   *reverseIndex
}

func (r *relations) add(w *World, c *storage.Component, fate Fate) {
	at := slices.IndexFunc(r.kinds, func(k *reverseIndex) bool { return k.component.Name > c.Name })
	if at < 0 {
		at = len(r.kinds)
	}
	r.world, r.kinds = w, slices.Insert(r.kinds, at, &reverseIndex{store: &w.store, component: c, fate: fate})
	w.store.WatchAdds(c)
	w.store.WatchEnds(nil)
}

func (r *relations) of(c *storage.Component) *reverseIndex {
	for _, k := range r.kinds {
		if k.component == c {
			return k
		}
	}
	return nil
}

// update notes e's targets as they are now.
func (r *relations) update(e Entity) {
	for _, k := range r.kinds {
		if !k.update(e) {
			r.orphans = append(r.orphans, orphan{e, k})
		}
	}
}

// afterDespawn unlinks an entity that has just been despawned, and applies its sources' fates.
func (r *relations) afterDespawn(e Entity) {
	for _, k := range r.kinds {
		k.unlink(e)
		for _, source := range k.dropTarget(e) {
			r.orphans = append(r.orphans, orphan{source, k})
		}
	}
	r.settle()
}

func (r *relations) settle() {
	if len(r.orphans) > 0 && !r.settling {
		r.applyFates()
	}
}

func (r *relations) applyFates() {
	w := r.world
	r.settling = true
	defer func() { r.settling, r.orphans = false, r.orphans[:0] }()
	for i := 0; i < len(r.orphans); i++ { //nolint:intrange // the queue grows as fates are applied
		e, k := r.orphans[i].source, r.orphans[i].kind
		switch target := k.targetOf(e); {
		case target.IsZero() || w.Alive(target): // an observer has already cleared or replaced the target
		case k.fate == DespawnSource:
			w.Despawn(e)
		case k.fate == ClearTarget:
			k.clearTarget(e)
		default:
			w.Remove(e, Type{k.component.Type})
		}
	}
}
