package collide

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/query"
	"example.com/throng/sim/geom"
)

// Space is a handle for asking which colliders are where. It sees them as they were when the
// system's turn began, inert ones included, and needs no other system. Parallel jobs may share it,
// and it allocates nothing. Each query finds only colliders whose layer is in the given mask, and
// gives them in an order that is the same on every machine.
//
// Queries take a function rather than return an iterator, because inside a job's closure the
// compiler may not inline an iterator, and it then allocates.
type Space struct{ catalogs *[2]catalog }

// NewSpace lets a system make spatial queries. If colliders have moved since any system last used a
// Space, its turn starts by indexing them again.
func NewSpace(s *arche.Scope) Space { return newSpace(s, arche.ReadResource[index](s), false) }

// NewDueSpace is [NewSpace] for just the colliders whose update group is due on this tick. It suits
// a crowd whose neighbours share a group, since only that part of it is indexed.
func NewDueSpace(s *arche.Scope) Space {
	return newSpace(s, &arche.ReadResource[dueIndex](s).index, true)
}

func newSpace(s *arche.Scope, shared *index, due bool) Space {
	shared.watch(s, due)
	return Space{&shared.catalogs}
}

// A Hit is a collider that a query found.
type Hit struct {
	Entity   arche.Entity
	Distance float32   // from the query's point to the collider's surface; 0 from inside it
	Point    geom.Vec3 // where that distance ends
	Normal   geom.Vec3 // of the surface there; zero from inside
}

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
	for i := range s.catalogs {
		c := &s.catalogs[i]
		if !c.Within(core, radius, uint32(layers), func(id int32) bool { return visit(c.entities[id]) }) {
			return
		}
	}
}

// Nearest fills hits with the len(hits) colliders that are nearest to point, within reach, and
// returns those that it found, nearest first. The reach may be infinite.
func (s Space) Nearest(point geom.Vec3, reach float32, layers Mask, hits []Hit) []Hit {
	if len(hits) == 0 {
		return hits
	}
	n := 0
	for i := range s.catalogs {
		c := &s.catalogs[i]
		c.Near(point, reach, uint32(layers), func(id int32, distance float32) float32 {
			hit := Hit{Entity: c.entities[id], Distance: distance}
			if n == len(hits) && !hit.before(&hits[n-1]) {
				return reach
			}
			if distance > 0 {
				hit.Normal = c.Shapes[id].Offset(point).Unit()
			}
			hit.Point = point.Sub(hit.Normal.Scale(distance))
			n = min(n+1, len(hits))
			insert(hits[:n], hit)
			if n == len(hits) {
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
	line, reach := query.Ray{Origin: ray.Origin, Direction: ray.Direction.Unit()}, ray.Reach
	if line.Direction == (geom.Vec3{}) {
		return Hit{}, false
	}
	if reach == 0 || reach > math.MaxFloat32 {
		reach = math.MaxFloat32
	}
	for i := range s.catalogs {
		c := &s.catalogs[i]
		c.Along(line, reach, uint32(layers), func(id int32, _ float32) float32 {
			if c.entities[id] == ray.Ignore {
				return reach
			}
			distance, normal, ok := line.Meets(&c.Shapes[id], reach)
			hit := Hit{Entity: c.entities[id], Distance: distance, Normal: normal}
			if ok && (!found || hit.before(&first)) {
				first, found, reach = hit, true, distance
			}
			return reach
		})
	}
	if found {
		first.Point = line.Origin.Add(line.Direction.Scale(first.Distance))
	}
	return first, found
}
