package rules

import (
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func newDungeon(t *testing.T) (*rig, level.Map) {
	m := level.Generate(1, 3)
	r := newRig(t, m)
	r.enter(m, 0)
	return r, m
}

func (r *rig) enter(m level.Map, room int) {
	r.put(r.hero, level.Area(m.Rooms[room]).Center())
	r.step(1)
}

func (r *rig) slay(foes []arche.Entity) {
	for _, foe := range foes {
		part[Health](r, foe).Now = 0
	}
	r.step(1)
}

// shut returns the gates that are shut, all of which must be the given room's.
func (r *rig) shut(room int) (gates []arche.Entity) {
	for _, gate := range all[Gate](r) {
		if !part[collide.Collider](r, gate).Off {
			want(r, "the room of a shut gate", part[Gate](r, gate).Room, room)
			gates = append(gates, gate)
		}
	}
	return gates
}

func TestEnteringLocksARoomAndClearingOpensItForGood(t *testing.T) {
	r, m := newDungeon(t)
	want(r, "gates and foes at the start", len(r.shut(0))+len(all[Foe](r)), 0)
	r.enter(m, 1)
	foes := all[Foe](r)
	for _, foe := range foes {
		want(r, "a foe is in the room, and not near", m.RoomAt(r.at(foe), 0) == 1 && r.distance(foe) >= foeDistance, true)
	}
	r.slay(foes[1:])
	want(r, "locked with one foe left", len(r.shut(1)) >= 3 && r.run.Fight() == 1, true)
	r.slay(foes[:1])
	want(r, "shut gates with none left", len(r.shut(1)), 0)
	want(r, "points", r.run.Points, 20*len(foes)+roomBounty)
	r.enter(m, 0)
	r.enter(m, 1)
	want(r, "gates and foes on returning", len(r.shut(1))+len(all[Foe](r)), 0)
	want(r, "rooms cleared", r.tally.RoomsCleared, 1)
}

func TestGatesShutBehindTheHeroAndHold(t *testing.T) {
	r, m := newDungeon(t)
	gates := all[Gate](r)
	gate := r.at(gates[slices.IndexFunc(gates, func(e arche.Entity) bool { return part[Gate](r, e).Room == 1 })+1])
	r.put(r.hero, gate)
	r.step(1)
	want(r, "the fight, from the doorway", r.run.Fight(), -1)
	inwards := level.Area(m.Rooms[1]).Center().Sub(gate).Unit()
	for _, way := range []geom.Vec3{inwards, inwards.Scale(-1)} {
		for range 30 {
			arche.Send(r.World, Shove{r.hero, way.Scale(330)})
			r.step(1)
		}
	}
	want(r, "the hero's room, and the fight", [2]int{m.RoomAt(r.at(r.hero), 0), r.run.Fight()}, [2]int{1, 1})
}

func TestLastRoomHasABossAndLeadsToTheNextLevel(t *testing.T) {
	r, m := newDungeon(t)
	gun := r.arm(r.hero, Weapon{})
	r.enter(m, 2)
	r.slay(all[Foe](r))
	boss := slices.ContainsFunc(all[Foe](r), func(e arche.Entity) bool { return part[Foe](r, e).Bounty == 500 })
	want(r, "a boss in the second wave, and no stairs yet", boss && !r.Alive(r.run.Stairs), true)
	r.slay(all[Foe](r))
	r.step(5)
	want(r, "depth before taking the stairs", r.run.Depth, 1)

	litter := r.Spawn(arche.With(sim.At(0, 0)))
	r.put(r.hero, r.at(r.run.Stairs))
	r.step(1)
	next := *arche.Resource[level.Map](r.World)
	want(r, "depth, rooms and the hero's room", [3]int{r.run.Depth, len(next.Rooms), next.RoomAt(r.at(r.hero), 0)}, [3]int{2, 4, 0})
	want(r, "only the hero's things are kept", r.Alive(gun) && !r.Alive(litter) && !r.Alive(r.run.Stairs), true)
	r.enter(next, 1)
	want(r, "a foe's health down here", r.health(all[Foe](r)[0]), 120)
}
