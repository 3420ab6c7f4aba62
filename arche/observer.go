package arche

import "slices"

// An Observer hears of a change to an entity, on the goroutine that made the change or played it
// back, never on a worker. It may change the world. Observers are called in order of component
// name and then of registration. A restore or a load calls none.
//
// A batch operation that meets an observer goes one entity at a time.
type Observer func(w *World, e Entity)

// OnAdd calls observe just after an entity gains a T, or a new value of a shared T.
func OnAdd[T any](w *World, observe Observer) {
	w.observe(&w.component(kindOf[T]{}).onAdd, observe)
}

// OnRemove calls observe just before an entity loses its T, by removal or by despawning.
func OnRemove[T any](w *World, observe Observer) {
	w.observe(&w.component(kindOf[T]{}).onRemove, observe)
}

// OnDespawn calls observe just before any entity is despawned, ahead of its [OnRemove] observers.
func OnDespawn(w *World, observe Observer) { w.observe(&w.observers.onDespawn, observe) }

type observers struct {
	onDespawn []Observer
	// announced holds the removals under way, so that an observer that repeats one is not told again.
	announced []removal
}

// removal is an entity losing a component or, if that is nil, being despawned.
type removal struct {
	entity    Entity
	component *component
}

func (w *World) observe(list *[]Observer, observe Observer) {
	if w.inJobs {
		panic("arche: an observer is added inside a job; add it before the tick")
	}
	*list = append(*list, observe)
	for _, t := range w.ordered {
		w.noteObservers(t)
	}
}

func (w *World) noteObservers(t *table) {
	t.watchEnds = len(w.observers.onDespawn) > 0
	for _, p := range t.parts {
		t.watchAdds = t.watchAdds || len(p.onAdd) > 0
		t.watchEnds = t.watchEnds || len(p.onRemove) > 0
	}
}

// tell calls the observers for as long as e has the component, since any of them may remove it.
func (w *World) tell(list []Observer, e Entity, c *component) {
	for _, observe := range list {
		if at := w.find(e); at.table != nowhere && (c == nil || w.tables[at.table].has(c)) {
			observe(w, e)
		}
	}
}

func (w *World) announceAdds(e Entity, src, dst *table) {
	for _, p := range dst.parts {
		if len(p.onAdd) > 0 && !slices.Contains(src.parts, p) {
			w.tell(p.onAdd, e, p.component)
		}
	}
}

func (w *World) announceRemoves(e Entity, src, dst *table) {
	defer w.observers.forget(len(w.observers.announced))
	for _, p := range src.parts {
		if len(p.onRemove) > 0 && !dst.has(p.component) && w.observers.first(e, p.component) {
			w.tell(p.onRemove, e, p.component)
		}
	}
}

// announceDespawn returns where the observers left e. That is nowhere if it is already being
// despawned further up the stack.
func (w *World) announceDespawn(e Entity) (*table, uint32) {
	defer w.observers.forget(len(w.observers.announced))
	if !w.observers.first(e, nil) {
		return w.tables[nowhere], 0
	}
	w.tell(w.observers.onDespawn, e, nil)
	w.announceRemoves(e, w.tables[w.find(e).table], w.root)
	at := w.find(e)
	return w.tables[at.table], at.row
}

func (o *observers) first(e Entity, c *component) bool {
	if slices.Contains(o.announced, removal{e, c}) {
		return false
	}
	o.announced = append(o.announced, removal{e, c})
	return true
}

func (o *observers) forget(keep int) { o.announced = o.announced[:keep] }
