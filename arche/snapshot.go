package arche

import (
	"slices"

	"example.com/throng/internal/buffer"
)

// Snapshot holds everything that affects a world's future. The zero value is ready for use, and
// reusing one reuses its memory.
type Snapshot struct {
	world   *World
	core    core
	clock   stamp
	roster  roster
	tables  []tableState  // by id
	backups []backup      // by component id
	systems []systemState // in order of registration
}

type tableState struct {
	entities []Entity
	moved    []stamp
	reshaped stamp
}

type systemState struct {
	disabled bool
	ran      history
	unread   []int // by cursor
}

// Tick returns the tick after which the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.core.Tick }

// Snapshot copies the world's state into s, between ticks. Strings and slices are copied. A type
// that holds any other pointer is refused by name, unless it has AppendBinary and UnmarshalBinary
// methods to be copied through, or the [External] trait.
func (w *World) Snapshot(s *Snapshot) error {
	w.mustBeBetweenTicks("Snapshot")
	if err := w.refusal(External); err != nil {
		return err
	}
	s.prepare(w)
	s.core, s.clock = w.core, w.clock
	s.roster.copyFrom(&w.roster)
	for id, t := range w.tables {
		state := &s.tables[id]
		state.entities = append(state.entities[:0], t.entities...)
		state.moved, state.reshaped = append(state.moved[:0], t.moved[:chunksIn(len(t.entities))]...), t.reshaped
		if len(t.entities) > 0 {
			for _, p := range t.parts {
				s.backups[p.id].saveColumn(t)
			}
		}
	}
	for _, b := range s.backups {
		b.saveRest()
	}
	for _, sys := range w.schedule.systems {
		state := &s.systems[sys.serial]
		state.disabled, state.ran, state.unread = sys.Disabled, sys.scope.ran, state.unread[:0]
		for _, c := range sys.scope.cursors {
			state.unread = append(state.unread, c.queue.len()-c.at)
		}
	}
	return nil
}

// prepare makes room for every table, type and system that w has now.
func (s *Snapshot) prepare(w *World) {
	if s.world != w {
		*s = Snapshot{world: w}
	}
	s.tables = buffer.Resized(s.tables, len(w.tables))
	s.systems = buffer.Resized(s.systems, len(w.schedule.systems))
	s.coverTypes()
}

func (s *Snapshot) coverTypes() {
	for _, c := range s.world.types.byID[len(s.backups):] {
		s.backups = append(s.backups, c.store.newBackup())
	}
}

// Restore rewinds the world to a snapshot that it took, between ticks. It calls no observers.
// Entities spawned since then must be forgotten, because their ids will be dealt again.
func (w *World) Restore(s *Snapshot) {
	w.mustBeBetweenTicks("Restore")
	if s.world != w {
		panic("arche: the snapshot is empty or from another world; use Save and Load to move state between worlds")
	}
	s.coverTypes()
	w.core, w.clock = s.core, max(w.clock, s.clock)+1
	w.copyFrom(&s.roster)
	for id, t := range w.tables {
		if id < len(s.tables) {
			s.restoreTable(t, &s.tables[id])
		} else {
			t.truncate(0, 0)
		}
	}
	for _, b := range s.backups {
		b.restoreRest()
	}
	for _, sys := range w.schedule.systems {
		state := systemState{disabled: sys.Disabled}
		if sys.serial < len(s.systems) {
			state = s.systems[sys.serial]
		}
		sys.restore(state)
	}
	for _, sys := range w.schedule.systems {
		for _, drop := range sys.scope.onRestore {
			drop()
		}
	}
}

func (s *Snapshot) restoreTable(t *table, state *tableState) {
	rows := len(state.entities)
	t.truncate(rows, 0)
	t.reserve(rows - len(t.entities))
	t.entities = append(t.entities[:0], state.entities...)
	copy(t.moved, state.moved)
	t.reshaped = state.reshaped
	if rows > 0 {
		for _, p := range t.parts {
			s.backups[p.id].restoreColumn(t)
		}
	}
}

func (s *system) restore(state systemState) {
	if s.Phase == Output {
		// Frames are not rewound: to them, everything has changed and no event is waiting.
		state.ran, state.unread = history{}, nil
	}
	s.Disabled, s.scope.ran = state.disabled, state.ran
	for i, c := range s.scope.cursors {
		c.at = c.queue.len()
		if i < len(state.unread) {
			c.at -= state.unread[i]
		}
		c.end = c.at
	}
}

// cursorOf returns the place of the system's cursor on q among its cursors, or -1.
func (s *system) cursorOf(q anyQueue) int {
	return slices.IndexFunc(s.scope.cursors, func(c *cursor) bool { return c.queue == q })
}
