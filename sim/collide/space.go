package collide

import (
	"slices"
	"sync"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// Space is a handle for asking which colliders are where. It sees them as they were when the
// system's turn began, inert ones included, and needs no other system. Parallel jobs may share it,
// and it allocates nothing. Each query finds only colliders whose layer is in the given mask, and
// gives them in an order that is the same on every machine.
//
// Queries take a function rather than return an iterator, because inside a job's closure the
// compiler may not inline an iterator, and it then allocates.
type Space struct{ rosters *[2]roster }

// An index is a resource that Spaces share.
type index struct {
	sync.Mutex
	rosters [2]roster
}

type dueIndex struct{ index }

// Traits implements [arche.Traited].
func (*index) Traits() arche.Traits { return arche.External }

// NewSpace lets a system make spatial queries. If colliders have moved since any system last used a
// Space, its turn starts by indexing them again.
func NewSpace(s *arche.Scope) Space { return newSpace(s, arche.ReadResource[index](s), false) }

// NewDueSpace is [NewSpace] for just the colliders whose update group is due on this tick. It suits
// a crowd whose neighbours share a group, since only that part of it is indexed.
func NewDueSpace(s *arche.Scope) Space {
	return newSpace(s, &arche.ReadResource[dueIndex](s).index, true)
}

func newSpace(s *arche.Scope, shared *index, due bool) Space {
	moving, still := newFeeds(s, &shared.rosters, (*Collider).searchFilter)
	for _, src := range slices.Concat(moving.sources, still.sources) {
		if due {
			arche.Due(src.Query)
		}
	}
	s.Before(func() {
		// Systems that run side by side see the same colliders, so only the first has work to do.
		shared.Lock()
		defer shared.Unlock()
		for _, f := range [...]*feed{moving, still} {
			f.survey()
			f.update()
		}
	})
	return Space{&shared.rosters}
}

// A Hit is a collider that a query found.
type Hit struct {
	Entity   arche.Entity
	Distance float32   // from the query's point to the collider's surface; 0 from inside it
	Point    geom.Vec3 // where that distance ends
	Normal   geom.Vec3 // of the surface there; zero from inside
}

func (r *roster) shape(id uint32) Shape { return Shape{r.boxes[id], r.round[id]} }

// InBox calls visit with each entity whose collider overlaps or touches box, until it returns false.
func (s Space) InBox(box geom.Box, layers Mask, visit func(arche.Entity) bool) {
	s.within(box, 0, layers, visit)
}

// InRadius calls visit with each entity whose collider comes within radius of center, until it
// returns false.
func (s Space) InRadius(center geom.Vec3, radius float32, layers Mask, visit func(arche.Entity) bool) {
	s.within(geom.Box{Min: center, Max: center}, radius, layers, visit)
}

func (s Space) within(core geom.Box, radius float32, layers Mask, visit func(arche.Entity) bool) {
	box := core
	if radius != 0 {
		reach := splat(radius + (&Shape{Box: core}).tolerance() + float32(radius*1e-6))
		box = geom.Box{Min: core.Min.Sub(reach), Max: core.Max.Add(reach)}
	}
	for i, more := 0, true; i < len(s.rosters) && more; i++ {
		r := &s.rosters[i]
		r.grid.Overlapping(box, uint32(layers), func(id uint32) bool {
			e := r.entities[id] // loaded first, so that its cache miss overlaps the shape's
			if radius != 0 || r.round[id] {
				if shape := r.shape(id); !(shape.distance(&core) <= radius) {
					return true
				}
			}
			more = visit(e)
			return more
		})
	}
}

// Nearest fills hits with the len(hits) colliders that are nearest to point, within reach, and
// returns those that it found, nearest first. The reach may be infinite.
func (s Space) Nearest(point geom.Vec3, reach float32, layers Mask, hits []Hit) []Hit {
	if len(hits) == 0 {
		return hits
	}
	n, at := 0, geom.Box{Min: point, Max: point}
	for i := range s.rosters {
		r := &s.rosters[i]
		r.grid.Near(point, reach, uint32(layers), func(id uint32) float32 {
			shape := r.shape(id)
			hit := Hit{Entity: r.entities[id], Distance: shape.distance(&at)}
			if !(hit.Distance <= reach) || n == len(hits) && !hit.before(&hits[n-1]) {
				return reach
			}
			if core := shape.core(); hit.Distance > 0 {
				hit.Normal = gap(&at, &core).Unit()
			}
			hit.Point = point.Sub(hit.Normal.Scale(hit.Distance))
			n = min(n+1, len(hits))
			if insert(hits[:n], hit); n == len(hits) {
				reach = hits[n-1].Distance
			}
			return reach
		})
	}
	return hits[:n]
}

func (h *Hit) before(o *Hit) bool {
	return h.Distance < o.Distance || h.Distance == o.Distance && h.Entity.Index() < o.Entity.Index()
}

// insert puts hit in its place among sorted hits, dropping the last.
func insert(hits []Hit, hit Hit) {
	i := len(hits) - 1
	for ; i > 0 && hit.before(&hits[i-1]); i-- {
		hits[i] = hits[i-1]
	}
	hits[i] = hit
}

// Ray is a half-line to cast.
type Ray struct {
	Origin    geom.Vec3
	Direction geom.Vec3    // of any length but 0
	Reach     float32      // how far it goes; 0 means without end
	Ignore    arche.Entity // whose collider it passes through, such as the one that it starts in
}

// Cast returns the first collider that a ray meets, and whether there is one.
func (s Space) Cast(ray Ray, layers Mask) (first Hit, found bool) {
	direction, reach := ray.Direction.Unit(), ray.Reach
	if direction == (geom.Vec3{}) {
		return Hit{}, false
	}
	if reach == 0 || reach > huge {
		reach = huge
	}
	for i := range s.rosters {
		r := &s.rosters[i]
		r.grid.Along(ray.Origin, direction, reach, uint32(layers), func(id uint32) float32 {
			shape := r.shape(id)
			at, ok := cast(geom.Box{Min: ray.Origin, Max: ray.Origin}, 0, direction, reach, &shape)
			if !ok || r.entities[id] == ray.Ignore {
				return reach
			}
			if hit := (Hit{Entity: r.entities[id], Distance: at.time, Normal: at.normal}); !found || hit.before(&first) {
				first, found, reach = hit, true, at.time
			}
			return reach
		})
	}
	if found {
		first.Point = ray.Origin.Add(direction.Scale(first.Distance))
	}
	return first, found
}
