package arche

import (
	"math"
	"slices"
	"unsafe"

	"example.com/throng/arche/internal/schema"
)

// A save may ask for this much memory: a base, and so much for each of its bytes.
const (
	loadBudgetBase    = 64 << 20
	loadBudgetPerByte = 1024
)

// maxStamp leaves a loaded clock room to run.
const maxStamp = 1 << 62

// Load replaces the world's state with the save's, between ticks. Add the systems first, and
// [World.Register] any type that none of them uses. Fields are matched by name: one that the save
// lacks gets its default, and one that the type lacks is dropped. On an error the world is unchanged.
func (w *World) Load(save *Save) error {
	w.mustBeBetweenTicks("Load")
	l := loader{world: w, d: schema.Decoder{Bytes: save.state, Budget: loadBudgetBase + loadBudgetPerByte*int64(len(save.state))}}
	// Everything is read into a snapshot first, which is what keeps a bad save from doing harm.
	l.into.prepare(w)
	for _, section := range []func(){l.preamble, l.typeList, l.roster, l.tables, l.resourcesAndEvents, l.systems} {
		if section(); l.d.Err != nil {
			return loadError(save.source, l.d.Err)
		}
	}
	w.Restore(&l.into)
	return nil
}

type loader struct {
	world *World
	d     schema.Decoder
	into  Snapshot
	types []savedType
}

type savedType struct {
	name      string
	marks     uint64
	schema    *schema.Type
	component *component // nil if the world has no such type
	events    int
}

func (t *savedType) marked(mark uint64) bool { return t.marks&mark != 0 }

// target returns the type to decode into, or nil if the data is to be skipped.
func (t *savedType) target() *schema.Type {
	if t.component == nil || t.component.traits.has(Unsaved) {
		return nil
	}
	return t.component.schema
}

func (l *loader) preamble() {
	w, d := l.world, &l.d
	if rate := int(d.Varint(math.MaxInt32)); rate != w.rate {
		d.Fail("it was made at %d ticks a second, and this world runs at %d; set Config.TickRate", rate, w.rate)
	}
	l.into.clock = d.Varint(maxStamp)
	d.Names = map[uint64]uint32{}
	for n := d.Count(); n > 0 && d.Err == nil; n-- {
		text := d.Text()
		d.Names[digestText(text)] = w.Name(text).index
	}
	d.Rows("the world", d.Type(), w.types.find(kindOf[core]{}).schema, unsafe.Pointer(&l.into.core), 1)
	if l.into.core.Tick < 0 {
		d.Fail("its tick is negative")
	}
}

func (l *loader) typeList() {
	for n := l.d.Count(); n > 0 && l.d.Err == nil; n-- {
		t := savedType{name: l.d.Text(), marks: l.d.Varint(savedWithoutData<<1 - 1)}
		if !t.marked(savedWithoutData) {
			t.schema = l.d.Type()
		}
		if at, known := l.world.types.search(t.name); known {
			t.component = l.world.types.byName[at]
		}
		if t.target() != nil && t.component.refusal != nil {
			l.d.Fail("%w", t.component.refusal)
		}
		l.types = append(l.types, t)
	}
}

func (l *loader) failUnknown(t *savedType) {
	l.d.Fail("it holds %s, which this world does not know; add the system that uses it, or call World.Register", t.name)
}

func (l *loader) roster() {
	r, d := &l.into.roster, &l.d
	r.slots = make([]slot, 1+d.Count())
	for i := range r.slots[1:] {
		r.slots[1+i].generation = uint32(d.Varint(math.MaxUint32))
	}
	r.free = make([]uint32, d.Count())
	for i := range r.free {
		r.free[i] = l.claim(math.MaxUint32, 0).index // marks the slot as taken until the tables are read
	}
}

// claim reads an entity's index and places it, once only.
func (l *loader) claim(table, row uint32) Entity {
	slots := l.into.roster.slots
	index := l.d.Index(len(slots))
	if index <= 0 || slots[index].table != nowhere {
		l.d.Fail("it lists an entity twice")
		return Entity{}
	}
	slots[index].table, slots[index].row = table, row
	return Entity{uint32(index), slots[index].generation}
}

func (l *loader) tables() {
	for n := l.d.Count(); n > 0 && l.d.Err == nil; n-- {
		if t, columns := l.tableHead(); l.d.Err == nil {
			l.tableRows(t, columns)
		}
	}
	r := &l.into.roster
	if slices.ContainsFunc(r.slots[1:], func(s slot) bool { return s.table == nowhere }) {
		l.d.Fail("it has an entity in no table")
	}
	for _, index := range r.free {
		r.slots[index].table = nowhere
	}
}

