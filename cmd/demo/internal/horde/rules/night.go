package rules

import (
	"image"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// Settings is the resource that says what kind of night is played.
type Settings struct {
	Seconds int // until dawn
	Peak    int // the foes that the horde grows to
	// Siege, unless it is 0, makes the night an endless siege by that many foes, for measuring the
	// engine. The players start rich, and the beacon takes no harm.
	Siege int
}

// Defaults gives the whole game.
func (s *Settings) Defaults() { s.Seconds, s.Peak = 600, 52_000 }

// Outcome says how a night stands.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	Won
	Lost
)

const (
	// BeaconHealth is what the beacon starts with. Most foes that reach it take 1.
	BeaconHealth = 1000
	// MaxPlayers is how many may play at once.
	MaxPlayers = 4

	beaconMending = 1 // health a second
	startingGold  = 120
	siegeGold     = 20_000
	breachReach   = 2 // cells on each side of a breach's middle
)

// Night is the resource that holds the state of play.
type Night struct {
	Outcome  Outcome
	Ticks    int     // that have been survived
	Progress float32 // from 0 at dusk to 1 at dawn
	Beacon   float32 // its health
	Players  [MaxPlayers]Player

	// The players share their gold and their level.
	Gold, Level int
	Standing    [Blueprints]int // the structures of each kind

	Foes, MostFoes, Kills int
}

// KillsFor returns how many kills it takes in all to reach a level.
func KillsFor(level int) int { return 30*level + 10*level*level + 2*level*level*level }

// toughness divides all harm to foes, and multiplies their gnawing. It grows with the cube of the time, and with each player who joins.
func (n *Night) toughness() float32 {
	// With 15 the bot is overrun in the last seconds, and with 7 no foe reaches its walls.
	const atDawn, eachGuest = 13, 0.3
	guests := -1
	for i := range n.Players {
		if n.Players[i].Present {
			guests++
		}
	}
	return grown(1+float32((atDawn-1)*n.Progress*n.Progress*n.Progress), eachGuest, max(guests, 0))
}

// restart clears the field for a new night.
func restart(w *arche.World) {
	despawnAll[Foe](w)
	despawnAll[Hero](w)
	despawnAll[Structure](w)
	despawnAll[Shot](w)
	despawnAll[Ember](w)
	field, night := arche.Resource[Field](w), arche.Resource[Night](w)
	*arche.Edit[tile.Map](w, field.Map) = field.Pristine
	*night = Night{Beacon: BeaconHealth, Gold: startingGold}
	if siege := arche.Resource[Settings](w).Siege; siege > 0 {
		night.Gold = siegeGold
		besiege(w, siege, 0.5)
		return
	}
	besiege(w, firstHorde/3, 0) // or nothing would happen until the first had walked in from the lairs
}

func despawnAll[T any](w *arche.World) {
	q := w.Query()
	arche.Require[T](q)
	w.DespawnBatch(q)
}

// setUpNight keeps the time, the level and the score, and brings the walls down when they are due.
func setUpNight(s *arche.Scope) arche.Job {
	night, settings, field := arche.WriteResource[Night](s), arche.ReadResource[Settings](s), arche.ReadResource[Field](s)
	q, maps, cues := s.Query(), arche.LookupMut[tile.Map](s), arche.Emit[Cue](s)
	breaches, poses := arche.Read[Breach](q), arche.Read[sim.Transform](q)
	return func(c *arche.Chunk) {
		if night.Outcome != Undecided {
			return
		}
		before := night.Progress
		night.advance(settings, s.TickRate(), c.Dt())
		if night.Kills >= KillsFor(night.Level+1) {
			night.Level++
			cues.Send(c, Cue{Kind: LevelGained, At: field.Home})
		}
		for chunk := range q.Chunks {
			for i, breach := range breaches.In(chunk) {
				at := poses.In(chunk)[i].Position
				if before < breach.At && breach.At <= night.Progress {
					demolish(maps.Edit(field.Map), field.Walls, at)
					cues.Send(c, Cue{Kind: WallFell, At: at})
				}
			}
		}
	}
}

func (n *Night) advance(settings *Settings, tickRate int, dt float32) {
	n.Ticks++
	if settings.Siege > 0 {
		n.Beacon = BeaconHealth
		return
	}
	n.Progress = float32(n.Ticks) / float32(settings.Seconds*tickRate)
	switch {
	case n.Beacon <= 0:
		n.Beacon, n.Outcome = 0, Lost
	case n.Progress >= 1:
		n.Outcome = Won
	default:
		n.Beacon = min(n.Beacon+float32(beaconMending*dt), BeaconHealth)
	}
}

func demolish(m *tile.Map, walls int, at geom.Vec3) {
	const side = 2*breachReach + 1
	corner := CellAt(at).Sub(image.Pt(breachReach, breachReach))
	var nothing [side * side]tile.Cell
	m.Write(walls, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}, nothing[:])
}
