package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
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
}

// A feed keeps a roster up to date from one system's queries.
type feed struct {
	*roster
	scope    *arche.Scope
	sources  []*source
	filterOf func(*Collider) grid.Filter
	// placed, if set, sees each chunk once its boxes are placed, and may widen them. Every chunk
	// is then placed anew on every update.
	placed func(c *arche.Chunk, src *source, first int)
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
	still = &feed{roster: &rosters[1], scope: s, filterOf: filterOf}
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

// resize fits the arrays to the sources, and returns the number of colliders.
func (f *feed) resize() int {
	n := 0
	for _, src := range f.sources {
		src.first = n
		n += src.Len()
	}
	if n == len(f.boxes) {
		return n
	}
	if f.changed.Store(true); n > cap(f.boxes) {
		f.forget()
	}
	f.boxes, f.filters = resized(f.boxes, n), resized(f.filters, n)
	f.entities, f.round = resized(f.entities, n), resized(f.round, n)
	return n
}

// update brings the resized roster up to date, and reports whether anything in it changed.
func (f *feed) update() bool {
	chunks := 0
	for _, src := range f.sources {
		src.firstChunk = chunks
		stale := false
		for c := range src.Chunks() {
			stale = f.note(c, src, chunks) || stale
			chunks++
		}
		if stale {
			src.Run(src.place)
		}
	}
	f.chunks = f.chunks[:chunks]
	if !f.changed.Swap(false) {
		return false
	}
	f.grid.Runner = f.scope
	f.grid.Build(f.boxes, f.filters)
	return true
}

// note compares a chunk with what the arrays were filled from, and reports whether it needs placing.
func (f *feed) note(c *arche.Chunk, src *source, index int) bool {
	if index == len(f.chunks) {
		f.chunks = append(f.chunks, chunkNote{})
	}
	was := &f.chunks[index]
	now := chunkNote{
		head: c.Entities()[0], first: src.first + c.Offset(), count: c.Len(),
		transforms: src.transforms.Version(c), colliders: src.colliders.Version(c),
	}
	now.edited = now.head != was.head || now.first != was.first || now.count != was.count || now.colliders != was.colliders
	now.moved = now.edited || now.transforms != was.transforms || f.placed != nil
	*was = now
	return now.moved
}

func (f *feed) place(c *arche.Chunk, src *source) {
	note, colliders := &f.chunks[src.firstChunk+c.Index()], src.colliders.In(c)
	if !note.moved {
		return
	}
	// Many a job takes a chunk for writing and leaves it as it was, so look before rebuilding.
	changed := note.edited && f.describe(c.Entities(), colliders, note.first)
	if boxes := f.boxes[note.first:][:note.count]; changed || f.placed != nil || f.changed.Load() {
		placeBoxes(boxes, colliders, src.transforms.In(c))
	} else if !replaceBoxes(boxes, colliders, src.transforms.In(c)) {
		return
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

func placeBoxes(boxes []geom.Box, colliders []Collider, transforms []sim.Transform) {
	colliders, transforms = colliders[:len(boxes)], transforms[:len(boxes)]
	for i := range boxes {
		c, t, b := &colliders[i], &transforms[i], &boxes[i]
		half := c.Size.Mul(t.Scale).Scale(0.5)
		if c.Round || c.Offset != (geom.Vec3{}) || half.X < 0 || half.Y < 0 || half.Z < 0 {
			*b = c.Shape(t).Box
			continue
		}
		b.Min, b.Max = t.Position.Sub(half), t.Position.Add(half) // Shape's commonest case
	}
}

func replaceBoxes(boxes []geom.Box, colliders []Collider, transforms []sim.Transform) (changed bool) {
	for i := range boxes {
		if b := colliders[i].Shape(&transforms[i]).Box; b != boxes[i] {
			boxes[i], changed = b, true
		}
	}
	return changed
}

// resized returns s at length n with undefined contents. It leaves room to grow, so that a count
// that wavers from tick to tick soon stops allocating.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4+min(4*n, 512))
	}
	return s[:n]
}

// pieces returns how many pieces of the given size hold n things.
func pieces(n, size int) int { return (n + size - 1) / size }

// piece returns the ends of piece i.
func piece(i, n, size int) (from, to int) { return i * size, min(n, (i+1)*size) }
