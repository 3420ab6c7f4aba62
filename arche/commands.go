package arche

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
		s.commands = newCommandBuffer(s.world)
		s.buffers = append(s.buffers, s.commands)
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
	kept := cs.sink.types.take(c.worker, len(types))
	copy(kept, types)
	cs.sink.lanes.add(c, command{op: opRemove, entity: e, types: kept})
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
	cs.sink.lanes.add(c, command{op: op, entity: e, values: cs.sink.keep(c.worker, values)})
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

func (cmd *command) play(w *World) {
	switch cmd.op {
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
