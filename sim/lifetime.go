package sim

import "example.com/throng/arche"

// A Lifetime counts down in game time, and then despawns its entity with all its descendants.
type Lifetime struct {
	Seconds float64 // that are left; a float32 would drift by whole ticks within minutes
}

// LifetimeSystem returns "lifetime", which applies [Lifetime] at the end of each tick. An app does not
// have it until the game adds it.
func LifetimeSystem() arche.System {
	return arche.System{Name: "lifetime", Phase: arche.Upkeep, Priority: 800, Setup: setUpLifetimes}
}

func setUpLifetimes(s *arche.Scope) arche.Job {
	lifetimes, later := arche.Write[Lifetime](s), arche.Defer(s)
	step := 1 / float64(s.TickRate())
	rounding := float64(step * 0.001) // what a whole number of steps may leave over
	return func(c *arche.Chunk) {
		rows := lifetimes.In(c)
		for i := range rows {
			rows[i].Seconds -= step
			if !(rows[i].Seconds > rounding) {
				later.Despawn(c, c.Entities()[i])
			}
		}
	}
}
