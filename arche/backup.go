package arche

import (
	"unsafe"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/buffer"
)

// backup is a snapshot's share of one type.
type backup interface {
	saveColumn(t *table)
	restoreColumn(t *table)
	// saveRest and restoreRest handle the resource and the unread events.
	saveRest()
	restoreRest()

	// The rest let a save be read into a snapshot. Each adds default values and points to the first.
	addRows(t *table, n int) unsafe.Pointer
	addResource() unsafe.Pointer
	addEvents(n int) unsafe.Pointer
	setStamps(t *table, stamps []stamp)
}

type backupOf[T any] struct {
	store    *store[T]
	columns  [][]T
	stamps   [][]stamp
	resource []T // one value, or none if the resource did not exist
	events   []T
}

func (s *store[T]) newBackup() backup { return &backupOf[T]{store: s} }

func (b *backupOf[T]) cover(t *table) {
	n := max(len(b.columns), int(t.id)+1)
	b.columns, b.stamps = buffer.Resized(b.columns, n), buffer.Resized(b.stamps, n)
}

func (b *backupOf[T]) saved(into, values []T) []T {
	into = buffer.Resized(into, len(values))
	b.store.copy(into, values, schema.Reuse)
	return into
}

func (b *backupOf[T]) saveColumn(t *table) {
	b.setStamps(t, b.store.stamps[t.id][:chunksIn(len(t.entities))])
	if !b.store.shared() {
		b.columns[t.id] = b.saved(b.columns[t.id], b.store.columns[t.id][:len(t.entities)])
	}
}

func (b *backupOf[T]) restoreColumn(t *table) {
	copy(b.store.stamps[t.id], b.stamps[t.id])
	if !b.store.shared() {
		b.store.copy(b.store.columns[t.id], b.columns[t.id], schema.KeepEqual)
	}
}

func (b *backupOf[T]) saveRest() {
	s := b.store
	b.resource, b.events = b.resource[:0], b.events[:0]
	if s.resource != nil && !s.traits.has(External) {
		b.resource = b.saved(b.resource, unsafe.Slice(s.resource, 1))
	}
	if q, ok := s.queue.(*queue[T]); ok {
		b.events = b.saved(b.events, q.events[q.firstUnread():])
	}
}

func (b *backupOf[T]) restoreRest() {
	s := b.store
	if len(b.resource) > 0 {
		s.setResource(unsafe.Pointer(&b.resource[0]))
	} else if s.resource != nil && !s.traits.has(External) {
		s.setResource(s.defaultValue())
	}
	if q, ok := s.queue.(*queue[T]); ok {
		clear(q.events)
		q.events = buffer.Resized(q.events, len(b.events))
		s.copy(q.events, b.events, schema.Fresh)
	}
}

func (b *backupOf[T]) addRows(t *table, n int) unsafe.Pointer {
	b.cover(t)
	return b.addDefaults(&b.columns[t.id], n)
}

func (b *backupOf[T]) addResource() unsafe.Pointer {
	b.resource = nil
	return b.addDefaults(&b.resource, 1)
}

func (b *backupOf[T]) addEvents(n int) unsafe.Pointer { return b.addDefaults(&b.events, n) }

func (b *backupOf[T]) addDefaults(to *[]T, n int) unsafe.Pointer {
	first := len(*to)
	*to = buffer.Resized(*to, first+n)
	for i := first; i < first+n; i++ {
		b.store.copy((*to)[i:i+1], unsafe.Slice(&b.store.initial, 1), schema.Fresh)
	}
	return unsafe.Pointer(&(*to)[first])
}

func (b *backupOf[T]) setStamps(t *table, stamps []stamp) {
	b.cover(t)
	b.stamps[t.id] = append(b.stamps[t.id][:0], stamps...)
}
