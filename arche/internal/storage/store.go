package storage

import (
	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/raw"
)

// Store is all of a world's tables and entities.
type Store struct {
	Roster
	Clock Stamp
	Types Registry
	Names Names

	Tables  []*Table // by id; nil where one has been freed
	Ordered []*Table // by key
	Aged    []*Table // by serial
	Root    *Table   // of entities with no component
	// Version changes whenever a table is made or freed, and Sweeps whenever one is freed.
	Version, Sweeps uint64
	// Departed is when rows last left in a way that no table remembers: by a restore, or from a
	// table that has been freed since.
	Departed Stamp

	// Groups is the component whose values are a [Group].
	Groups *Component
	// register is given a type that the store has not met, and must add it to Types.
	register func(raw.Type) *Component

	eras        uint64 // how many have begun
	recent      recentSpawn
	sharedEdges map[sharedEdge]*Table
	freeIDs     []uint32 // falling, so that the lowest is reused first
	scratch     schema.Encoder
	outfits     []outfit
	watchAll    bool // some observer cares about every despawn
}

// Init readies the zero Store.
func (s *Store) Init(register func(raw.Type) *Component) {
	s.register, s.Clock = register, 1
	s.Slots = make([]Slot, 1)
	s.recent.types = make([]bucket, 0, 32) // so that the first spawn after Reserve allocates nothing
	s.Types.buckets = make([]bucket, 256)
	s.Tables = []*Table{Nowhere: {}}
	s.sharedEdges = map[sharedEdge]*Table{}
	s.Names.byText = map[string]uint32{}
	s.Names.Index("")
	s.Root = s.TableOf(nil)
}

// Component returns the record of a type, registering it on first sight.
func (s *Store) Component(t raw.Type) *Component {
	if c := s.Types.Find(t); c != nil {
		return c
	}
	return s.register(t)
}

// TableAt returns the table that e is in, which is Nowhere if it is not alive.
func (s *Store) TableAt(e Entity) *Table { return s.Tables[s.Find(e).Table] }

// WatchAdds has the tables with c report their new rows.
func (s *Store) WatchAdds(c *Component) {
	c.watchAdds = true
	s.noteWatchers(s.Ordered...)
}

// WatchEnds has the tables with c report their lost rows, or all tables if c is nil.
func (s *Store) WatchEnds(c *Component) {
	if c == nil {
		s.watchAll = true
	} else {
		c.watchEnds = true
	}
	s.noteWatchers(s.Ordered...)
}

func (s *Store) noteWatchers(tables ...*Table) {
	for _, t := range tables {
		if t.Stored == nil {
			s.dress(t)
		}
		t.WatchEnds = s.watchAll
		for _, p := range t.Parts {
			t.WatchAdds = t.WatchAdds || p.watchAdds
			t.WatchEnds = t.WatchEnds || p.watchEnds
		}
	}
}
