package arche

import (
	"slices"
	"unsafe"
)

// Commands is a handle for structural changes that wait until the system has finished. They are
// then played back in chunk order, before the next system starts. A command for an entity that is
// no longer alive does nothing.
type Commands struct{ sink *commandBuffer }

// Defer lets a system's jobs spawn, despawn, add and remove.
func Defer(s *Scope) Commands {
	if s.perFrame() {
		s.refuse("it runs per frame but makes structural changes; make them in a tick")
	}
	if s.commands == nil {
		s.commands = &commandBuffer{world: s.world, lanes: newLanes[command](s), arguments: make([]arguments, s.world.Workers())}
	}
	return Commands{s.commands}
}

// Spawn defers [World.Spawn]. The entity gets its id at playback.
func (cs Commands) Spawn(c *Chunk, values ...Value) { cs.withValues(c, opSpawn, Entity{}, values) }

// Clone defers [World.Clone].
func (cs Commands) Clone(c *Chunk, prefab Entity, values ...Value) {
	cs.withValues(c, opClone, prefab, values)
}

// Add defers [World.Add].
func (cs Commands) Add(c *Chunk, e Entity, values ...Value) { cs.withValues(c, opAdd, e, values) }

// Remove defers [World.Remove].
func (cs Commands) Remove(c *Chunk, e Entity, types ...Type) {
	args := &cs.sink.arguments[c.worker]
	args.types = append(args.types, types...)
	cs.sink.lanes.add(c, command{op: opRemove, entity: e, types: args.types[len(args.types)-len(types):]})
}

// Despawn defers [World.Despawn].
func (cs Commands) Despawn(c *Chunk, e Entity) {
	cs.sink.lanes.add(c, command{op: opDespawn, entity: e})
}

// Do defers any other change. A function that captures variables allocates, so where that matters,
// make it once in Setup and let e say what it works on.
func (cs Commands) Do(c *Chunk, e Entity, change func(w *World, e Entity)) {
	cs.sink.lanes.add(c, command{op: opDo, entity: e, do: change})
}

func (cs Commands) withValues(c *Chunk, op op, e Entity, values []Value) {
	cs.sink.lanes.add(c, command{op: op, entity: e, values: cs.sink.arguments[c.worker].keep(borrowed(values))})
}

type op uint8

const (
	opSpawn op = iota
	opClone
	opAdd
	opRemove
	opDespawn
	opDo
)

type command struct {
	op     op
	entity Entity
	values []Value
	types  []Type
	do     func(*World, Entity)
}

type commandBuffer struct {
	world     *World
	lanes     lanes[command]
	arguments []arguments // by worker
	ready     []command
}

func (b *commandBuffer) playBack() {
	b.ready = b.lanes.drainTo(b.ready[:0])
	if len(b.ready) == 0 {
		return
	}
	w := b.world
	for i := range b.ready {
		switch cmd := &b.ready[i]; cmd.op {
		case opSpawn:
			w.Spawn(cmd.values...)
		case opClone:
			w.Clone(cmd.entity, cmd.values...)
		case opAdd:
			w.Add(cmd.entity, cmd.values...)
		case opRemove:
			w.Remove(cmd.entity, cmd.types...)
		case opDespawn:
			w.Despawn(cmd.entity)
		case opDo:
			if cmd.entity.IsZero() || w.Alive(cmd.entity) {
				cmd.do(w, cmd.entity)
			}
		}
	}
	clear(b.ready)
	for i := range b.arguments {
		b.arguments[i].reset()
	}
}

// arguments holds one worker's copies of what its commands carry. When a slice here grows, earlier
// commands still point into the old array, which keeps their values.
type arguments struct {
	values  []Value
	types   []Type
	stashes []keyedStash
	_       [64]byte
}

type keyedStash struct {
	key uintptr
	stash
}

type stash interface {
	keep(value unsafe.Pointer) unsafe.Pointer
	reset()
}

type stashOf[T any] struct{ values []T }

func (s *stashOf[T]) keep(value unsafe.Pointer) unsafe.Pointer {
	s.values = append(s.values, *(*T)(value))
	return unsafe.Pointer(&s.values[len(s.values)-1])
}

func (s *stashOf[T]) reset() {
	clear(s.values)
	s.values = s.values[:0]
}

func (a *arguments) keep(values []Value) []Value {
	for _, v := range values {
		i := slices.IndexFunc(a.stashes, func(s keyedStash) bool { return s.key == keyOf(v.kind) })
		if i < 0 {
			i, a.stashes = len(a.stashes), append(a.stashes, keyedStash{keyOf(v.kind), v.kind.newStash()})
		}
		a.values = append(a.values, Value{v.kind, a.stashes[i].keep(v.data)})
	}
	return a.values[len(a.values)-len(values):]
}

func (a *arguments) reset() {
	clear(a.values)
	a.values, a.types = a.values[:0], a.types[:0]
	for _, s := range a.stashes {
		s.reset()
	}
}
