package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// Systems returns the systems that take no settings. [Commands] and [Levels] make the others.
func Systems() []arche.System {
	return []arche.System{
		{Name: "orders", Phase: arche.Input, After: []string{"commands"}, Setup: setUpOrders},
		{Name: "brains", Phase: arche.Input, Setup: setUpBrains},

		{Name: "knockback", Phase: arche.Physics, Setup: setUpKnockback},
		{Name: "walking", Phase: arche.Physics, After: []string{"knockback"}, Before: []string{"motion"}, Setup: setUpWalking},
		{Name: "projectiles", Phase: arche.Physics, After: []string{"collision"}, Setup: setUpProjectiles},

		{Name: "weapons", Setup: setUpWeapons},
		{Name: "damage", After: []string{"weapons"}, Setup: setUpDamage},
		{Name: "poison", After: []string{"damage"}, Setup: setUpPoison},
		{Name: "death", After: []string{"poison"}, Setup: setUpDeath},
		{Name: "pickups", After: []string{"death"}, Setup: setUpPickups},
		{Name: "lifetimes", Setup: setUpLifetimes},

		{Name: "rooms", Phase: arche.Upkeep, Setup: setUpRooms},
		{Name: "score", Phase: arche.Upkeep, After: []string{"rooms"}, Setup: setUpScore},
		{Name: "remains", Phase: arche.Upkeep, Setup: setUpRemains},
	}
}

// Run is the resource that holds one life's progress. The play scene resets it.
type Run struct {
	Hero   arche.Entity // not alive once the run is over
	Depth  int          // the level's number, from 1
	Points int
	Rooms  []Room // one for each of the map's
	Foes   int    // alive in the locked room
	Stairs arche.Entity
}

// News is an event that marks a moment for the score, the HUD and the speakers.
type News uint8

// The moments.
const (
	RoomLocked News = iota
	RoomCleared
	StairsOpened
	Descended
	HeroFired
	HeroReloads
	HeroDashed
)

// countDown takes dt off a timer, and reports whether the timer was running.
func countDown(seconds *float32, dt float32) bool {
	running := *seconds > 0
	*seconds = max(*seconds-dt, 0)
	return running
}

// flat drops a point to the floor.
func flat(p geom.Vec3) geom.Vec3 { return geom.XY(p.X, p.Y) }
