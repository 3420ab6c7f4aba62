package arche

import (
	"bytes"
	"reflect"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// A journal remembers what frames write to presentation, such as where the view has got to. A restore
// undoes that, and running the ticks again does not redo it, so the journal does. It goes field by
// field, since ticks may own the other fields of the same value.
type journal struct {
	world *World
	pages []*journalPage // by component id; nil for most
	open  []*journalPage // those that the running frame may write
	// rollsBack is set by the first rollback. Until then, the world may only be taking snapshots.
	rollsBack bool
}

// maxRowsBeforeRollback is the most components of one type that are journaled in a world that has yet
// to roll back. Journaling costs each frame a copy and a comparison, which a large game that only
// rewinds should not pay.
const maxRowsBeforeRollback = 4096

// A journalPage is the journal of one type. The zero Entity stands for its resource.
type journalPage struct {
	store     *storage.Store
	component *storage.Component
	size      int
	fields    []byteRange

	// Copies of the resource and the columns from the start of the frame, to compare with at its end.
	resource, rows []byte

	entryOf []int32 // by entity index: the position in entries plus one, or 0 for none
	entries []journalEntry
	values  []byte  // by entry
	frames  []int64 // by entry and field: the frame that last changed it, or 0 if a tick did since
}

type journalEntry struct {
	entity Entity
	latest int64 // the last frame that changed any of its fields
}

type byteRange struct{ from, to int }

// journaled reports whether frames' writes to c are recorded. Unsaved types are left out because
// frames work them out afresh. Types with pointers are left out because redoing only some of their
// fields could leave a value inconsistent.
func journaled(c *storage.Component) bool {
	return c.Presentation && !c.Unsaved && c.Stride > 0 && !c.Layout.HasPointers()
}

func appendFields(fields []byteRange, t reflect.Type, offset int) []byteRange {
	if t.Kind() != reflect.Struct {
		return append(fields, byteRange{offset, offset + int(t.Size())})
	}
	for f := range t.Fields() {
		fields = appendFields(fields, f.Type, offset+int(f.Offset))
	}
	return fields
}

func (j *journal) page(c *storage.Component) *journalPage {
	j.pages = buffer.Resized(j.pages, max(len(j.pages), c.ID+1))
	if j.pages[c.ID] == nil {
		j.pages[c.ID] = &journalPage{store: &j.world.store, component: c, size: int(c.Stride), fields: appendFields(nil, c.Type.Go(), 0)}
	}
	return j.pages[c.ID]
}

// framesWrite reports whether some per-frame system writes c. It is false if any such system handles
// restores itself, through OnRestore.
func (j *journal) framesWrite(c *storage.Component, as role) (written bool) {
	for _, stage := range j.world.schedule.frame {
		for _, s := range stage {
			if !s.scope.writes.Has(as.of(c)) || !s.ready() {
				continue
			}
			if len(s.scope.onRestore) > 0 {
				return false
			}
			written = true
		}
	}
	return written
}

func (j *journal) beginFrame() {
	j.open = j.open[:0]
	for _, c := range j.world.store.Types.ByID {
		if !journaled(c) {
			continue
		}
		rows := 0
		for _, t := range c.Tables {
			rows += len(t.Entities)
		}
		resource := !c.Resource.IsNil() && j.framesWrite(c, asResource)
		components := rows > 0 && (rows <= maxRowsBeforeRollback || j.rollsBack) && j.framesWrite(c, asComponent)
		if resource || components {
			p := j.page(c)
			p.copy(resource, components)
			j.open = append(j.open, p)
		}
	}
}

func (j *journal) endFrame(frame int64) {
	for _, p := range j.open {
		p.compare(frame)
	}
	clear(j.open)
	j.open = j.open[:0]
}

func (p *journalPage) column(t *storage.Table) []byte {
	return raw.Slice[byte](p.component.Bases[t.ID], len(t.Entities)*p.size)
}

func (p *journalPage) copy(resource, components bool) {
	p.resource, p.rows = p.resource[:0], p.rows[:0]
	if resource {
		p.resource = append(p.resource, p.find(Entity{})...)
	}
	if components {
		for _, t := range p.component.Tables {
			p.rows = append(p.rows, p.column(t)...)
		}
	}
}

func (p *journalPage) compare(frame int64) {
	if len(p.resource) > 0 {
		p.record(Entity{}, p.resource, p.find(Entity{}), frame)
	}
	rest := p.rows
	for _, t := range p.component.Tables {
		if len(rest) == 0 {
			break
		}
		now := p.column(t)
		before := rest[:len(now)]
		rest = rest[len(now):]
		if bytes.Equal(before, now) {
			continue
		}
		for row, e := range entitiesIn(t) {
			p.record(e, before[row*p.size:][:p.size], now[row*p.size:][:p.size], frame)
		}
	}
}

func (p *journalPage) record(e Entity, before, now []byte, frame int64) {
	if bytes.Equal(before, now) {
		return
	}
	i := p.entry(e)
	p.entries[i].latest = frame
	value, frames := p.values[i*p.size:], p.frames[i*len(p.fields):]
	for n, f := range p.fields {
		if !bytes.Equal(before[f.from:f.to], now[f.from:f.to]) {
			frames[n] = frame
			copy(value[f.from:f.to], now[f.from:f.to])
		}
	}
}

// entry finds or makes e's entry, in place of that of an earlier entity with its index.
func (p *journalPage) entry(e Entity) int {
	p.entryOf = buffer.Resized(p.entryOf, max(len(p.entryOf), int(e.index)+1))
	i := int(p.entryOf[e.index]) - 1
	if i >= 0 && p.entries[i].entity == e {
		return i
	}
	if i < 0 {
		i = len(p.entries)
		p.entries = append(p.entries, journalEntry{})
		p.entryOf[e.index] = int32(i + 1)
		p.values, p.frames = buffer.Resized(p.values, (i+1)*p.size), buffer.Resized(p.frames, (i+1)*len(p.fields))
	}
	p.entries[i].entity = e
	clear(p.frames[i*len(p.fields):][:len(p.fields)])
	return i
}

// find returns the memory of e's component, or nil if it has none.
func (p *journalPage) find(e Entity) []byte {
	c, at := p.component, p.store.Find(e.stored())
	switch {
	case e.IsZero():
		return raw.Slice[byte](c.Resource, p.size)
	case c.In(at.Table) == nil:
		return nil
	}
	return raw.Slice[byte](c.At(at.Table, at.Row), p.size)
}

// A fieldWrite is one field of one value that a frame has changed.
type fieldWrite struct {
	page               *journalPage
	entity             Entity
	inWorld, inJournal []byte
	frame              *int64
}

// each visits the writes of the frames after since, skipping components that no longer exist.
func (j *journal) each(since int64, visit func(fieldWrite)) {
	for _, p := range j.pages {
		for i := 0; p != nil && i < len(p.entries); i++ {
			entry := p.entries[i]
			if entry.latest <= since {
				continue
			}
			now, value, frames := p.find(entry.entity), p.values[i*p.size:], p.frames[i*len(p.fields):]
			for n, f := range p.fields {
				if now != nil && frames[n] > max(since, 0) {
					visit(fieldWrite{p, entry.entity, now[f.from:f.to], value[f.from:f.to], &frames[n]})
				}
			}
		}
	}
}

// dropOverwritten is called before a restore. It forgets the frames' writes to fields that a tick has
// written since, so that the tick's value wins.
func (j *journal) dropOverwritten(since int64) {
	j.each(since, func(w fieldWrite) {
		if !bytes.Equal(w.inWorld, w.inJournal) {
			*w.frame = 0
		}
	})
}

// replay redoes the writes of the frames after the given one.
func (j *journal) replay(since int64) {
	store := &j.world.store
	j.rollsBack = true
	j.each(since, func(w fieldWrite) {
		copy(w.inWorld, w.inJournal)
		edit(w.page.component, store.Find(w.entity.stored()), store.Clock) // which marks its chunk
	})
}

func (j *journal) forget() {
	for _, p := range j.pages {
		if p != nil {
			for _, entry := range p.entries {
				p.entryOf[entry.entity.index] = 0
			}
			p.entries = p.entries[:0]
		}
	}
}
