package arche

import (
	"slices"

	"github.com/zeebo/xxh3"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// frameQueue is a second copy of an event queue, which restores leave alone. The frame after a
// rollback reads it in place of the real queue, and so gets each event exactly once: those from before
// the rollback that no frame has read, and those that only the rerun sent.
type frameQueue[T any] struct {
	world   *World
	queue   *queue[T]
	events  []T
	origins []eventOrigin // by event

	shown   []shownEvent       // what frames have read, from steps that may yet be run again
	trimmed int                // len(shown) when its old entries were last dropped
	counts  map[shownEvent]int // during filter: how many repeats of each event are still to be dropped
	encoder schema.Encoder
	slack   buffer.Slack
}

type anyFrameQueue interface {
	// open starts the copy with what frames have yet to read, and close ends it.
	open()
	close()
	// filter runs before a frame, and drops the events that a rollback has undone or repeated.
	filter(rolledBack, rewound bool)
	// trim runs after a frame, and drops what every listener has read.
	trim()
}

// eventOrigin says when an event was sent, which decides whether a restore undoes it.
type eventOrigin struct {
	Instant
	restores        int64 // how many the world had had by then
	survivesRestore bool  // it was not sent by a tick, so no restore undoes it
}

// shownEvent identifies an event well enough to recognize it when a rerun sends it again.
type shownEvent struct {
	step   int64
	digest uint64
}

// survivesRollback reports whether the listener keeps its state through a rollback. One that drops it on every
// restore needs the rerun's events to build it again.
func (c *cursor) survivesRollback() bool { return c.scope.perFrame() && len(c.scope.onRestore) == 0 }

func (f *frameQueue[T]) wanted() bool {
	return f.world.frames.tracking && slices.ContainsFunc(f.queue.cursors, (*cursor).survivesRollback)
}

func (f *frameQueue[T]) record(events []T) {
	if !f.wanted() {
		return
	}
	w := f.world
	now := w.timeline.now
	f.add(events, eventOrigin{now, w.schedule.restores, !now.InStep && f.queue.component.Presentation})
}

func (f *frameQueue[T]) add(events []T, origin eventOrigin) {
	f.events = append(f.events, events...)
	for range events {
		f.origins = append(f.origins, origin)
	}
}

func (f *frameQueue[T]) open() {
	f.add(f.queue.events[len(f.queue.events)-f.maxUnread():], eventOrigin{survivesRestore: true})
	f.placeCursors()
}

func (f *frameQueue[T]) close() { *f = frameQueue[T]{world: f.world, queue: f.queue} }

func (f *frameQueue[T]) maxUnread() (most int) {
	for _, c := range f.queue.cursors {
		if c.survivesRollback() {
			most = max(most, len(f.queue.events)-c.at)
		}
	}
	return most
}

// placeCursors finds each listener's place in this queue. It counts back from the end, because both
// queues end with the same events.
func (f *frameQueue[T]) placeCursors() {
	for _, c := range f.queue.cursors {
		c.frameQueueAt, c.readsFrameQueue = max(0, len(f.events)-(len(f.queue.events)-c.at)), false
	}
}

func (f *frameQueue[T]) filter(rolledBack, rewound bool) {
	if rewound {
		f.shown = f.shown[:0]
	}
	if rolledBack {
		f.countShown()
		for _, c := range f.queue.cursors {
			c.readsFrameQueue = c.survivesRollback()
		}
	}
	kept := 0
	for i, origin := range f.origins {
		if f.isNew(&f.events[i], origin) || !rolledBack {
			f.events[kept], f.origins[kept] = f.events[i], origin
			kept++
		}
	}
	clear(f.events[kept:])
	clear(f.counts)
	f.events, f.origins = f.events[:kept], f.origins[:kept]
}

// countShown counts the events that the waiting ones could repeat.
func (f *frameQueue[T]) countShown() {
	earliest := f.world.timeline.now.Step + 1
	for _, origin := range f.origins {
		if origin.InStep {
			earliest = min(earliest, origin.Step)
		}
	}
	for _, event := range f.shown {
		if event.step < earliest {
			continue
		}
		if f.counts == nil {
			f.counts = map[shownEvent]int{}
		}
		f.counts[event]++
	}
}

// isNew reports whether an event belongs to the present and is new to frames, and notes it if so.
func (f *frameQueue[T]) isNew(event *T, origin eventOrigin) bool {
	if !origin.InStep {
		return origin.survivesRestore || origin.restores == f.world.schedule.restores
	}
	if !f.world.frames.isLive(origin.Run) {
		return false
	}
	key := shownEvent{origin.Step, f.digest(event)}
	if f.counts[key] > 0 {
		f.counts[key]--
		return false
	}
	f.shown = append(f.shown, key)
	return true
}

// digest hashes an event. Events that hold pointers cannot be hashed and all get 0, so a rerun's are
// matched with the old run's by count alone.
func (f *frameQueue[T]) digest(event *T) uint64 {
	c := f.queue.component
	if c.Refusal != nil {
		return 0
	}
	e := f.world.store.Names.Encoder(&f.encoder, schema.Dense)
	e.Rows(c.Schema, raw.To(event), 1)
	return xxh3.Hash(e.Bytes)
}

func (f *frameQueue[T]) trim() {
	used, read := len(f.events), max(0, len(f.events)-f.maxUnread())
	f.events, f.origins = slices.Delete(f.events, 0, read), slices.Delete(f.origins, 0, read)
	f.placeCursors()
	if len(f.shown) > f.trimmed+f.trimmed/2 || used == 0 {
		f.shown = withinRollback(f.shown, f.world.timeline.now.Step)
		f.trimmed = len(f.shown)
	}
	if f.slack.Excessive(used+len(f.shown), max(cap(f.events), cap(f.shown))) {
		f.events = buffer.Fitted(f.events)
		f.origins = buffer.Fitted(f.origins)
		f.shown = buffer.Fitted(f.shown)
		f.counts = nil
	}
}

// withinRollback drops the events of steps that can no longer be run again.
func withinRollback(shown []shownEvent, now int64) []shownEvent {
	first := slices.IndexFunc(shown, func(event shownEvent) bool { return !beyondRollback(event.step, now) })
	if first < 0 {
		first = len(shown)
	}
	return slices.Delete(shown, 0, first)
}

// readBy is Listener.Events in the frame after a rollback.
func (f *frameQueue[T]) readBy(c *cursor) []T {
	end := max(0, len(f.events)-(len(f.queue.events)-c.end))
	return f.events[min(c.frameQueueAt, end):end:end]
}
