package cells

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// Maps are a world's tile maps. All of it follows from the components, so none of it is saved.
type Maps struct {
	Solid  []*Map // those that may have boxes, in the order of their entities' indexes
	OneWay bool   // some kind of some map is one-way

	all   []*Map
	spare []*Map
}

// Bounds returns a box round the pieces of an entity's map, if it may have any.
func (ms *Maps) Bounds(e arche.Entity) (geom.Box, bool) {
	at, found := slices.BinarySearchFunc(ms.Solid, e, func(m *Map, e arche.Entity) int { return cmp.Compare(m.Entity.Bits(), e.Bits()) })
	if !found {
		return geom.Box{}, false
	}
	return ms.Solid[at].bounds(), true
}

// Body returns the motion of the map that a piece is of, which nothing can push.
func (ms *Maps) Body(name arche.Entity) model.Body {
	m := ms.Solid[model.MapOf(name)]
	return model.Body{Entity: m.Entity, Velocity: m.velocity, Moves: m.moves}
}

// A Source reads the maps through one system's handles.
type Source struct {
	*arche.Query
	scope      *arche.Scope
	tiles      arche.Reader[tile.Map]
	transforms arche.Reader[sim.Transform]
	seen       []mapState
	warned     bool
	// Motion, if set, gives a map's velocity in the world, and whether it has one.
	Motion func(arche.Entity) (geom.Vec3, bool)
	// Changed is told of each part of the world in which a piece may have come, gone or changed.
	Changed func(geom.Box)
}

type mapState struct {
	entity arche.Entity
	tiles  tile.Map
	placement
}

// NewSource returns a source of every entity that has a map and a transform.
func NewSource(s *arche.Scope) *Source {
	q := s.Query()
	return &Source{Query: q, scope: s, tiles: arche.Read[tile.Map](q), transforms: arche.Read[sim.Transform](q), Changed: func(geom.Box) {}}
}

func (src *Source) collect() []mapState {
	src.seen = src.seen[:0]
	for c := range src.Chunks {
		for i, e := range c.Entities() {
			tiles := src.tiles.In(c)[i]
			now := mapState{e, tiles, placement{grid: tiles.Grid(src.transforms.In(c)[i])}}
			if src.Motion != nil {
				now.velocity, now.moves = src.Motion(e)
			}
			if size := now.grid.CellSize; size.X > 0 && size.Y > 0 && size.Vec3().Finite() && now.grid.Origin.Finite() {
				src.seen = append(src.seen, now)
			}
		}
	}
	slices.SortFunc(src.seen, func(a, b mapState) int { return cmp.Compare(a.entity.Index(), b.entity.Index()) })
	if len(src.seen) > model.MostMaps && !src.warned {
		src.warned = true
		src.scope.Warn(fmt.Errorf("collide: there are %d tile maps, and only the first %d collide; use fewer and larger ones", len(src.seen), model.MostMaps))
	}
	return src.seen[:min(len(src.seen), model.MostMaps)]
}

// Update brings the maps up to date. If nothing has changed it writes nothing, so others may be reading.
func (ms *Maps) Update(src *Source) {
	if len(ms.all) == 0 && src.Len() == 0 {
		return
	}
	seen := src.collect()
	if slices.EqualFunc(ms.all, seen, func(m *Map, s mapState) bool { return m.is(&s) }) {
		return
	}
	old := ms.all
	ms.all, ms.spare, ms.OneWay = ms.spare[:0], old, false
	for i := range seen {
		for len(old) > 0 && old[0].Entity.Bits() < seen[i].entity.Bits() {
			old = old[1:]
		}
		if len(old) == 0 || old[0].Entity != seen[i].entity {
			ms.all = append(ms.all, &Map{Entity: seen[i].entity})
		} else {
			ms.all = append(ms.all, old[0])
		}
		ms.all[i].update(&seen[i], src.Changed)
	}
	clear(ms.spare)
	if ms.number() {
		src.Changed(geom.Box{Min: shape.Splat(-shape.Huge), Max: shape.Splat(shape.Huge)})
	}
}

// number lists the maps that may have boxes, and reports whether the list has changed, and with it
// the names of their pieces.
func (ms *Maps) number() (changed bool) {
	was := ms.Solid
	ms.Solid = was[:0]
	for _, m := range ms.all {
		if m.Layers != 0 {
			m.number, ms.OneWay = len(ms.Solid), ms.OneWay || m.OneWay
			changed = changed || m.number >= len(was) || was[m.number] != m
			ms.Solid = append(ms.Solid, m)
		}
	}
	clear(was[min(len(ms.Solid), len(was)):])
	return changed || len(ms.Solid) != len(was)
}

func (m *Map) is(s *mapState) bool {
	return m.Entity == s.entity && m.tiles == s.tiles && m.bits() == s.bits()
}

// bits is for comparing, since even the sign of a zero can show in a contact.
func (p *placement) bits() (bits [9]uint32) {
	origin, size, v := p.grid.Origin, p.grid.CellSize, p.velocity
	for i, f := range [...]float32{origin.X, origin.Y, origin.Z, size.X, size.Y, v.X, v.Y, v.Z} {
		bits[i] = math.Float32bits(f)
	}
	if p.moves {
		bits[8] = 1
	}
	return bits
}

func (m *Map) update(s *mapState, changed func(geom.Box)) {
	if m.bits() != s.bits() {
		before := m.bounds()
		m.placement = s.placement
		if m.Layers != 0 {
			changed(before.Union(m.bounds()))
		}
	}
	if m.tiles != s.tiles {
		m.setTiles(s.tiles, changed)
	}
	m.measure()
}
