package savefile

import (
	"math"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// maxStamp leaves a loaded clock room to run.
const maxStamp = 1 << 62

// Read reads what follows the summary into an empty image, and into world, whose TickRate, Core and
// CoreType must be set. The store gains empty tables and names, but its state does not change.
func Read(data []byte, store *storage.Store, image *storage.Image, world *World) error {
	r := reader{store: store, image: image, world: world, d: schema.Decoder{Bytes: data, Budget: budget(len(data))}}
	for _, section := range []func(){r.preamble, r.typeList, r.roster, r.tables, r.resourcesAndEvents, r.systems} {
		section()
		if r.d.Err != nil {
			return r.d.Err
		}
	}
	return nil
}

type reader struct {
	store *storage.Store
	image *storage.Image
	world *World
	d     schema.Decoder
	types []savedType
}

type savedType struct {
	name      string
	marks     uint64
	schema    *schema.Type
	component *storage.Component // nil if the world has no such type
	events    int
}

func (t *savedType) marked(mark uint64) bool { return t.marks&mark != 0 }

// target returns the type to decode into, or nil if the data is to be skipped.
func (t *savedType) target() *schema.Type {
	if t.component == nil || !t.component.Saved() {
		return nil
	}
	return t.component.Schema
}

func (r *reader) preamble() {
	d := &r.d
	if rate := int(d.Varint(math.MaxInt32)); rate != r.world.TickRate {
		d.Fail("it was made at %d ticks a second, and this world runs at %d; set Config.TickRate", rate, r.world.TickRate)
	}
	r.image.Clock = d.Varint(maxStamp)
	d.Names = map[uint64]uint32{}
	var digests schema.NameDigests
	for n := d.Count(); n > 0 && d.Err == nil; n-- {
		text := d.Text()
		d.Names[digests.Add(text)] = r.store.Names.Index(text)
	}
	d.Rows("the world", d.Type(), r.world.CoreType, r.world.Core, 1)
}

func (r *reader) typeList() {
	for n := r.d.Count(); n > 0 && r.d.Err == nil; n-- {
		t := savedType{name: r.d.Text(), marks: r.d.Varint(markNoData<<1 - 1)}
		t.component = r.store.Types.Named(t.name)
		if !t.marked(markNoData) {
			t.schema = r.d.Type()
			if t.target() != nil && t.component.Refusal != nil {
				r.d.Fail("%w", t.component.Refusal)
			}
		}
		r.types = append(r.types, t)
	}
}

func (r *reader) failUnknown(t *savedType) {
	r.d.Fail("it holds %s, which this world does not know; add the system that uses it, or call World.Register", t.name)
}

func (r *reader) stamps(into []storage.Stamp) []storage.Stamp {
	for i := range into {
		into[i] = r.d.Varint(maxStamp)
	}
	return into
}

func (r *reader) resourcesAndEvents() {
	r.world.Events = map[*storage.Component]storage.Values{}
	for i := range r.types {
		t := &r.types[i]
		if t.marked(markNoData) {
			continue
		}
		if resource := r.values(t, int(r.d.Varint(1))); resource.Len > 0 {
			*r.image.Resource(t.component) = resource
		}
		t.events = int(r.d.Varint(math.MaxInt32))
		if events := r.values(t, t.events); events.Len > 0 {
			r.world.Events[t.component] = events
		}
	}
}

// values reads n of a type, and returns none if they are to be skipped.
func (r *reader) values(t *savedType, n int) (v storage.Values) {
	switch {
	case n == 0:
	case t.component == nil && !t.marked(markPresentation):
		r.failUnknown(t)
	case t.component == nil || t.component.Unsaved:
		r.d.Rows(t.name, t.schema, nil, raw.Pointer{}, n)
	case r.d.Spend(n, int(t.component.Layout.Size)):
		r.d.Rows(t.name, t.schema, t.target(), v.AddDefaults(t.component, n), n)
	}
	return v
}

func (r *reader) systems() {
	d := &r.d
	for n := d.Count(); n > 0 && d.Err == nil; n-- {
		s := System{Name: d.Text(), Enabled: d.Varint(1) == 1, Ran: History{Last: d.Varint(maxStamp)}}
		r.stamps(s.Ran.ByTick[:])
		for n := d.Count(); n > 0; n-- {
			i := d.Index(len(r.types))
			if i < 0 {
				return
			}
			t := &r.types[i]
			// A type that is listed twice keeps the events of only one listing.
			count := min(int(d.Varint(uint64(t.events))), r.world.Events[t.component].Len)
			if count > 0 {
				s.Unread = append(s.Unread, Unread{t.component, count})
			}
		}
		r.world.Systems = append(r.world.Systems, s)
	}
	if len(d.Bytes) > 0 {
		d.Fail("it has %d bytes after its end", len(d.Bytes))
	}
}
