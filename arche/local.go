package arche

import (
	"fmt"
	"slices"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// Local is a resource that holds a T for some of the entities, such as the player's selection. It is
// kept outside the tables, so it changes no hash and no order of rows, and restores and loads leave it
// alone. Only Output systems, and code between ticks, may use it.
//
// A despawned entity has no value, but gets its own back if a rollback revives it.
type Local[T any] struct {
	world   *World
	first   []int32 // by entity index: the latest entry with that index, plus one
	entries []localEntry[T]
	swept   int // entries that the last sweep left
}

type localEntry[T any] struct {
	entity  Entity
	next    int32 // an earlier entry with the same index, plus one
	removed bool
	dead    bool  // the last sweep found the entity dead
	since   int64 // the step at which a sweep first found it dead
	value   T
}

// Traits implements [Traited].
func (*Local[T]) Traits() Traits { return External }

// Install implements [Installer].
func (*Local[T]) Install(w *World) { Resource[Local[T]](w).world = w }

func (*Local[T]) local() {}

// refuseLocal keeps tick systems from a Local.
func refuseLocal[T any](s *Scope, c *storage.Component) {
	if _, local := any((*T)(nil)).(interface{ local() }); local && s.inTicks() {
		s.refuse("it runs in ticks but asks for %s, which other machines lack; move it to the Output phase, and tell the ticks by a command", c.Name)
	}
}

func (l *Local[T]) mustBeOutsideTicks() {
	if l.world == nil {
		panic("arche: this Local belongs to no world; ask for it with Resource, ReadResource or WriteResource")
	}
	if l.world.schedule.running && l.world.timeline.now.InStep {
		panic(fmt.Sprintf("arche: a tick uses Local[%s], which other machines lack; use it in the Output phase", TypeOf[T]().Name()))
	}
}

func (l *Local[T]) find(e Entity) *localEntry[T] {
	l.mustBeOutsideTicks()
	if int(e.index) >= len(l.first) {
		return nil
	}
	for at := l.first[e.index]; at > 0; at = l.entries[at-1].next {
		if l.entries[at-1].entity == e {
			return &l.entries[at-1]
		}
	}
	return nil
}

// Get returns e's value, or nil if it has none or is not alive. The pointer is good until the next Set.
func (l *Local[T]) Get(e Entity) *T {
	if entry := l.find(e); entry != nil && !entry.removed && l.world.Alive(e) {
		return &entry.value
	}
	return nil
}

// Set gives e a value. It does nothing if e is not alive.
func (l *Local[T]) Set(e Entity, value T) {
	const minSweepEntries = 64 // fewer take too little memory to be worth a sweep
	entry := l.find(e)
	switch {
	case !l.world.Alive(e):
	case entry != nil:
		entry.removed, entry.dead, entry.value = false, false, value
	default:
		if len(l.entries) >= 2*l.swept+minSweepEntries {
			l.sweep()
		}
		l.entries = append(l.entries, localEntry[T]{entity: e, value: value})
		l.link(len(l.entries) - 1)
	}
}

// Remove takes e's value away, if it has one.
func (l *Local[T]) Remove(e Entity) {
	if entry := l.find(e); entry != nil {
		*entry = localEntry[T]{entity: e, next: entry.next, removed: true}
	}
}

// Clear removes every value.
func (l *Local[T]) Clear() {
	l.mustBeOutsideTicks()
	l.unlinkAll()
	clear(l.entries)
	l.entries, l.swept = l.entries[:0], 0
}

// All yields the living entities that have a value. The loop may remove values, but not set new ones.
func (l *Local[T]) All(yield func(Entity, *T) bool) {
	l.mustBeOutsideTicks()
	for i := 0; i < len(l.entries); i++ { //nolint:intrange // the loop's body may call Clear
		if entry := &l.entries[i]; !entry.removed && l.world.Alive(entry.entity) && !yield(entry.entity, &entry.value) {
			return
		}
	}
}

func (l *Local[T]) link(i int) {
	index := l.entries[i].entity.index
	l.first = buffer.Resized(l.first, max(len(l.first), int(index)+1))
	l.entries[i].next, l.first[index] = l.first[index], int32(i+1)
}

func (l *Local[T]) unlinkAll() {
	for i := range l.entries {
		l.first[l.entries[i].entity.index] = 0
	}
}

// sweep drops the values that were removed, and those of entities that no rollback will revive.
func (l *Local[T]) sweep() {
	now := l.world.timeline.now.Step
	l.unlinkAll()
	for i := range l.entries {
		entry := &l.entries[i]
		if !entry.dead {
			entry.since = now
		}
		entry.dead = !l.world.Alive(entry.entity)
	}
	l.entries = slices.DeleteFunc(l.entries, func(entry localEntry[T]) bool {
		return entry.removed || entry.dead && beyondRollback(entry.since, now)
	})
	for i := range l.entries {
		l.link(i)
	}
	l.swept = len(l.entries)
}

// KeepResource has this world's restores and loads leave the resource T as it is. T must be
// presentation. Use it for gpu.View, so that a player who joins a match does not get the host's view.
func KeepResource[T any](w *World) {
	w.mustBeBetweenTicks("KeepResource")
	c := w.types.declare(raw.TypeOf[T]())
	if !c.Presentation {
		panic(fmt.Sprintf("arche: KeepResource takes only presentation, and %s is simulation; keep options in a type with the External trait", c.Name))
	}
	resourceOf[T](c)
	if !c.External && !slices.ContainsFunc(w.kept, func(k keptResource) bool { return k.component == c }) {
		w.kept = append(w.kept, keptResource{component: c})
	}
}

type keptResource struct {
	component *storage.Component
	saved     storage.Values
}

// restoreStore restores the store, but preserves the resources given to KeepResource.
func (w *World) restoreStore(image *storage.Image) {
	for i := range w.kept {
		k := &w.kept[i]
		k.saved.Set(k.component, k.component.Resource, 1)
	}
	w.store.Restore(image)
	for _, k := range w.kept {
		k.component.SetResource(k.saved.First)
	}
}

// SetSkipped switches a system, or every system of a set, off or on again in this world alone. Unlike
// [World.SetEnabled] it changes no hash, is in no save, and outlasts restores and loads. So it refuses a
// system that could change the simulation, and then changes nothing.
func (w *World) SetSkipped(name string, skipped bool) error {
	if err := w.schedule.checkSwitch(name); err != nil {
		return err
	}
	members := w.schedule.graph.members[name]
	for _, s := range members {
		if what := s.scope.simulates(); what != "" {
			return fmt.Errorf("arche: system %q can't be skipped on one machine, since it %s; use SetEnabled on all of them", s.Name, what)
		}
	}
	for _, s := range members {
		s.skipped = skipped
	}
	return nil
}

// simulates says how the system could change the simulation, or returns "".
func (s *Scope) simulates() string {
	if s.exclusive || s.commands != nil {
		return "may make structural changes"
	}
	for _, c := range s.world.store.Types.ByName {
		for as := range roles {
			if !c.Presentation && s.writes.Has(as.of(c)) {
				return "writes " + c.Name
			}
		}
	}
	return ""
}
