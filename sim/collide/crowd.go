package collide

import (
	"math"
	"math/bits"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/dense"
	"example.com/throng/sim/collide/internal/solve"
	"example.com/throng/sim/geom"
)

const (
	// minMembers is the fewest walkers, and the fewest contacts on the last tick, for which a dense
	// crowd repays its set-up.
	minMembers = 64
	// maxCirclesPerContact is the most circles for each of the last tick's contacts. With more, so few would
	// become members that sorting them all would be a waste.
	maxCirclesPerContact = 4
)

// A crowdBuilder is the stage that puts the bulk of a crowd in a [dense.Crowd], which bypasses the
// graph. The two paths round differently, so membership must follow from the state alone, and never
// from who sleeps.
type crowdBuilder struct {
	*dense.Sorter
	store    *store
	placer   *placer
	columns  *crowdColumns
	chunks   []crowdChunk // of the moving roots
	filter   crowdFilter  // of all that may join
	compound []uint64     // by entity index: the last round in which it also owned a child's collider

	shoves           []solve.Shove
	carries          bool // some member may have children
	enlistJob, shove arche.Job
}

// crowdColumns is a query over the same chunks as the placer's moving roots, that can write them.
type crowdColumns struct {
	*arche.Query
	transforms arche.Writer[sim.Transform]
	velocities arche.Writer[sim.Velocity]
	children   *arche.Query
}

func newCrowdColumns(s *arche.Scope) *crowdColumns {
	q, children := s.Query(), s.Query()
	arche.Require[Collider](q)
	arche.Exclude[sim.Parent](q)
	arche.Require[sim.Parent](children)
	return &crowdColumns{q, arche.Write[sim.Transform](q), arche.Write[sim.Velocity](q), children}
}

// A crowdFilter sums up the masks of some circles.
type crowdFilter struct {
	layers  Mask
	stops   Mask // the layers to which all are solid and just stop, and for which none is a trigger
	watches Mask // the layers to which any is solid or a trigger
}

func (f crowdFilter) with(other crowdFilter) crowdFilter {
	return crowdFilter{f.layers | other.layers, f.stops & other.stops, f.watches | other.watches}
}

// uniform reports whether every two of the circles would make the same kind of contact.
func (f crowdFilter) uniform() bool { return f.layers&^f.stops == 0 }

// A crowdChunk says what a chunk could give to a crowd.
type crowdChunk struct {
	head    arche.Entity
	rows    int
	version uint64 // of its colliders
	crowdFilter
	stopping Mask // the layers to which its responses are to just stop
	circles  int  // how many of its colliders may join
	alike    bool // all may, and they are of one size
	joins    bool // on this tick
}

func newCrowdBuilder(s *arche.Scope, store *store, placer *placer, columns *crowdColumns, layout *dense.Layout) *crowdBuilder {
	k := &crowdBuilder{Sorter: dense.NewSorter(s, layout), store: store, placer: placer, columns: columns}
	k.enlistJob, k.shove = k.enlist, k.shoveChunk
	return k
}

// form makes this tick's crowd, given how many contacts the last tick had.
func (k *crowdBuilder) form(contacts int) {
	k.Empty()
	if contacts < minMembers {
		return
	}
	if circles := k.chooseChunks(); circles < minMembers || circles > maxCirclesPerContact*contacts {
		return
	}
	k.markCompound()
	k.Begin(k.placer.moving.Len(), len(k.chunks))
	k.placer.roots.Run(k.enlistJob)
	k.Sort(minMembers)
}

// chooseChunks starts from the layer that has most circles, and takes every chunk that agrees with
// those so far. It returns how many circles they have.
func (k *crowdBuilder) chooseChunks() (circles int) {
	var byLayer [33]int
	n, most := 0, 0
	for c := range k.placer.roots.Chunks {
		n++
		k.chunks = buffer.Resized(k.chunks, n)
		chunk := k.describe(c, &k.chunks[n-1])
		layer := bits.TrailingZeros32(uint32(chunk.layers))
		byLayer[layer] += chunk.circles
		if byLayer[layer] > byLayer[most] {
			most = layer
		}
	}
	k.chunks, k.filter = k.chunks[:n], crowdFilter{layers: 1 << most, stops: All}
	for i := range k.chunks {
		chunk := &k.chunks[i]
		chunk.joins = chunk.circles > 0 && k.filter.with(chunk.crowdFilter).uniform()
		if chunk.joins {
			k.filter, circles = k.filter.with(chunk.crowdFilter), circles+chunk.circles
		}
	}
	return circles
}

