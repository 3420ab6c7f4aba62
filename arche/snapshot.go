package arche

import (
	"fmt"

	"example.com/throng/arche/internal/savefile"
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/buffer"
)

// Snapshot holds everything that affects a world's future. The zero value is ready for use, and
// reusing one reuses its memory.
type Snapshot struct {
	world        *World
	core         core
	instant      Instant
	appliedFrame int64 // see frameTracker
	image        storage.Image
	events       []storage.Values // by the world's queues
	systems      []systemState    // in order of registration
}

type systemState struct {
	disabled bool
	ran      savefile.History
	unread   []int // by cursor
}

// Tick returns the tick after which the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.core.Tick }

// Snapshot copies the world's state into s, between ticks. Strings and slices are copied. A type
// that holds any other pointer is refused by name, unless it has AppendBinary and UnmarshalBinary
// methods to be copied through, or the [External] trait.
func (w *World) Snapshot(s *Snapshot) error {
	w.mustBeBetweenTicks("Snapshot")
	if err := w.types.refusal(func(c *storage.Component) bool { return c.External }); err != nil {
		return err
	}
	s.prepare(w)
	s.core, s.instant, s.appliedFrame = w.core, w.timeline.mark(), w.frames.noteSnapshot()
	w.store.Capture(&s.image)
	for i, q := range w.queues {
		events := unread(q)
		s.events[i].Set(q.head().component, events.First, events.Len)
	}
	for i, sys := range w.schedule.graph.systems {
		state := &s.systems[i]
		state.disabled, state.ran, state.unread = sys.Disabled, sys.scope.ran, state.unread[:0]
		for _, c := range sys.scope.cursors {
			state.unread = append(state.unread, c.queue.len()-c.at)
		}
	}
	return nil
}

// prepare makes room for every queue and system that w has now.
func (s *Snapshot) prepare(w *World) {
	if s.world != w {
		*s = Snapshot{world: w}
	}
	s.events = buffer.Resized(s.events, len(w.queues))
	s.systems = buffer.Resized(s.systems, len(w.schedule.graph.systems))
}

// Restore rewinds the world to a snapshot that it took, between ticks. It calls no observers.
// Entities spawned since then must be forgotten, because their ids will be dealt again.
//
// If steps bring the world back to where the last frame showed it before the next one runs, that is a
// rollback. What frames wrote to presentation is then put back, and they get no event twice.
func (w *World) Restore(s *Snapshot) {
	w.mustBeBetweenTicks("Restore")
	if s.world != w {
		panic("arche: the snapshot is empty or from another world; use Save and Load to move state between worlds")
	}
	w.schedule.restores++
	w.frames.beforeRestore(s)
	w.core, w.timeline.now = s.core, s.instant
	w.restoreStore(&s.image)
	for _, kind := range w.relations.kinds {
		kind.rebuild()
	}
	s.events = buffer.Resized(s.events, len(w.queues))
	for i, q := range w.queues {
		q.replace(s.events[i])
	}
	for i, sys := range w.schedule.graph.systems {
		state := systemState{disabled: sys.Disabled}
		if i < len(s.systems) {
			state = s.systems[i]
		}
		sys.restore(state)
	}
	for _, sys := range w.schedule.inOrder() {
		for _, drop := range sys.scope.onRestore {
			drop()
		}
	}
}

func (s *system) restore(state systemState) {
	if s.Phase == Output {
		// Frames are not rewound: to them, everything has changed and no event is waiting.
		state.ran, state.unread = savefile.History{}, nil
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

// refusal names a type in use that cannot be copied, passing over those that are exempt.
func (k *knownTypes) refusal(exempt func(*storage.Component) bool) error {
	for _, c := range k.world.store.Types.ByName {
		if c.Refusal == nil || exempt(c) {
			continue
		}
		if q := k.of(c).queue; c.InUse() || !c.Resource.IsNil() || q != nil && unread(q).Len > 0 {
			return fmt.Errorf("arche: %w; give it AppendBinary and UnmarshalBinary methods of its own, or the External trait", c.Refusal)
		}
	}
	return nil
}
