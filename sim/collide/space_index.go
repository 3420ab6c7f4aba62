package collide

import (
	"math"
	"sync"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/cells"
	"example.com/throng/sim/collide/internal/query"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// An index is a resource that Spaces share. All of it follows from the components, so none of it is
// saved.
type index struct {
	sync.Mutex
	// One is of the colliders that are expected to move, and one of the rest. A catalog that has grown
	// too large is replaced by an equal one, since another system may be searching it.
	catalogs [2]atomic.Pointer[catalog]
	maps     cells.Maps
}

type dueIndex struct{ index }

// Traits implements [arche.Traited].
func (*index) Traits() arche.Traits { return arche.External }

// A catalog is a copy of some of the world's colliders, in the order of their chunks.
type catalog struct {
	query.Index
	entities []arche.Entity // by ID
	copies   []chunkCopy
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
	*catalog // during an update
	shared   *atomic.Pointer[catalog]
	slack    query.Slack
	sources  []*copySource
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
	moving, still := newCopier(&x.catalogs[0]), newCopier(&x.catalogs[1])
	roots, children, rest := moving.addSource(s, due), moving.addSource(s, due), still.addSource(s, due)
	arche.Require[sim.Velocity](roots)
	arche.Exclude[sim.Parent](roots)
	arche.Require[sim.Parent](children)
	arche.Exclude[sim.Velocity](rest)
	arche.Exclude[sim.Parent](rest)
	maps := newMapSource(s)
	s.Before(func() {
		// Systems that run side by side see the same colliders, so only the first has work to do.
		x.Lock()
		defer x.Unlock()
		moving.update(s)
		still.update(s)
		x.maps.Update(maps)
	})
}

func newCopier(shared *atomic.Pointer[catalog]) *copier {
	shared.CompareAndSwap(nil, new(catalog))
	return &copier{shared: shared}
}

func (cp *copier) addSource(s *arche.Scope, due bool) *arche.Query {
	q := s.Query()
	if due {
		arche.Due(q)
	}
	src := &copySource{Query: q, transforms: arche.Read[sim.Transform](q), colliders: arche.Read[Collider](q)}
	src.copyChunk = func(c *arche.Chunk) {
		if state := &cp.copies[src.firstChunk+c.Index()]; !state.fresh {
			cp.store(state.first, c.Entities(), src.colliders.In(c), src.transforms.In(c))
			state.fresh = true
		}
	}
	cp.sources = append(cp.sources, src)
	return q
}

func (cp *copier) update(s *arche.Scope) {
	cp.catalog = cp.shared.Load()
	if cp.slack.Excessive(&cp.Index) {
		cp.catalog, cp.slack = new(catalog), query.Slack{}
	}
	n, fresh := cp.findChanges()
	if n != len(cp.entities) {
		cp.Resize(n)
		cp.entities = buffer.Resized(cp.entities, n)
	}
	if !fresh {
		for _, src := range cp.sources {
			src.Run(src.copyChunk)
		}
	}
	cp.Update(s)
	cp.shared.Store(cp.catalog)
	cp.catalog = nil
}

// findChanges notes which chunks must be copied again. It returns the number of colliders, and whether
// every copy is fresh.
func (cp *copier) findChanges() (n int, fresh bool) {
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

// store copies a chunk's colliders, and notes the layers in which that changes anything. Often a job
// takes a chunk for writing and leaves it as it was, and so does a load.
func (c *catalog) store(first int, entities []arche.Entity, colliders []Collider, transforms []sim.Transform) {
	copy(c.entities[first:], entities)
	shapes, layers, transforms := c.Shapes[first:][:len(colliders)], c.Layers[first:][:len(colliders)], transforms[:len(colliders)]
	var changed, moved uint32
	for i := range colliders {
		collider, t, s := &colliders[i], &transforms[i], &shapes[i]
		// This is Collider.Shape, with no call for the commonest colliders.
		half := collider.Size.Mul(t.Scale).Scale(0.5)
		if collider.Round {
			half = shape.Splat(shape.Largest(half))
		}
		lo, hi, radius := t.Position.Sub(half), t.Position.Add(half), float32(0)
		if collider.Offset != (geom.Vec3{}) || half.X < 0 || half.Y < 0 || half.Z < 0 {
			box := collider.Shape(t).Box
			lo, hi = box.Min, box.Max
		}
		if collider.Round { // a point, grown by the radius
			center := lo.Add(hi).Scale(0.5)
			lo, hi, radius = center, center, float32((hi.X-lo.X)*0.5)
		}
		layer := collider.Layer % query.Layers
		if collider.Off || !lo.Finite() || !hi.Finite() || radius > math.MaxFloat32 {
			layer = query.Absent
		}
		if layer != layers[i] {
			changed |= 1<<layer | 1<<layers[i]
			layers[i], s.ID = layer, int32(first+i)
		}
		if lo != s.Core.Min || hi != s.Core.Max || radius != s.Radius {
			moved |= 1 << layer
			s.Core.Min, s.Core.Max, s.Radius = lo, hi, radius
		}
	}
	c.Changed(changed)
	c.Moved(moved)
}
