package rules

import (
	"image"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A Structure is a wall or a tower, on one cell. Its collider stops foes, and the tile under it is so dear
// to cross that they go round if they can. If they can't, they press on it and gnaw it down.
type Structure struct {
	Kind   Blueprint
	Wear   float32 // from 0 when it is whole to 1 when it falls
	Reload float32
}

// Blueprint is a kind of structure.
type Blueprint uint8

// The blueprints.
const (
	Wall       Blueprint = iota
	Ballista             // bolts that pierce a file of foes
	Coil                 // arcs to the nearest few
	Mortar               // shells that burst in the crowd
	Blueprints           // their number
)

type blueprint struct {
	name                string
	price, rise         int // rise is added for each that stands
	health              float32
	reach, reload, harm float32
}

var blueprints = [Blueprints]blueprint{
	Wall:     {name: "Wall", price: 3, health: 500},
	Ballista: {name: "Ballista", price: 40, rise: 8, health: 300, reach: 150, reload: 0.45, harm: 13},
	Coil:     {name: "Coil", price: 70, rise: 14, health: 300, reach: 76, reload: 0.55, harm: 17},
	Mortar:   {name: "Mortar", price: 110, rise: 24, health: 300, reach: 210, reload: 2.4, harm: 16},
}

func (b Blueprint) String() string { return blueprints[b].name }

// Reach returns how far a tower of this kind shoots.
func (b Blueprint) Reach() float32 { return blueprints[b].reach }

const (
	// BuildReach is how far from his hero a player can build.
	BuildReach = 150
	// beaconRadius is how near a foe must come to throw itself on the fire.
	beaconRadius = 20

	// foundation is the tile under a structure. Its cost, in the tileset, is the longest way round in cells.
	foundation tile.Cell = 1

	gnawing          = 2  // health a second, for each crawler at dusk
	structureMending = 60 // seconds from ruin to whole, while nothing gnaws
)

// Price returns what the next structure of a kind costs.
func (n *Night) Price(kind Blueprint) int {
	return blueprints[kind].price + blueprints[kind].rise*n.Standing[kind]
}

// Vacant reports whether a cell has room for a structure.
func (f *Field) Vacant(m tile.Map, cell image.Point) bool {
	return cell.In(f.Cells) && m.At(f.Walls, cell) == 0 && m.At(f.Works, cell) == 0 &&
		Center(cell).Sub(f.Home).Len() > beaconRadius+CellSize
}

// Reaches reports whether the player's hero is near enough to build on a cell, or to clear it.
func (p *Player) Reaches(cell image.Point) bool {
	return p.Standing() && Center(cell).Sub(p.At).Len() <= BuildReach
}

func build(w *arche.World, p *Player, kind Blueprint, cell image.Point) {
	night, field := arche.Resource[Night](w), arche.Resource[Field](w)
	m, _ := arche.Get[tile.Map](w, field.Map)
	if kind >= Blueprints || !field.Vacant(m, cell) || !p.Reaches(cell) || night.Gold < night.Price(kind) {
		return
	}
	night.Gold -= night.Price(kind)
	night.Standing[kind]++
	arche.Edit[tile.Map](w, field.Map).Set(field.Works, cell, foundation)
	body := collide.Box(geom.XY(CellSize, CellSize))
	body.Layer, body.Solid, body.Silent = structureLayer, foes, true
	w.Spawn(arche.With(Structure{Kind: kind}), arche.With(sim.AtPoint(Center(cell))), arche.With(body))
	arche.Send(w, Cue{Kind: Built, At: Center(cell)})
}

// raze removes a structure, and opens its cell to the horde.
func raze(w *arche.World, e arche.Entity) {
	structure, _ := arche.Get[Structure](w, e)
	pose, _ := arche.Get[sim.Transform](w, e)
	field := arche.Resource[Field](w)
	arche.Resource[Night](w).Standing[structure.Kind]--
	arche.Edit[tile.Map](w, field.Map).Set(field.Works, CellAt(pose.Position), 0)
	w.Despawn(e)
	arche.Send(w, Cue{Kind: Razed, At: pose.Position})
}

func setUpTowers(s *arche.Scope) arche.Job {
	arche.Serial(s)
	arms, structures, poses := newArms(s), arche.Write[Structure](s), arche.Read[sim.Transform](s)
	return func(c *arche.Chunk) {
		for i := range structures.In(c) {
			tower := &structures.In(c)[i]
			tower.Reload = max(tower.Reload-c.Dt(), 0)
			if tower.Kind != Wall && tower.Reload == 0 {
				tower.fire(c, arms, poses.In(c)[i].Position)
			}
		}
	}
}

func (t *Structure) fire(c *arche.Chunk, arms *arms, at geom.Vec3) {
	const arcs, pierce, burst = 5, 5, 24
	b := &blueprints[t.Kind]
	targets := arms.nearest(at, b.reach, arcs)
	if len(targets) == 0 {
		return
	}
	t.Reload = b.reload
	way, harm := targets[0].Point.Sub(at).Vec2(), grown(b.harm, 0.25, arms.night.teamRank(Gunnery))
	switch t.Kind {
	case Ballista:
		arms.launch(c, at, way.Unit(), Shot{Harm: harm, Left: b.reach, Pierce: pierce})
	case Mortar:
		arms.launch(c, at, way.Unit(), Shot{Harm: harm, Left: way.Len(), Burst: burst})
	case Coil:
		for _, target := range targets {
			arms.hurt(target.Entity, harm)
			arms.cues.Send(c, Cue{Kind: Arc, At: at, To: target.Point})
		}
	}
}

// setUpSiege has foes gnaw at the structures that they touch, and throw themselves on the beacon.
func setUpSiege(s *arche.Scope) arche.Job {
	const every = 10 // ticks between looks at one structure
	arms, q := newArms(s), s.Query()
	structures, poses := arche.Write[Structure](q), arche.Read[sim.Transform](q)
	night, field := arche.WriteResource[Night](s), arche.ReadResource[Field](s)
	return func(c *arche.Chunk) {
		for chunk := range q.Chunks {
			for i, e := range chunk.Entities() {
				if (int64(e.Index())+c.Tick())%every != 0 {
					continue
				}
				structure := &structures.In(chunk)[i]
				_, bite := arms.biters(poses.In(chunk)[i].Position, CellSize/2+2)
				structure.wear(float32(bite*night.toughness()), night.teamRank(Masonry), every*c.Dt())
				if structure.Wear >= 1 {
					arms.later.Do(c, e, raze)
				}
			}
		}
		// Even a dead beacon swallows those who reach it, so the horde streams on behind the ending.
		if n, bite := arms.biters(field.Home, beaconRadius); n > 0 {
			const fatal = 1e6
			arms.blast(field.Home, beaconRadius, fatal)
			if night.Outcome == Undecided {
				night.Beacon -= bite
				arms.cues.Send(c, Cue{Kind: BeaconHit, At: field.Home})
			}
		}
	}
}

func (t *Structure) wear(bite float32, masonry int, dt float32) {
	if bite == 0 {
		t.Wear = max(t.Wear-float32(dt/structureMending), 0)
		return
	}
	t.Wear += float32(bite * gnawing * dt / grown(blueprints[t.Kind].health, 0.5, masonry))
}