func (k *crowdBuilder) describe(c *arche.Chunk, chunk *crowdChunk) *crowdChunk {
	colliders := k.placer.roots.colliders
	head, version := c.Entities()[0], colliders.Version(c)
	if chunk.head == head && chunk.rows == c.Len() && chunk.version == version {
		return chunk
	}
	*chunk = crowdChunk{head: head, rows: c.Len(), version: version, alike: true}
	if k.placer.rigids.In(c) == nil {
		return chunk
	}
	chunk.stopping = k.store.responses.Get(head).plainStops()
	chunk.stops = chunk.stopping
	all := colliders.In(c)
	for i := range all {
		it := &all[i]
		may := it.mayCrowd(chunk.stopping)
		if may {
			chunk.crowdFilter = chunk.with(crowdFilter{1 << (it.Layer & 31), it.Solid &^ it.Trigger, it.Solid | it.Trigger})
			chunk.circles++
		}
		chunk.alike = chunk.alike && may && it.Size == all[0].Size
	}
	return chunk
}

// plainStops returns the layers to whose solids r, which may be nil, responds just as by default.
func (r *Responses) plainStops() Mask {
	layers := All
	for layer := 0; r != nil && layer < len(r.Solid); layer++ {
		if it := r.Solid[layer]; it.Action > Stop || math.Float32bits(it.Restitution) != 0 {
			layers &^= 1 << layer
		}
	}
	return layers
}

func (c *Collider) mayCrowd(stopping Mask) bool {
	return c.Round && !c.Off && !c.Silent && c.Offset == geom.Vec3{} && (c.Solid & stopping &^ c.Trigger).Has(c.Layer)
}

// markCompound marks the bodies that have more colliders than their own, which must be solved as one.
func (k *crowdBuilder) markCompound() {
	if owners := &k.store.owners; owners.any {
		k.compound = buffer.Resized(k.compound, len(owners.known))
		for _, child := range k.placer.moving.Entities[k.placer.firstChild:] {
			k.compound[k.store.ownerOf(child).Index()] = owners.round
		}
	}
}

func (k *crowdBuilder) enlist(c *arche.Chunk) {
	chunk, p, owners := &k.chunks[c.Index()], k.placer, &k.store.owners
	if !chunk.joins {
		return
	}
	colliders := p.roots.colliders.In(c)
	batch := dense.Batch{
		First: p.movingBoxes.chunks[c.Index()].first, Entities: c.Entities(),
		Transforms: p.roots.transforms.In(c), Velocities: p.velocities.In(c), Rigids: p.rigids.In(c), Sizes: []geom.Vec3{colliders[0].Size},
		Step: k.store.dt * float32(c.Group().Period), Due: c.Group().Due(k.store.tick), Gravity: k.store.gravity,
	}
	if !chunk.alike || owners.any {
		var sizes [arche.ChunkRows]geom.Vec3
		for i, e := range batch.Entities {
			if colliders[i].mayCrowd(chunk.stopping) && (!owners.any || k.compound[e.Index()] != owners.round) {
				sizes[i] = colliders[i].Size
			}
		}
		batch.Sizes = sizes[:len(colliders)]
	}
	k.Enlist(c.Index(), &batch)
}

// apply writes the members' outcomes to their components.
func (k *crowdBuilder) apply(shoves []solve.Shove) {
	if k.Members > 0 {
		k.shoves, k.carries = shoves, k.columns.children.Len() > 0
		k.columns.Run(k.shove)
	}
}

func (k *crowdBuilder) shoveChunk(c *arche.Chunk) {
	seats := k.Seats(c.Index())
	if len(seats) == 0 || !c.Group().Due(k.store.tick) {
		return
	}
	// The seats are in no order, so only this copy waits for memory, and its misses overlap.
	var shoves [arche.ChunkRows]solve.Shove
	all := k.shoves
	for _, seat := range seats {
		shoves[seat.Row%arche.ChunkRows] = all[seat.Slot]
	}
	transforms := k.columns.transforms.In(c)
	velocities, members := k.columns.velocities.In(c)[:len(transforms)], k.Taken[k.placer.movingBoxes.chunks[c.Index()].first:][:len(transforms)]
	for row, shove := range shoves[:len(transforms)] {
		if members[row] {
			at, velocity := &transforms[row].Position, &velocities[row].Linear
			at.X, at.Y, velocity.X, velocity.Y = at.X+shove.Push.X, at.Y+shove.Push.Y, shove.Velocity.X, shove.Velocity.Y
		}
	}
	for row := 0; k.carries && row < len(transforms); row++ {
		if push := shoves[row].Push; push != (geom.Vec2{}) {
			k.store.carryChildren(c.Entities()[row], push.Vec3())
		}
	}
}
