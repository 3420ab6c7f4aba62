package rules

import "example.com/throng/arche"

// Tally is the resource that counts over all runs.
type Tally struct {
	RoomsCleared, Kills, Deaths int
	Shots                       int // the hero's attacks, with any weapon
	Deepest, Best               int // level and points
}

const roomBounty = 50

func setUpScore(s *arche.Scope) arche.Job {
	run, tally := arche.WriteResource[Run](s), arche.WriteResource[Tally](s)
	deaths, news := arche.Listen[Died](s), arche.Listen[News](s)
	return func(*arche.Chunk) {
		for _, died := range deaths.Events() {
			if died.Foe {
				tally.Kills++
				run.Points += died.Bounty
			} else if died.Entity == run.Hero {
				tally.Deaths++
			}
		}
		for _, moment := range news.Events() {
			switch moment {
			case RoomCleared:
				tally.RoomsCleared++
				run.Points += roomBounty
			case HeroFired:
				tally.Shots++
			}
		}
		tally.Deepest, tally.Best = max(tally.Deepest, run.Depth), max(tally.Best, run.Points)
	}
}
