package rules

import "example.com/throng/arche"

// Poison drains health over time. Invulnerability is no help against it.
type Poison struct {
	Rate float32 // health a second
	Left float32 // seconds
}

// worsen takes the stronger rate and the longer time. Doses don't add up.
func (p *Poison) worsen(dose Poison) { *p = Poison{max(p.Rate, dose.Rate), max(p.Left, dose.Left)} }

func setUpPoison(s *arche.Scope) arche.Job {
	poisons, healths := arche.Write[Poison](s), arche.Write[Health](s)
	return func(c *arche.Chunk) { drain(poisons.In(c), healths.In(c), c.Dt()) }
}

func drain(poisons []Poison, healths []Health, dt float32) {
	for i := range poisons {
		p := &poisons[i]
		healths[i].Now = max(healths[i].Now-float32(p.Rate*min(p.Left, dt)), 0)
		countDown(&p.Left, dt)
		if p.Left == 0 {
			p.Rate = 0
		}
	}
}
