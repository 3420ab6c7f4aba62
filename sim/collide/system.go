package collide

import "example.com/throng/arche"

// Systems returns two systems of the set "physics". "collision" runs after motion and the
// hierarchy: it finds contacts, responds to them and sends events. "collision-despawn" runs after
// gameplay, and removes the entities whose response was [Despawn].
func Systems() []arche.System {
	return []arche.System{
		{Name: "collision", Set: "physics", Phase: arche.Physics, Priority: 500, Setup: setUpPipeline},
		{Name: "collision-despawn", Set: "physics", Phase: arche.Upkeep, Priority: -1000, FinishesTick: true, Setup: setUpDespawn},
	}
}

func setUpDespawn(s *arche.Scope) arche.Job {
	contacts, later := arche.ReadResource[Contacts](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		for _, e := range contacts.doomed {
			later.Despawn(c, e)
		}
	}
}
