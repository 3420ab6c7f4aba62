package arche

import (
	"slices"

	"github.com/zeebo/xxh3"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// frameMail is a second copy of a queue, which restores leave alone. The frame after a rollback reads it
// instead, and so gets each event once: those of the old run that no frame has had, and those of the
// new run that the old one lacked.
type frameMail[T any] struct {
	world  *World
	queue  *queue[T]
	events []T
	marks  []postmark // by event

	shown   []shownEvent // what frames have had, from steps that may yet be run again
	trimmed int          // its length when old ones were last dropped
	counts  map[shownEvent]int
	encoder schema.Encoder
	slack   buffer.Slack
}

type anyFrameMail interface {
	// open starts the copy with what frames have yet to read, and close ends it.
	open()
	close()
	// sort is called before a frame, and trim after it.
	sort(rolledBack, rewound bool)
	trim()
}

type postmark struct {
	Instant
	restores int64 // the world's count
	lasting  bool  // it comes from no tick, and no restore takes it back
}

type shownEvent struct {
	step   int64
	digest uint64
}

// carriesOn reports whether the listener keeps its state through a rollback. One that drops it on every
// restore needs the rerun's events to build it again.
func (c *cursor) carriesOn() bool { return c.scope.perFrame() && len(c.scope.onRestore) == 0 }

func (m *frameMail[T]) wanted() bool {
	return m.world.audience.following && slices.ContainsFunc(m.queue.cursors, (*cursor).carriesOn)
}

func (m *frameMail[T]) post(events []T) {
	if !m.wanted() {
		return
	}
	w := m.world
	now := w.timeline.now
	m.add(events, postmark{now, w.schedule.restores, !now.InStep && m.queue.component.Presentation})
}

func (m *frameMail[T]) add(events []T, mark postmark) {
	m.events = append(m.events, events...)
	for range events {
		m.marks = append(m.marks, mark)
	}
}

func (m *frameMail[T]) open() {
	m.add(m.queue.events[len(m.queue.events)-m.mostUnread():], postmark{lasting: true})
	m.placeCursors()
}

func (m *frameMail[T]) close() { *m = frameMail[T]{world: m.world, queue: m.queue} }

func (m *frameMail[T]) mostUnread() (most int) {
	for _, c := range m.queue.cursors {
		if c.carriesOn() {
			most = max(most, len(m.queue.events)-c.at)
		}
	}
	return most
}

// placeCursors goes by the ends of the two copies, which are the same events.
func (m *frameMail[T]) placeCursors() {
	for _, c := range m.queue.cursors {
		c.inMail, c.readsMail = max(0, len(m.events)-(len(m.queue.events)-c.at)), false
	}
}

func (m *frameMail[T]) sort(rolledBack, rewound bool) {
	if rewound {
		m.shown = m.shown[:0]
	}
	if rolledBack {
		m.countShown()
		for _, c := range m.queue.cursors {
			c.readsMail = c.carriesOn()
		}
	}
	kept := 0
	for i, mark := range m.marks {
		if m.isNews(&m.events[i], mark) || !rolledBack {
			m.events[kept], m.marks[kept] = m.events[i], mark
			kept++
		}
	}
	clear(m.events[kept:])
	clear(m.counts)
	m.events, m.marks = m.events[:kept], m.marks[:kept]
}

// countShown counts the events that the waiting ones could repeat.
func (m *frameMail[T]) countShown() {
	earliest := m.world.timeline.now.Step + 1
	for _, mark := range m.marks {
		if mark.InStep {
			earliest = min(earliest, mark.Step)
		}
	}
	for _, event := range m.shown {
		if event.step < earliest {
			continue
		}
		if m.counts == nil {
			m.counts = map[shownEvent]int{}
		}
		m.counts[event]++
	}
}

// isNews reports whether an event belongs to the present and is new to frames, and notes it if so.
func (m *frameMail[T]) isNews(event *T, mark postmark) bool {
	if !mark.InStep {
		return mark.lasting || mark.restores == m.world.schedule.restores
	}
	if !m.world.audience.leadsHere(mark.Run) {
		return false
	}
	key := shownEvent{mark.Step, m.digest(event)}
	if m.counts[key] > 0 {
		m.counts[key]--
		return false
	}
	m.shown = append(m.shown, key)
	return true
}

// digest is the same for all events of a type that holds pointers, so those go by their number in a step.
func (m *frameMail[T]) digest(event *T) uint64 {
	c := m.queue.component
	if c.Refusal != nil {
		return 0
	}
	e := m.world.store.Names.Encoder(&m.encoder, schema.Dense)
	e.Rows(c.Schema, raw.To(event), 1)
	return xxh3.Hash(e.Bytes)
}

func (m *frameMail[T]) trim() {
	used, read := len(m.events), max(0, len(m.events)-m.mostUnread())
	m.events, m.marks = slices.Delete(m.events, 0, read), slices.Delete(m.marks, 0, read)
	m.placeCursors()
	if len(m.shown) > m.trimmed+m.trimmed/2 || used == 0 {
		now := m.world.timeline.now.Step
		first := slices.IndexFunc(m.shown, func(event shownEvent) bool { return !outOfReach(event.step, now) })
		if first < 0 {
			first = len(m.shown)
		}
		m.shown = slices.Delete(m.shown, 0, first)
		m.trimmed = len(m.shown)
	}
	if m.slack.Excessive(used+len(m.shown), max(cap(m.events), cap(m.shown))) {
		m.events, m.marks, m.shown, m.counts = buffer.Fitted(m.events), buffer.Fitted(m.marks), buffer.Fitted(m.shown), nil
	}
}

// readBy is Listener.Events in the frame after a rollback.
func (m *frameMail[T]) readBy(c *cursor) []T {
	end := max(0, len(m.events)-(len(m.queue.events)-c.end))
	return m.events[min(c.inMail, end):end:end]
}
