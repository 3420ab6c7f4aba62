package collide

import (
	"slices"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A roster keeps some of the world's colliders in flat arrays, with a grid over them. All of it
// follows from the components, so none of it is saved.
type roster struct {
	grid     grid.Grid
	boxes    []geom.Box
	filters  []grid.Filter
	entities []arche.Entity
	round    []bool
	chunks   []chunkNote
	changed  atomic.Bool // since the grid was built
}

// A chunkNote says what a stretch of the arrays was filled from.
type chunkNote struct {
	head                  arche.Entity
	first, count          int
	transforms, colliders uint64 // their versions
	moved, edited         bool   // since the last update
	alike                 bool   // its colliders have one size and shape, and no offset
	skipped               bool   // it has no place in the arrays
}

// A feed keeps a roster up to date from one system's queries.
type feed struct {
	*roster
	scope      *arche.Scope
	sources    []*source
	filterOf   func(*Collider) grid.Filter
	skipAbsent bool // leave out chunks in which no collider would be in the grid
	// placed, if set, sees each chunk once its boxes are placed, and may widen them. Every chunk
	// is then placed anew on every update.
	placed    func(c *arche.Chunk, src *source, first int)
	stretched []bool // which it has widened
}

// A source is a query that fills one stretch of a roster.
type source struct {
	*arche.Query
	transforms        arche.Reader[sim.Transform]
	colliders         arche.Reader[Collider]
	first, firstChunk int
	place             arche.Job
}

// newFeeds splits the colliders into those that are expected to move, children last, and the rest.
func newFeeds(s *arche.Scope, rosters *[2]roster, filterOf func(*Collider) grid.Filter) (moving, still *feed) {
	moving = &feed{roster: &rosters[0], scope: s, filterOf: filterOf}
	still = &feed{roster: &rosters[1], scope: s, filterOf: filterOf, skipAbsent: true}
	roots, children, rest := moving.addSource(), moving.addSource(), still.addSource()
	arche.Require[sim.Velocity](roots)
	arche.Exclude[sim.Parent](roots)
	arche.Require[sim.Parent](children)
	arche.Exclude[sim.Velocity](rest)
	arche.Exclude[sim.Parent](rest)
	s.OnRestore(func() { moving.forget(); still.forget() })
	return moving, still
}

func (f *feed) addSource() *arche.Query {
	q := f.scope.Query()
	src := &source{Query: q, transforms: arche.Read[sim.Transform](q), colliders: arche.Read[Collider](q)}
	src.place = func(c *arche.Chunk) { f.place(c, src) }
	f.sources = append(f.sources, src)
	return q
}

func (r *roster) forget() {
	r.chunks = r.chunks[:0]
	r.changed.Store(true)
}

// survey notes which chunks need placing and fits the arrays to them. It returns the number of colliders.
func (f *feed) survey() int {
	n, chunks := 0, 0
	for _, src := range f.sources {
		src.first, src.firstChunk = n, chunks
		for c := range src.Chunks {
			if note := f.note(c, src, chunks, n); !note.skipped {
				n += note.count
			}
			chunks++
		}
	}
	if f.chunks = f.chunks[:chunks]; n == len(f.boxes) {
		return n // without a write, since another system may be searching these arrays
	}
	f.changed.Store(true)
	for i := 0; i < chunks && n > cap(f.boxes); i++ { // the arrays are about to lose their contents
		f.chunks[i].edited, f.chunks[i].moved = true, true
	}
	f.boxes, f.filters = buffer.Scratch(f.boxes, n), buffer.Scratch(f.filters, n)
	f.entities, f.round = buffer.Scratch(f.entities, n), buffer.Scratch(f.round, n)
	return n
}

// note compares a chunk with what the arrays were filled from.
func (f *feed) note(c *arche.Chunk, src *source, index, first int) *chunkNote {
	if index == len(f.chunks) {
		f.chunks = append(f.chunks, chunkNote{})
	}
	was := &f.chunks[index]
	now := chunkNote{
		head: c.Entities()[0], first: first, count: c.Len(), alike: was.alike, skipped: was.skipped,
		transforms: src.transforms.Version(c), colliders: src.colliders.Version(c),
	}
	if now.edited = now.head != was.head || now.count != was.count || now.colliders != was.colliders; now.edited {
		now.skipped = f.skipAbsent && f.allAbsent(src.colliders.In(c))
	}
	now.edited = now.edited || now.first != was.first
	now.moved = now.edited || now.transforms != was.transforms || f.placed != nil
	*was = now
	return was
}

func (f *feed) allAbsent(colliders []Collider) bool {
	for i := range colliders {
		if f.filterOf(&colliders[i]).Role != grid.Absent {
			return false
		}
	}
	return true
}

// update brings the surveyed roster up to date, and reports whether anything in it changed.
func (f *feed) update() bool {
	if slices.ContainsFunc(f.chunks, func(n chunkNote) bool { return n.moved && !n.skipped }) {
		for _, src := range f.sources {
			src.Run(src.place)
		}
	}
	if !f.changed.Swap(false) {
		return false
	}
	f.grid.Runner = f.scope
	f.grid.Build(f.boxes, f.filters)
	return true
}

func (f *feed) place(c *arche.Chunk, src *source) {
	note, colliders := &f.chunks[src.firstChunk+c.Index()], src.colliders.In(c)
	if !note.moved || note.skipped {
		return
	}
	changed := false
	if note.edited {
		changed, note.alike = f.describe(c.Entities(), colliders, note.first), alike(colliders)
	}
	switch boxes := f.boxes[note.first:][:note.count]; {
	case !changed && f.placed == nil && !f.changed.Load():
		// Many a job takes a chunk for writing and leaves it as it was, so look before rebuilding.
		if !replaceBoxes(boxes, colliders, src.transforms.In(c)) {
			return
		}
	case note.alike:
		placeAlike(boxes, &colliders[0], src.transforms.In(c))
	default:
		placeBoxes(boxes, colliders, src.transforms.In(c))
	}
	if f.changed.Store(true); f.placed != nil {
		f.placed(c, src, note.first)
	}
}

func (f *feed) describe(entities []arche.Entity, colliders []Collider, first int) (changed bool) {
	copy(f.entities[first:], entities)
	filters, round := f.filters[first:], f.round[first:]
	for i := range colliders {
		filter := f.filterOf(&colliders[i])
		changed = changed || filter != filters[i]
		filters[i], round[i] = filter, colliders[i].Round
	}
	return changed
}
