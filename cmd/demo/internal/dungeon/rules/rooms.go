package rules

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A Room is the state of one of the map's rooms.
type Room struct {
	State RoomState
	Waves int // of foes still to come
}

// RoomState only ever moves forward.
type RoomState uint8

// The states of a room.
const (
	Waiting RoomState = iota
	Locked
	Cleared
)

// A Gate fills one tile of a room's doorway. Its collider is on while the room is locked.
type Gate struct{ Room int }

// A Foe keeps its room locked while it lives.
type Foe struct {
	Bounty int // its points, and how much of a wave it makes up
}

// foeDistance is how far from the hero foes appear.
const foeDistance = 5 * level.TileSize

type rooms struct {
	world *arche.World
	run   *Run
	level *level.Map

	gated     *arche.Query
	gates     arche.Reader[Gate]
	colliders arche.Writer[collide.Collider]
}

func setUpRooms(s *arche.Scope) arche.Job {
	r := &rooms{world: s.World(), run: arche.WriteResource[Run](s), level: arche.ReadResource[level.Map](s), gated: s.Query()}
	r.gates, r.colliders = arche.Read[Gate](r.gated), arche.Write[collide.Collider](r.gated)
	deaths := arche.Listen[Died](s)
	return func(*arche.Chunk) {
		for _, died := range deaths.Events() {
			if died.Foe {
				r.run.Foes--
			}
		}
		if hero, alive := arche.Get[sim.Transform](r.world, r.run.Hero); alive && len(r.run.Rooms) > 0 {
			r.advance(hero.Position)
		}
	}
}

// Fight returns the room that is locked, or -1.
func (run *Run) Fight() int {
	return slices.IndexFunc(run.Rooms, func(room Room) bool { return room.State == Locked })
}

func (r *rooms) advance(hero geom.Vec3) {
	switch fight, entered := r.run.Fight(), r.level.RoomAt(hero, 1); { // a tile in, the hero is clear of the gates
	case fight < 0 && entered >= 0 && r.run.Rooms[entered].State == Waiting:
		r.run.Rooms[entered].Waves = 1
		if entered > 1 || r.run.Depth > 1 {
			r.run.Rooms[entered].Waves = 2
		}
		r.change(entered, Locked, RoomLocked)
		r.sendWave(entered, hero)
	case fight < 0 || r.run.Foes > 0:
	case r.run.Rooms[fight].Waves > 0:
		r.sendWave(fight, hero)
	default:
		r.change(fight, Cleared, RoomCleared)
		if r.isLast(fight) {
			r.run.Stairs = spawnAt(r.world, arche.Resource[Kit](r.world).Stairs, r.stairwell(fight, hero))
			arche.Send(r.world, StairsOpened)
		}
	}
}

func (r *rooms) isLast(room int) bool { return room == len(r.run.Rooms)-1 }

// stairwell is the middle of a room, unless the stairs would open under the hero's feet.
func (r *rooms) stairwell(room int, hero geom.Vec3) geom.Vec3 {
	spot := level.Area(r.level.Rooms[room]).Center()
	if spot.Sub(hero).Len() < 2*level.TileSize {
		spot.X += 4 * level.TileSize
	}
	return spot
}

func (r *rooms) change(room int, state RoomState, news News) {
	r.run.Rooms[room].State = state
	for c := range r.gated.Chunks {
		for i, gate := range r.gates.In(c) {
			if gate.Room == room {
				r.colliders.In(c)[i].Off = state != Locked
			}
		}
	}
	arche.Send(r.world, news)
}

// sendWave fills a room with foes. Further in, there are more of them, and more kinds.
func (r *rooms) sendWave(room int, hero geom.Vec3) {
	kit, progress := arche.Resource[Kit](r.world), room+3*(r.run.Depth-1)
	budget, kinds := min(50+12*progress, 400), min(2+progress, len(kit.Foes))
	r.run.Rooms[room].Waves--
	if r.run.Rooms[room].Waves == 0 && r.isLast(room) {
		r.summon(kit.Boss, room, hero)
		budget /= 2
	}
	for budget > 0 && kinds > 0 {
		budget -= max(r.summon(kit.Foes[r.world.Rand().IntN(kinds)], room, hero).Bounty, 1)
	}
}

// summon spawns a foe, which is tougher by a fifth for each level below the first.
func (r *rooms) summon(prefab arche.Entity, room int, hero geom.Vec3) Foe {
	e := spawnAt(r.world, prefab, openSpot(r.world, r.level.Rooms[room], hero, foeDistance))
	foe, ok := arche.Get[Foe](r.world, e)
	if health := arche.Edit[Health](r.world, e); ok && health != nil {
		health.Max = health.Max * float32(4+r.run.Depth) / 5
		health.Now = health.Max
		r.run.Foes++
	}
	return foe
}