// tableHead returns the table that the next one in the save belongs in, and its columns of data.
func (l *loader) tableHead() (*table, []*savedType) {
	var parts []part
	var columns []*savedType
	for n := l.d.Count(); n > 0; n-- {
		i := l.d.Index(len(l.types))
		if i < 0 {
			return nil, nil
		}
		t := &l.types[i]
		switch {
		case t.component == nil && t.marked(savedWithoutData):
			continue
		case t.component == nil:
			l.failUnknown(t)
		case t.component.shared() != t.marked(savedShared):
			l.d.Fail("%s has gained or lost the Shared trait; give the new type a new name", t.name)
		case t.component.shared():
			parts = l.world.withPart(parts, l.sharedPart(t))
		default:
			parts = l.world.withPart(parts, part{component: t.component})
			if !t.marked(savedWithoutData) {
				columns = append(columns, t)
			}
		}
	}
	if !l.d.Spend(len(l.world.types.byID), 64) { // a table costs every type a little
		return nil, nil
	}
	return l.world.tableOf(parts), columns
}

func (l *loader) sharedPart(t *savedType) part {
	c := t.component
	value := c.kind.newDefault().UnsafePointer()
	if !t.marked(savedWithoutData) {
		l.d.Rows(t.name, t.schema, t.target(), value, 1)
	}
	if c == l.world.groups && !(*Group)(value).valid() {
		l.d.Fail("it holds the impossible update group %+v", *(*Group)(value))
	}
	if l.d.Err != nil {
		value = c.store.defaultValue()
	}
	return part{c, l.world.sharedID(c, value)}
}

func (l *loader) tableRows(t *table, columns []*savedType) {
	l.into.prepare(l.world)
	d, state := &l.d, &l.into.tables[t.id]
	rows, before := d.Count(), len(state.entities)
	for row := before; row < before+rows && d.Err == nil; row++ {
		state.entities = append(state.entities, l.claim(t.id, uint32(row)))
	}
	state.reshaped, state.moved = d.Varint(maxStamp), l.stamps(make([]stamp, chunksIn(rows)))
	// What the save has no stamps for counts as changed. So do two tables that have become one.
	changed := slices.Repeat([]stamp{l.into.clock}, chunksIn(before+rows))
	if before > 0 {
		state.moved = changed
	}
	added := map[*component]unsafe.Pointer{}
	for _, p := range t.parts {
		if p.shared() {
			l.into.backups[p.id].setStamps(t, make([]stamp, len(changed)))
		} else if rows > 0 && d.Spend(rows, p.size) {
			l.into.backups[p.id].setStamps(t, changed)
			added[p.component] = l.into.backups[p.id].addRows(t, rows)
		}
	}
	for _, saved := range columns {
		stamps := l.stamps(make([]stamp, chunksIn(rows)))
		if before == 0 && saved.target() != nil {
			l.into.backups[saved.component.id].setStamps(t, stamps)
		}
		d.Rows(saved.name, saved.schema, saved.target(), added[saved.component], rows)
	}
}

func (l *loader) stamps(into []stamp) []stamp {
	for i := range into {
		into[i] = l.d.Varint(maxStamp)
	}
	return into
}

func (l *loader) resourcesAndEvents() {
	for i := range l.types {
		t := &l.types[i]
		if t.marked(savedWithoutData) {
			continue
		}
		l.values(t, int(l.d.Varint(1)), func(b backup) unsafe.Pointer { return b.addResource() })
		t.events = int(l.d.Varint(math.MaxInt32))
		l.values(t, t.events, func(b backup) unsafe.Pointer { return b.addEvents(t.events) })
	}
}

// values reads n of a type into the room that add makes.
func (l *loader) values(t *savedType, n int, add func(backup) unsafe.Pointer) {
	switch {
	case n == 0:
	case t.component == nil && !t.marked(savedPresentation):
		l.failUnknown(t)
	case t.target() == nil:
		l.d.Rows(t.name, t.schema, nil, nil, n)
	case l.d.Spend(n, t.component.size):
		l.d.Rows(t.name, t.schema, t.target(), add(l.into.backups[t.component.id]), n)
	}
}

// systems leaves one that the save lacks as it is, and passes over one that the world lacks.
func (l *loader) systems() {
	d := &l.d
	for _, sys := range l.world.schedule.systems {
		l.into.systems[sys.serial] = systemState{disabled: sys.Disabled, unread: make([]int, len(sys.scope.cursors))}
	}
	for n := d.Count(); n > 0 && d.Err == nil; n-- {
		sys, state := l.world.schedule.named(d.Text()), &systemState{}
		if sys != nil {
			state = &l.into.systems[sys.serial]
		}
		state.disabled, state.ran.Last = d.Varint(1) == 0, d.Varint(maxStamp)
		l.stamps(state.ran.ByTick[:])
		for n := d.Count(); n > 0; n-- {
			i := d.Index(len(l.types))
			if i < 0 {
				return
			}
			t := &l.types[i]
			if unread := int(d.Varint(uint64(t.events))); sys != nil && t.target() != nil {
				if cursor := sys.cursorOf(t.component.queue); cursor >= 0 {
					state.unread[cursor] = unread
				}
			}
		}
	}
	if len(d.Bytes) > 0 {
		d.Fail("it has %d bytes after its end", len(d.Bytes))
	}
}
