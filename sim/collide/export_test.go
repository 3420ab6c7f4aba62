package collide

import "example.com/throng/arche"

// A Probe looks into a collision system.
type Probe struct{ p *pipeline }

// ProbedSystems is [Systems] with a probe. With sleepless set, nothing ever sleeps.
func ProbedSystems(sleepless bool) ([]arche.System, *Probe) {
	systems, probe := Systems(), new(Probe)
	systems[0].Setup = func(s *arche.Scope) arche.Job {
		probe.p = newPipeline(s)
		return func(c *arche.Chunk) {
			if sleepless {
				probe.p.sleeper.waited = 0
			}
			probe.p.run(c)
		}
	}
	return systems, probe
}

// Asleep returns how many bodies are.
func (p *Probe) Asleep() int { return p.p.sleeper.asleep }

// Edges returns how many the last tick worked on.
func (p *Probe) Edges() int { return len(p.p.gatherer.scene.Neighbours) }

// Reindexed reports whether the last tick built the grid of still colliders again.
func (p *Probe) Reindexed() bool { return p.p.placer.stillChanged }

// Members returns how many the last tick's dense crowd had.
func (p *Probe) Members() int { return p.p.crowd.Members }
