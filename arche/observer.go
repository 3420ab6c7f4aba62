package arche

import (
	"slices"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// An Observer hears of a change to an entity, on the goroutine that made the change or played it
// back, never on a worker. It may change the world. Observers are called in order of component
// name and then of registration. A restore or a load calls none.
//
// A batch operation that meets an observer goes one entity at a time.
type Observer func(w *World, e Entity)

// OnAdd calls observe just after an entity gains a T, or a new value of a shared T.
func OnAdd[T any](w *World, observe Observer) {
	c := w.types.declare(raw.TypeOf[T]())
	w.observers.add(&w.types.of(c).onAdd, observe)
	w.store.WatchAdds(c)
}

// OnRemove calls observe just before an entity loses its T, by removal or by despawning.
func OnRemove[T any](w *World, observe Observer) {
	c := w.types.declare(raw.TypeOf[T]())
	w.observers.add(&w.types.of(c).onRemove, observe)
	w.store.WatchEnds(c)
}

// OnDespawn calls observe just before any entity is despawned, ahead of its [OnRemove] observers.
func OnDespawn(w *World, observe Observer) {
	w.observers.add(&w.observers.onDespawn, observe)
	w.store.WatchEnds(nil)
}

type observers struct {
	world     *World
	onDespawn []Observer
	// announced holds the removals under way, so that an observer that repeats one is not told again.
	announced []removal
}

// removal is an entity losing a component or, if that is nil, being despawned.
type removal struct {
	entity    Entity
	component *storage.Component
}

func (o *observers) add(list *[]Observer, observe Observer) {
	if o.world.inJobs {
		panic("arche: an observer is added inside a job; add it before the tick")
	}
	*list = append(*list, observe)
}

// notify calls the observers for as long as e has the component, since any of them may remove it.
func (o *observers) notify(list []Observer, e Entity, c *storage.Component) {
	for _, observe := range list {
		if t := o.world.store.TableAt(e.stored()); t.ID != storage.Nowhere && (c == nil || t.Owns(c)) {
			observe(o.world, e)
		}
	}
}

// announceAdds calls the OnAdd observers of the components that dst has and src lacks. It also runs
// when the two are the same, since the Add may have changed a relation's target.
func (o *observers) announceAdds(e Entity, src, dst *storage.Table) {
	relations := &o.world.relations
	if o.world.Alive(e) { // an observer of its batch may have despawned it
		relations.update(e)
	}
	for i := 0; i < len(dst.Parts) && src != dst; i++ {
		p := dst.Parts[i]
		if list := o.world.types.of(p.Component).onAdd; len(list) > 0 && !slices.Contains(src.Parts, p) {
			o.notify(list, e, p.Component)
		}
	}
	relations.settle()
}

func (o *observers) announceRemoves(e Entity, src, dst *storage.Table) {
	defer o.endRemovals(len(o.announced))
	for _, p := range src.Parts {
		if list := o.world.types.of(p.Component).onRemove; len(list) > 0 && !dst.Owns(p.Component) && o.beginRemoval(e, p.Component) {
			o.notify(list, e, p.Component)
		}
	}
}

// announceDespawn returns where the observers left e. That is nowhere if it is already being
// despawned further up the stack.
func (o *observers) announceDespawn(e Entity) storage.Slot {
	defer o.endRemovals(len(o.announced))
	if !o.beginRemoval(e, nil) {
		return storage.Slot{}
	}
	store := &o.world.store
	o.notify(o.onDespawn, e, nil)
	o.announceRemoves(e, store.TableAt(e.stored()), store.Root)
	return store.Find(e.stored())
}

// beginRemoval notes that a removal is under way. It returns false if it already was.
func (o *observers) beginRemoval(e Entity, c *storage.Component) bool {
	if slices.Contains(o.announced, removal{e, c}) {
		return false
	}
	o.announced = append(o.announced, removal{e, c})
	return true
}

func (o *observers) endRemovals(keep int) { o.announced = o.announced[:keep] }
