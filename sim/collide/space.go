package collide

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/cells"
	"example.com/throng/sim/collide/internal/query"
	"example.com/throng/sim/geom"
)

// Space is a handle for asking which colliders are where. It sees them as they were when the
// system's turn began, inert ones included, and needs no other system. Parallel jobs may share it,
// and it allocates nothing. Each query finds only colliders whose layer is in the given mask, and
// gives them in an order that is the same on every machine. A tile map counts as one collider, made of
// the boxes of its cells.
//
// Queries take a function rather than return an iterator, because inside a job's closure the
// compiler may not inline an iterator, and it then allocates.
type Space struct{ index *index }

// NewSpace lets a system make spatial queries. If colliders have moved since any system last used a
// Space, its turn starts by copying them again.
func NewSpace(s *arche.Scope) Space { return newSpace(s, arche.ReadResource[index](s), false) }

// NewDueSpace is [NewSpace] for just the colliders whose update group is due on this tick. It suits
// a crowd whose neighbours share a group, since only that part of it is indexed.
func NewDueSpace(s *arche.Scope) Space {
	return newSpace(s, &arche.ReadResource[dueIndex](s).index, true)
}

func newSpace(s *arche.Scope, shared *index, due bool) Space {
	shared.watch(s, due)
	return Space{shared}
}

// A Hit is a collider that a query found.
type Hit struct {
	Entity   arche.Entity
	Distance float32   // from the query's point to the collider's surface; 0 from inside it
	Point    geom.Vec3 // where that distance ends; for a tile map, in the cell that was found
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
	for i := range s.index.catalogs {
		c := s.index.catalogs[i].Load()
		if !c.Within(core, radius, uint32(layers), func(id int32) bool { return visit(c.entities[id]) }) {
			return
		}
	}
	for _, m := range s.index.maps.Solid {
		if m.Within(core, radius, uint32(layers)) && !visit(m.Entity) {
			return
		}
	}
}

// Nearest fills hits with the len(hits) colliders that are nearest to point, within reach, and
// returns those that it found, nearest first. The reach may be infinite.
func (s Space) Nearest(point geom.Vec3, reach float32, layers Mask, hits []Hit) []Hit {
	list, n := shortlist{catalogs: [2]*catalog{s.index.catalogs[0].Load(), s.index.catalogs[1].Load()}}, 0
	for n < len(hits) {
		list.next(point, reach, layers, len(hits)-n)
		list.describe(point, hits[n:])
		n += list.count
		if list.count < len(list.best) {
			break
		}
	}
	for _, m := range s.index.maps.Solid {
		if n > 0 && n == len(hits) {
			reach = hits[n-1].Distance
		}
		if found, ok := m.Nearest(point, reach, uint32(layers)); ok {
			n = insert(hits, n, mapHit(m, &found, point))
		}
	}
	return hits[:n]
}

// insert puts a hit in its place among the first n, and returns how many there are then.
func insert(hits []Hit, n int, hit Hit) int {
	at := n
	for at > 0 && hit.before(&hits[at-1]) {
		at--
	}
	if at < len(hits) {
		copy(hits[at+1:], hits[at:n])
		hits[at] = hit
	}
	return min(n+1, len(hits))
}

// mapHit describes a box of a cell, which was found at or from the given point.
func mapHit(m *cells.Map, found *cells.Hit, point geom.Vec3) Hit {
	return Hit{m.Entity, found.Distance, cells.Inside(&found.Box, query.OnFace(&found.Box, point, found.Normal)), found.Normal}
}

func (h *Hit) before(o *Hit) bool {
	return h.Distance < o.Distance || h.Distance == o.Distance && h.Entity.Index() < o.Entity.Index()
}

// Ray is a half-line to cast.
type Ray struct {
	Origin    geom.Vec3
	Direction geom.Vec3    // of any length but 0
	Reach     float32      // how far it goes; 0 means without end
	Ignore    arche.Entity // whose collider it passes through, such as the one that it starts in
}

// Cast returns the first collider that a ray meets, and whether there is one. A ray that starts on a
// surface and leaves it does not meet that, so the next one can be cast from a hit's Point.
func (s Space) Cast(ray Ray, layers Mask) (first Hit, found bool) {
	line, reach := query.Ray{Origin: ray.Origin, Direction: ray.Direction.Unit()}, ray.Reach
	if line.Direction == (geom.Vec3{}) {
		return Hit{}, false
	}
	if reach == 0 || reach > math.MaxFloat32 {
		reach = math.MaxFloat32
	}
	var met query.Match
	for i := range s.index.catalogs {
		c := s.index.catalogs[i].Load()
		c.Along(line, reach, uint32(layers), func(m query.Match) float32 {
			distance, normal, ok := line.Meets(m, reach)
			if !ok {
				return reach
			}
			hit := Hit{Entity: c.entities[m.ID()], Distance: distance, Normal: normal}
			if hit.Entity != ray.Ignore && (!found || hit.before(&first)) {
				first, found, reach, met = hit, true, distance, m
			}
			return reach
		})
	}
	if found {
		first.Point = met.OnSurface(line.At(first.Distance), first.Normal)
	}
	for _, m := range s.index.maps.Solid {
		if m.Entity == ray.Ignore {
			continue
		}
		piece, ok := m.Cast(line, reach, uint32(layers))
		if !ok {
			continue
		}
		if hit := mapHit(m, &piece, line.At(piece.Distance)); !found || hit.before(&first) {
			first, found, reach = hit, true, hit.Distance
		}
	}
	return first, found
}
