package arche

import (
	"fmt"
	"slices"
	"unsafe"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/envelope"
)

// How a save marks each type.
const (
	savedShared       = 1 << iota // one value per table
	savedPresentation             // a resource that a program without the type may skip
	savedWithoutData              // only which entities have it
)

// Save returns the world's state, between ticks. The note is for the program's own use, such as
// knowing which systems to add before loading. Types are refused as by [World.Snapshot].
func (w *World) Save(note string) (*Save, error) {
	w.mustBeBetweenTicks("Save")
	if err := w.refusal(Unsaved); err != nil {
		return nil, err
	}
	s := saver{World: w}
	w.encoder(&s.e).Bytes = make([]byte, envelope.HeaderBytes)
	s.e.Text(note)
	s.e.Varint(uint64(w.core.Tick))
	s.e.Count(w.Len())
	s.preamble()
	s.typeList()
	s.entities()
	s.resourcesAndEvents()
	s.systems()
	if size := uint64(len(s.e.Bytes)); size > saveFormat.MaxGiB<<30 {
		return nil, fmt.Errorf("arche: the save would take %d bytes, and the limit is %d GiB", size, saveFormat.MaxGiB)
	}
	return ParseSave(saveFormat.Seal(s.e.Bytes))
}

// saver writes the sections of a save, in the order in which loader reads them.
type saver struct {
	*World
	e    schema.Encoder
	used []*component
}

func (s *saver) preamble() {
	s.e.Count(s.rate)
	s.e.Varint(s.clock)
	s.e.Count(len(s.e.Names))
	for index := range s.e.Names {
		s.e.Text(s.Text(Name{uint32(index)}))
	}
	shape := s.types.find(kindOf[core]{}).schema
	s.e.Type(shape)
	s.e.Rows(shape, unsafe.Pointer(&s.core), 1)
}

func (s *saver) typeList() {
	s.used = slices.DeleteFunc(slices.Clone(s.types.byName), func(c *component) bool { return !s.inUse(c) })
	s.e.Count(len(s.used))
	for _, c := range s.used {
		marks := 0
		if c.shared() {
			marks |= savedShared
		}
		if c.traits.has(Presentation) {
			marks |= savedPresentation
		}
		if c.traits.has(Unsaved) {
			marks |= savedWithoutData
		}
		s.e.Text(c.name)
		s.e.Count(marks)
		if marks&savedWithoutData == 0 {
			s.e.Type(c.schema)
		}
	}
}

func (s *saver) entities() {
	s.e.Count(len(s.slots) - 1)
	for _, slot := range s.slots[1:] {
		s.e.Varint(uint64(slot.generation))
	}
	s.e.Count(len(s.free))
	for _, index := range s.free {
		s.e.Varint(uint64(index))
	}
	tables := slices.DeleteFunc(slices.Clone(s.ordered), func(t *table) bool { return len(t.entities) == 0 })
	s.e.Count(len(tables))
	for _, t := range tables {
		s.table(t)
	}
}

func (s *saver) table(t *table) {
	s.e.Count(len(t.parts))
	for _, p := range t.parts {
		s.e.Count(slices.Index(s.used, p.component))
		if p.shared() && !p.traits.has(Unsaved) {
			p.encode(&s.e, t, 0, 1)
		}
	}
	rows := len(t.entities)
	s.e.Count(rows)
	for _, e := range t.entities {
		s.e.Varint(uint64(e.index))
	}
	s.e.Varint(t.reshaped)
	s.stamps(t.moved[:chunksIn(rows)])
	for _, p := range t.parts {
		if !p.shared() && !p.traits.has(Unsaved) {
			s.stamps(p.stamps[t.id][:chunksIn(rows)])
			p.encode(&s.e, t, 0, rows)
		}
	}
}

func (s *saver) stamps(stamps []stamp) {
	for _, at := range stamps {
		s.e.Varint(at)
	}
}

func (s *saver) resourcesAndEvents() {
	for _, c := range s.used {
		if c.traits.has(Unsaved) {
			continue
		}
		if resource := c.store.resourceOrNil(); resource == nil {
			s.e.Count(0)
		} else {
			s.e.Count(1)
			s.e.Rows(c.schema, resource, 1)
		}
		if c.queue == nil {
			s.e.Count(0)
			continue
		}
		first := c.queue.head().firstUnread()
		s.e.Count(c.queue.len() - first)
		s.e.Rows(c.schema, c.queue.from(first), c.queue.len()-first)
	}
}

func (s *saver) systems() {
	s.e.Count(len(s.schedule.systems))
	for _, sys := range s.schedule.systems {
		s.e.Text(sys.Name)
		if sys.Disabled {
			s.e.Count(0)
		} else {
			s.e.Count(1)
		}
		s.e.Varint(sys.scope.ran.Last)
		s.stamps(sys.scope.ran.ByTick[:])
		waiting := slices.DeleteFunc(slices.Clone(sys.scope.cursors), func(c *cursor) bool {
			return sys.Phase == Output || c.at == c.queue.len()
		})
		s.e.Count(len(waiting))
		for _, c := range waiting {
			s.e.Count(slices.Index(s.used, c.queue.head().component))
			s.e.Count(c.queue.len() - c.at)
		}
	}
}
