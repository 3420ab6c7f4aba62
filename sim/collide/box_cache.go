package collide

import (
	"slices"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A boxCache keeps a set of boxes up to date from some queries, chunk by chunk. All of it follows from
// the components, so none of it is saved.
type boxCache struct {
	*broad.Set
	sources    []*source
	chunks     []chunkState
	skipAbsent bool        // leave out chunks in which no collider would be in the grid
	changed    atomic.Bool // since the last update
	// placed, if set, sees each chunk once its boxes are placed, and may widen them. Every chunk is
	// then placed anew on every update.
	placed func(c *arche.Chunk, src *source, compareChunk *chunkState)
}

// A source is a query that fills one stretch of a boxCache.
type source struct {
	*arche.Query
	transforms        arche.Reader[sim.Transform]
	colliders         arche.Reader[Collider]
	first, firstChunk int // in the set, and among the chunks
	place             arche.Job
}

// A chunkState says what a stretch of the set was filled from.
type chunkState struct {
	head                  arche.Entity
	first, count          int
	transforms, colliders uint64 // their versions
	moved, edited         bool   // since the last update
	skipped               bool   // it has no place in the set
	rigids                uint64 // their version when last found to be neither fast nor falling, or 0
	long                  bool   // it has a fast body whose path must be cut
	summary
}

// A summary says what a chunk's colliders have in common.
type summary struct {
	alike                      bool // one size and shape, and no offset
	anyRound, anySolid, anyOff bool
}

func (r *boxCache) addSource(s *arche.Scope) *source {
	q := s.Query()
	src := &source{Query: q, transforms: arche.Read[sim.Transform](q), colliders: arche.Read[Collider](q)}
	src.place = func(c *arche.Chunk) { r.place(c, src) }
	r.sources = append(r.sources, src)
	return src
}

// invalidate makes the next update compare every collider.
func (r *boxCache) invalidate() { r.chunks = r.chunks[:0] }

// release drops the set, for the next update to fill a new one.
func (r *boxCache) release() {
	r.Set, r.chunks = new(broad.Set), nil
	r.changed.Store(true)
}

// findChanges notes which chunks need placing, and fits the set to them. It reports whether any does.
func (r *boxCache) findChanges() (stale bool) {
	n, chunks := 0, 0
	for _, src := range r.sources {
		src.first, src.firstChunk = n, chunks
		for c := range src.Chunks {
			if state := r.compareChunk(c, src, chunks, n); !state.skipped {
				n += state.count
			}
			chunks++
		}
	}
	r.chunks = r.chunks[:chunks]
	if n != r.Len() {
		r.changed.Store(true)
		if !r.Resize(n) {
			for i := range r.chunks {
				r.chunks[i].edited, r.chunks[i].moved = true, true
			}
		}
	}
	return r.changed.Load() || slices.ContainsFunc(r.chunks, func(n chunkState) bool { return n.moved && !n.skipped })
}

// compareChunk compares a chunk with what the set was filled from.
func (r *boxCache) compareChunk(c *arche.Chunk, src *source, index, first int) *chunkState {
	if index == len(r.chunks) {
		r.chunks = append(r.chunks, chunkState{})
	}
	was := &r.chunks[index]
	now := chunkState{
		head: c.Entities()[0], first: first, count: c.Len(), summary: was.summary, skipped: was.skipped,
		transforms: src.transforms.Version(c), colliders: src.colliders.Version(c),
	}
	now.edited = now.head != was.head || now.count != was.count || now.colliders != was.colliders
	if now.edited {
		now.skipped = r.skipAbsent && allAbsent(src.colliders.In(c))
	}
	now.edited = now.edited || now.first != was.first
	if !now.edited {
		now.rigids = was.rigids
	}
	now.moved = now.edited || now.transforms != was.transforms || r.placed != nil
	*was = now
	return was
}

func allAbsent(colliders []Collider) bool {
	for i := range colliders {
		if colliders[i].pairFilter().Role != grid.Absent {
			return false
		}
	}
	return true
}

// update brings the surveyed set up to date, and reports whether its grid must be built again.
func (r *boxCache) update() (changed bool) {
	for _, src := range r.sources {
		src.Run(src.place)
	}
	return r.changed.Swap(false)
}

func (r *boxCache) place(c *arche.Chunk, src *source) {
	state := &r.chunks[src.firstChunk+c.Index()]
	if !state.moved || state.skipped {
		return
	}
	colliders, transforms, boxes := src.colliders.In(c), src.transforms.In(c), r.Boxes[state.first:][:state.count]
	if state.edited && r.describe(state, c.Entities(), colliders) {
		r.changed.Store(true)
	}
	if r.placed != nil {
		state.placeBoxes(boxes, colliders, transforms)
	} else {
		// Often a job takes a chunk for writing and leaves it as it was, and so does a load.
		var fresh [arche.ChunkRows]geom.Box
		state.placeBoxes(fresh[:state.count], colliders, transforms)
		if !slices.Equal(boxes, fresh[:state.count]) {
			r.changed.Store(true)
			copy(boxes, fresh[:])
		}
	}
	if state.anyRound || state.edited {
		state.roundCorners(r.Radii[state.first:][:state.count], boxes, colliders)
	}
	if r.placed != nil {
		r.placed(c, src, state)
	}
}

// describe stores what does not change when a chunk's colliders move, and reports whether any filter
// has changed.
func (r *boxCache) describe(state *chunkState, entities []arche.Entity, colliders []Collider) (changed bool) {
	copy(r.Entities[state.first:], entities)
	filters, size, round := r.Filters[state.first:][:len(colliders)], colliders[0].Size, colliders[0].Round
	sum := summary{alike: true}
	for i := range colliders {
		c := &colliders[i]
		if filter := c.pairFilter(); filter != filters[i] {
			filters[i], changed = filter, true
		}
		sum.alike = sum.alike && c.Size == size && c.Round == round && c.Offset == geom.Vec3{}
		sum.anyRound, sum.anySolid, sum.anyOff = sum.anyRound || c.Round, sum.anySolid || c.Solid != 0, sum.anyOff || c.Off
	}
	state.summary = sum
	return changed
}

func (s summary) placeBoxes(boxes []geom.Box, colliders []Collider, transforms []sim.Transform) {
	if s.alike {
		placeAlike(boxes, &colliders[0], transforms)
	} else {
		placeBoxes(boxes, colliders, transforms)
	}
}

func (s summary) roundCorners(radii []float32, boxes []geom.Box, colliders []Collider) {
	if !s.anyRound {
		clear(radii)
		return
	}
	boxes, colliders = boxes[:len(radii)], colliders[:len(radii)]
	for i := range radii {
		radii[i] = (boxes[i].Max.X - boxes[i].Min.X) * 0.5
	}
	for i := 0; i < len(radii) && !s.alike; i++ {
		if !colliders[i].Round {
			radii[i] = 0
		}
	}
}
