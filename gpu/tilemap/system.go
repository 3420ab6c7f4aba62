package tilemap

import (
	"cmp"
	"errors"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/tile"
)

// System returns "tilemap", which runs each frame, after the game's own Output systems and before
// "draw". It is in the set "drawing".
func System() arche.System {
	return arche.System{Name: "tilemap", Set: "drawing", Phase: arche.Output, Priority: 900, Setup: setUp}
}

var errNoTileset = errors.New("tilemap: a Look or a Stamp is not drawn, since it names no entity that has a Tileset")

type system struct {
	scope    *arche.Scope
	assets   *gpu.Assets
	canvas   *gpu.Canvas
	stack    *gpu.Stack
	tilesets arche.Finder[Tileset]

	mapRows, stampRows rows
	cells              arche.Reader[tile.Map]
	looks              arche.Reader[Look]
	stamped            arche.Reader[Stamp]
	orders             arche.Reader[gpu.Order]

	maps   mapSource
	stamps stampSource

	palettes map[arche.Entity]*palette
	atlas    *atlas.Atlas // and its version, when the palettes were made
	version  int
	restored bool
	frame    int
	now      float64 // in seconds
}

// rows is a query of entities that are drawn somewhere.
type rows struct {
	*arche.Query
	transforms arche.Reader[sim.Transform]
	poses      arche.Reader[interp.Pose]
}

func newRows(s *arche.Scope) rows {
	q := s.Query()
	return rows{q, arche.Read[sim.Transform](q), arche.MaybeRead[interp.Pose](q)}
}

func (r *rows) at(c *arche.Chunk, i int) sim.Transform {
	t := r.transforms.In(c)[i]
	if poses := r.poses.In(c); poses != nil {
		t.Position, t.Rotation = poses[i].Position, poses[i].Rotation
	}
	return t
}

func setUp(s *arche.Scope) arche.Job {
	sys := &system{
		scope: s, assets: arche.WriteResource[gpu.Assets](s), canvas: arche.WriteResource[gpu.Canvas](s),
		stack: gpu.NewStack(s), mapRows: newRows(s), stampRows: newRows(s),
		maps: mapSource{byEntity: map[arche.Entity]*shownMap{}}, palettes: map[arche.Entity]*palette{},
	}
	sys.tilesets = arche.Lookup[Tileset](sys.mapRows.Query)
	sys.cells, sys.looks = arche.Read[tile.Map](sys.mapRows.Query), arche.Read[Look](sys.mapRows.Query)
	sys.stamped, sys.orders = arche.Read[Stamp](sys.stampRows.Query), arche.MaybeRead[gpu.Order](sys.stampRows.Query)
	s.OnRestore(func() { sys.restored = true })
	return sys.run
}

func (s *system) run(c *arche.Chunk) {
	if images := s.assets.Atlas; s.atlas != images || s.version != images.Version() {
		s.atlas, s.version = images, images.Version()
		clear(s.palettes)
	}
	s.frame++
	s.now = float64(c.Tick()) / float64(s.scope.TickRate())
	s.listMaps()
	s.listStamps()
	s.restored = false
	for e, p := range s.palettes {
		if p.frame != s.frame {
			delete(s.palettes, e)
		}
	}
	if len(s.maps.maps) > 0 {
		s.canvas.Include(&s.maps)
	}
	if len(s.stamps.listed) > 0 {
		s.canvas.Include(&s.stamps)
	}
}

// palette returns this frame's pictures of an entity's tileset, or nil if it has none.
func (s *system) palette(e arche.Entity) *palette {
	p := s.palettes[e]
	if p != nil && p.frame == s.frame {
		return p
	}
	t := s.tilesets.Get(e)
	if t == nil {
		s.scope.Warn(errNoTileset)
		return nil
	}
	if p == nil || (s.restored || s.tilesets.Changed(e)) && !p.of.equal(t) {
		p = newPalette(s.scope, s.atlas, t)
		s.palettes[e] = p
	}
	p.frame = s.frame
	p.animate(s.now)
	return p
}

func (s *system) listMaps() {
	s.maps.begin()
	for c := range s.mapRows.Chunks {
		for i, look := range s.looks.In(c) {
			e, at := c.Entities()[i], s.mapRows.at(c, i)
			p, scale := s.palette(cmp.Or(look.Tileset, e)), at.Scale.Vec2().Abs()
			if p == nil || !scale.Finite() || scale.X == 0 || scale.Y == 0 || s.stack.Hidden(e) {
				continue
			}
			m := s.maps.add(e, s.cells.In(c)[i], s.frame)
			m.look.Grid = look.Grid
			m.look.Layers = append(m.look.Layers[:0], look.Layers...)
			m.palette, m.position, m.scale = p, at.Position.Vec2(), scale
		}
	}
	s.maps.end(s.frame)
}

func (s *system) listStamps() {
	s.stamps.begin()
	var p *palette
	var tileset arche.Entity // that p is for
	for c := range s.stampRows.Chunks {
		stamps, orders := s.stamped.In(c), s.orders.In(c)
		for i, e := range c.Entities() {
			if own := cmp.Or(stamps[i].Tileset, e); own != tileset {
				p, tileset = s.palette(own), own
			}
			id := stamps[i].Cell.ID()
			if p == nil || id >= len(p.pictures) || !p.pictures[id].shows() || s.stack.Hidden(e) {
				continue
			}
			var order gpu.Order
			if orders != nil {
				order = orders[i]
			}
			s.stamps.listed = append(s.stamps.listed, listedStamp{stamps[i], &p.pictures[id], s.stampRows.at(c, i), order, e.Index()})
		}
	}
}
