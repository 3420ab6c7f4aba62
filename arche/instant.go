package arche

import "slices"

// An Instant is a place in a world's history. It lets a per-frame system tell a step that a rollback
// runs again from a new one. It is neither hashed nor saved, so a tick must not depend on it.
type Instant struct {
	// Step counts the steps that lead here, idle ones and a running one too. A restore rewinds it,
	// and a load makes it 0.
	Step int64
	// Run tells the runs of that step apart: each call of [World.Step] gets a higher number than any
	// before it. A restore brings back the snapshot's.
	Run int64

	InStep, InFrame bool // what is running, if anything
}

type timeline struct {
	now        Instant
	rewindable bool // a snapshot has been taken
}

// Now returns where the world stands.
func (s *Scope) Now() Instant {
	now := s.world.timeline.now
	now.InFrame = s.world.schedule.running && !now.InStep
	return now
}

// Now is [Scope.Now] between ticks.
func (w *World) Now() Instant { return w.timeline.now }

// AroundSteps has a per-frame system's note called before and after every step, once the world has
// taken a snapshot. It may loop over the system's queries, to mark presentation with [Scope.Now] in a
// way that a rerun repeats. Now is InStep in the call that follows the step.
func (s *Scope) AroundSteps(note func()) {
	if !s.perFrame() {
		s.refuse("it runs in ticks but asks to be called around them; that is for the Output phase")
	}
	s.aroundSteps = append(s.aroundSteps, note)
}

// Overhear passes events of type T to a per-frame system at the moment when they are delivered, with
// no job running. Unlike a [Listener], it can ask [Scope.Now] when each was sent, and loses none to a
// restore. The slice must not be changed or kept. A disabled system overhears nothing.
func Overhear[T any](s *Scope, hear func(events []T)) {
	if !s.perFrame() {
		s.refuse("it runs in ticks but overhears %s; use Listen", TypeOf[T]().Name())
	}
	l := Listen[T](s)
	l.queue.overhearers = append(l.queue.overhearers, overhearer[T]{l.cursor, hear})
}

type overhearer[T any] struct {
	cursor *cursor // which is not among the queue's if AddSystems refused the system
	hear   func(events []T)
}

func (q *queue[T]) deliver(events []T) {
	q.events = append(q.events, events...)
	q.forFrames.record(events)
	for _, o := range q.overhearers {
		if s := o.cursor.scope.system; !s.Disabled && !s.skipped && slices.Contains(q.cursors, o.cursor) {
			o.hear(q.events[len(q.events)-len(events):]) // not events, which would then escape from the sender's stack
		}
	}
}

func (w *World) beginStep() {
	w.types.declarePrefabs()
	w.frames.beginStep()
	w.noteStep()
	w.schedule.steps++
	w.timeline.now = Instant{Step: w.timeline.now.Step + 1, Run: w.schedule.steps, InStep: true}
}

func (w *World) endStep() {
	w.noteStep()
	w.timeline.now.InStep = false
	w.frames.catchUp()
}

func (w *World) noteStep() {
	if !w.timeline.rewindable {
		return
	}
	for _, s := range w.schedule.inOrder() {
		for _, note := range s.scope.aroundSteps {
			s.scope.start(0, 0, 0)
			note()
			w.store.Clock++
		}
	}
}

// mark returns the instant for a snapshot to keep.
func (t *timeline) mark() Instant {
	t.rewindable = true
	return t.now
}
