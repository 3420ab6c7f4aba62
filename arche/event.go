package arche

import (
	"slices"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// frameBacklog is for how many ticks events wait for a frame. A world that is stepped without
// frames would otherwise keep them for ever.
const frameBacklog = 64

// Emitter is a handle for sending events.
type Emitter[T any] struct{ sink *outbox[T] }

// Listener is a handle for reading events.
type Listener[T any] struct {
	queue  *queue[T]
	cursor *cursor
}

// Emit lets a system send events of type T. Listeners get them once the system has finished.
func Emit[T any](s *Scope) Emitter[T] {
	q := queueOf[T](s.world)
	s.declare(q.component, asEvent, true)
	out := &outbox[T]{queue: q}
	out.lanes.init(s.world)
	s.sinks = append(s.sinks, out)
	s.buffers = append(s.buffers, &out.lanes)
	return Emitter[T]{out}
}

// Send queues events. They arrive in chunk order.
func (e Emitter[T]) Send(c *Chunk, events ...T) {
	if e.Heard() {
		e.sink.lanes.add(c, events...)
	}
}

// Heard reports whether any system listens, so that a sender can skip the work of making events.
func (e Emitter[T]) Heard() bool { return len(e.sink.queue.cursors) > 0 }

// Send sends events from outside a job: between ticks, or from an observer or an exclusive system.
func Send[T any](w *World, events ...T) {
	if w.inJobs {
		panic("arche: Send inside a job; ask for an Emit handle in Setup")
	}
	if q := queueOf[T](w); len(q.cursors) > 0 {
		q.deliver(events)
	}
}

// Listen lets a system read events of type T.
func Listen[T any](s *Scope) Listener[T] {
	q := queueOf[T](s.world)
	s.declare(q.component, asEvent, false)
	if q.component.Presentation && !s.perFrame() {
		s.refuse("it runs in ticks but listens to the presentation event %s; listen in the Output phase", q.component.Name)
	}
	i := slices.IndexFunc(s.cursors, func(c *cursor) bool { return c.queue == anyQueue(q) })
	if i < 0 {
		i = len(s.cursors)
		s.cursors = append(s.cursors, &cursor{queue: q, scope: s})
	}
	return Listener[T]{q, s.cursors[i]}
}

// Events returns what has been sent since the system's last turn, oldest first. The slice must not
// be changed or kept. A system misses the events of a turn in which it is disabled or skipped.
func (l Listener[T]) Events() []T {
	if l.cursor.readsFrameQueue {
		return l.queue.forFrames.readBy(l.cursor)
	}
	return l.queue.events[l.cursor.at:l.cursor.end:l.cursor.end]
}

// cursor is a listening system's place in a queue.
type cursor struct {
	queue   anyQueue
	scope   *Scope
	at, end int // the events of the running turn; between turns, both mark the first unread one

	frameQueueAt    int  // the equivalent of at in the frameQueue
	readsFrameQueue bool // this frame follows a rollback
}

// queue holds the events that some listener has yet to read.
type queue[T any] struct {
	queueHead
	events    []T
	hooks     []deliveryHook[T]
	forFrames frameQueue[T]
}

type queueHead struct {
	component *storage.Component
	cursors   []*cursor // by system name
	peak      buffer.Peak
}

type anyQueue interface {
	head() *queueHead
	len() int
	frameQueue() anyFrameQueue
	// from returns the queue's own events from i on, not a copy.
	from(i int) storage.Values
	// replace makes the queue hold copies of the given events.
	replace(events storage.Values)
	// trim drops the events that every listener has read.
	trim()
	// review gives back memory that has not been needed lately.
	review()
}

func queueOf[T any](w *World) *queue[T] {
	c := componentOf[T](w)
	known := w.types.of(c)
	if known.queue == nil {
		q := &queue[T]{queueHead: queueHead{component: c}}
		q.forFrames.world, q.forFrames.queue = w, q
		known.queue = q
		w.queues = append(w.queues, q)
	}
	return known.queue.(*queue[T])
}

func (q *queue[T]) head() *queueHead { return &q.queueHead }
func (q *queue[T]) len() int         { return len(q.events) }

func (q *queue[T]) frameQueue() anyFrameQueue { return &q.forFrames }

func (q *queue[T]) review() { q.events = buffer.Trimmed(q.events, &q.peak) }

func (q *queue[T]) from(i int) storage.Values {
	if i == len(q.events) {
		return storage.Values{}
	}
	return storage.Values{First: raw.To(&q.events[i]), Len: len(q.events) - i}
}

func (q *queue[T]) replace(events storage.Values) {
	clear(q.events)
	q.events = buffer.Resized(q.events, events.Len)
	q.component.Copy(q.from(0).First, events.First, events.Len, schema.Fresh)
}

func (q *queue[T]) trim() {
	read := len(q.events)
	q.peak.Note(read)
	for _, c := range q.cursors {
		read = min(read, c.at)
	}
	q.events = slices.Delete(q.events, 0, read)
	for _, c := range q.cursors {
		c.at -= read
		c.end = c.at
	}
}

// unread returns the events that a tick has yet to read. Only those are simulation state.
func unread(q anyQueue) storage.Values {
	first := q.len()
	for _, c := range q.head().cursors {
		if !c.scope.perFrame() {
			first = min(first, c.at)
		}
	}
	return q.from(first)
}

// outbox holds a system's events until it has finished.
type outbox[T any] struct {
	queue *queue[T]
	lanes lanes[T]
}

func (o *outbox[T]) drain() { o.lanes.settle() }

func (o *outbox[T]) commit() {
	for events := range o.lanes.drain {
		o.queue.deliver(events)
	}
}
