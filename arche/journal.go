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
	// proven says that the world does roll back, and does not merely take snapshots.
	proven bool
}

// fewRows is how many components of a type are followed in a world that has yet to roll back. Following
// costs each frame a copy and a comparison, which a large game that only rewinds should not pay.
const fewRows = 4096

// A journalPage is the journal of one type. The zero Entity stands for its resource.
type journalPage struct {
	store     *storage.Store
	component *storage.Component
	size      int
	fields    []byteRange

	// These are as the frame began.
	resource, rows []byte

	entryOf []int32 // by entity index, plus one
	entries []journalEntry
	values  []byte  // by entry
	frames  []int64 // by entry and field: the frame that last changed it, or 0 if a tick did since
}

type journalEntry struct {
	entity Entity
	latest int64 // of its frames
}

type byteRange struct{ from, to int }

// followed leaves out what is worked out afresh, and what holds pointers: half of such a value could not
// be trusted to fit the other half.
func followed(c *storage.Component) bool {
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

// framesWrite reports whether frames write c, and none of the systems that do sees to restores itself.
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
		if !followed(c) {
			continue
		}
		rows := 0
		for _, t := range c.Tables {
			rows += len(t.Entities)
		}
		resource := !c.Resource.IsNil() && j.framesWrite(c, asResource)
		components := rows > 0 && (rows <= fewRows || j.proven) && j.framesWrite(c, asComponent)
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
		p.entries, p.entryOf[e.index] = append(p.entries, journalEntry{}), int32(i+1)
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

// A note is a field that a frame has changed.
type note struct {
	page               *journalPage
	entity             Entity
	inWorld, inJournal []byte
	frame              *int64
}

// each visits the notes of the frames after the given one, for the components that are still there.
func (j *journal) each(since int64, visit func(note)) {
	for _, p := range j.pages {
		for i := 0; p != nil && i < len(p.entries); i++ {
			entry := p.entries[i]
			if entry.latest <= since {
				continue
			}
			now, value, frames := p.find(entry.entity), p.values[i*p.size:], p.frames[i*len(p.fields):]
			for n, f := range p.fields {
				if now != nil && frames[n] > max(since, 0) {
					visit(note{p, entry.entity, now[f.from:f.to], value[f.from:f.to], &frames[n]})
				}
			}
		}
	}
}

// yieldToTicks is called before a restore. It gives up the fields that ticks have written since the frames.
func (j *journal) yieldToTicks(since int64) {
	j.each(since, func(n note) {
		if !bytes.Equal(n.inWorld, n.inJournal) {
			*n.frame = 0
		}
	})
}

// replay redoes the writes of the frames after the given one.
func (j *journal) replay(since int64) {
	store := &j.world.store
	j.proven = true
	j.each(since, func(n note) {
		copy(n.inWorld, n.inJournal)
		edit(n.page.component, store.Find(n.entity.stored()), store.Clock) // which marks its chunk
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
