package collide

import (
	"sync"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/query"
	"example.com/throng/sim/geom"
)

// An index is a resource that Spaces share. All of it follows from the components, so none of it is
// saved.
type index struct {
	sync.Mutex
	catalogs [2]catalog // of the colliders that are expected to move, and of the rest
}

type dueIndex struct{ index }

// Traits implements [arche.Traited].
func (*index) Traits() arche.Traits { return arche.External }

// A catalog is a copy of some of the world's colliders, in the order of their chunks.
type catalog struct {
	query.Index
	entities []arche.Entity // by ID
	copies   []chunkCopy
	changed  atomic.Uint32 // the layers whose shapes are no longer those in their trees
}

// A chunkCopy says what a stretch of a catalog was copied from.
type chunkCopy struct {
	head                  arche.Entity
	first, count          int
	transforms, colliders uint64 // their versions
	fresh                 bool
}

// A copier keeps a catalog up to date through one system's queries.
type copier struct {
	*catalog
	sources []*copySource
}

// A copySource is a query that fills one stretch of a catalog.
type copySource struct {
	*arche.Query
	transforms arche.Reader[sim.Transform]
	colliders  arche.Reader[Collider]
	firstChunk int
	copyChunk  arche.Job
}

// watch brings the index up to date at the start of each of a system's turns.
func (x *index) watch(s *arche.Scope, due bool) {
	moving, still := &copier{catalog: &x.catalogs[0]}, &copier{catalog: &x.catalogs[1]}
	roots, children, rest := moving.addSource(s, due), moving.addSource(s, due), still.addSource(s, due)
	arche.Require[sim.Velocity](roots)
	arche.Exclude[sim.Parent](roots)
	arche.Require[sim.Parent](children)
	arche.Exclude[sim.Velocity](rest)
	arche.Exclude[sim.Parent](rest)
	s.OnRestore(func() {
		// Versions no longer tell what has changed, so every shape is compared.
		moving.copies, still.copies = moving.copies[:0], still.copies[:0]
	})
	s.Before(func() {
		// Systems that run side by side see the same colliders, so only the first has work to do.
		x.Lock()
		defer x.Unlock()
		moving.update()
		still.update()
	})
}

func (cp *copier) addSource(s *arche.Scope, due bool) *arche.Query {
	q := s.Query()
	if due {
		arche.Due(q)
	}
	src := &copySource{Query: q, transforms: arche.Read[sim.Transform](q), colliders: arche.Read[Collider](q)}
	src.copyChunk = func(c *arche.Chunk) {
		if note := &cp.copies[src.firstChunk+c.Index()]; !note.fresh {
			cp.store(note.first, c.Entities(), src.colliders.In(c), src.transforms.In(c))
			note.fresh = true
		}
	}
	cp.sources = append(cp.sources, src)
	return q
}

func (cp *copier) update() {
	n, fresh := cp.survey()
	if n != len(cp.entities) {
		cp.resize(n)
	}
	if !fresh {
		for _, src := range cp.sources {
			src.Run(src.copyChunk)
		}
	}
	if layers := cp.changed.Swap(0); layers != 0 {
		cp.Changed(layers)
	}
}

// survey notes which chunks must be copied again. It returns the number of colliders, and whether
// every copy is fresh.
func (cp *copier) survey() (n int, fresh bool) {
	chunks, fresh := 0, true
	for _, src := range cp.sources {
		src.firstChunk = chunks
		for c := range src.Chunks {
			if chunks == len(cp.copies) {
				cp.copies = append(cp.copies, chunkCopy{})
			}
			now := chunkCopy{c.Entities()[0], n, c.Len(), src.transforms.Version(c), src.colliders.Version(c), true}
			if now != cp.copies[chunks] {
				now.fresh, fresh = false, false
				cp.copies[chunks] = now
			}
			n += c.Len()
			chunks++
		}
	}
	cp.copies = cp.copies[:chunks]
	return n, fresh
}

func (c *catalog) resize(n int) {
	had, gone := len(c.Layers), uint32(0)
	for _, layer := range c.Layers[min(n, had):] {
		gone |= 1 << layer
	}
	c.changed.Or(gone)
	c.Shapes, c.Layers, c.entities = buffer.Resized(c.Shapes, n), buffer.Resized(c.Layers, n), buffer.Resized(c.entities, n)
	for i := had; i < n; i++ {
		c.Layers[i] = query.Absent
	}
}

// store copies a chunk's colliders, and notes the layers in which that changes anything. Many a job
// takes a chunk for writing and leaves it as it was, and so does a restore.
func (c *catalog) store(first int, entities []arche.Entity, colliders []Collider, transforms []sim.Transform) {
	copy(c.entities[first:], entities)
	shapes, layers, changed := c.Shapes[first:][:len(colliders)], c.Layers[first:][:len(colliders)], uint32(0)
	for i := range colliders {
		placed := colliders[i].Shape(&transforms[i])
		shape, layer := query.Shape{Core: placed.Box, Radius: placed.Radius(), ID: int32(first + i)}, colliders[i].Layer%query.Layers
		if placed.Round {
			center := placed.Center()
			shape.Core = geom.Box{Min: center, Max: center}
		}
		if colliders[i].Off || !shape.Finite() {
			layer = query.Absent
		}
		if shape != shapes[i] || layer != layers[i] {
			changed |= 1<<layer | 1<<layers[i]
			shapes[i], layers[i] = shape, layer
		}
	}
	c.changed.Or(changed)
}
