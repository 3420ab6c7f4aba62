package arche

import "slices"

// An Instant is a place in a world's history. Few games need it: it lets an Output system, such as the
// one that plays sounds, tell a new step from one that a rollback runs again. It is neither hashed nor
// saved, so a tick must not depend on it.
type Instant struct {
	// Step counts the steps that lead here, idle ones and a running one too. A restore rewinds it,
	// and a load makes it 0.
	Step int64
	// Run numbers the call of [World.Step] that ran that step, so it is higher when a rollback runs the
	// same step again. A restore brings back the snapshot's.
	Run int64

	InStep, InFrame bool // whether a step or a frame is running
}

type timeline struct {
	now        Instant
	rewindable bool // a snapshot has been taken
}

// Now returns the world's place in its history, for a running system.
func (s *Scope) Now() Instant {
	now := s.world.timeline.now
	now.InFrame = s.world.schedule.running && !now.InStep
	return now
}

// Now returns the world's place in its history, between ticks. A system uses [Scope.Now].
func (w *World) Now() Instant { return w.timeline.now }

// AroundSteps lets an Output system see each step, even those that no frame shows. Once the world has
// taken a snapshot, note is called before and after every step; after it, [Scope.Now] has InStep set.
// note may loop over the system's queries, as to record on which step a sound began.
func (s *Scope) AroundSteps(note func()) {
	if !s.perFrame() {
		s.refuse("it runs in ticks but asks to be called around them; that is for the Output phase")
	}
	s.aroundSteps = append(s.aroundSteps, note)
}

// OnDelivery passes events of type T to an Output system as soon as they are delivered, in the middle
// of a step and with no job running. Unlike a [Listener], hear can ask [Scope.Now] which step sent them,
// and misses none because of a restore. It must not change or keep the slice, and is not called while
// the system is disabled.
func OnDelivery[T any](s *Scope, hear func(events []T)) {
	if !s.perFrame() {
		s.refuse("it runs in ticks but asks for OnDelivery of %s; use Listen", TypeOf[T]().Name())
	}
	l := Listen[T](s)
	l.queue.hooks = append(l.queue.hooks, deliveryHook[T]{l.cursor, hear})
}

type deliveryHook[T any] struct {
	cursor *cursor // which is not among the queue's if AddSystems refused the system
	hear   func(events []T)
}

func (q *queue[T]) deliver(events []T) {
	q.events = append(q.events, events...)
	q.forFrames.record(events)
	for _, o := range q.hooks {
		if s := o.cursor.scope.system; !s.Disabled && !s.skipped && slices.Contains(q.cursors, o.cursor) {
			o.hear(q.events[len(q.events)-len(events):]) // not events, which would then escape from the sender's stack
		}
	}
}

func (w *World) beginStep() {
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
