// Package bot plays the horde as a person would: it looks at the game between ticks, pushes the gamepad's
// stick and issues commands. So its play is recorded, and crosses the network, like anyone's.
//
// It has no memory, and so plays on from a save just as it would have done.
package bot

import (
	"image"
	"math"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

const (
	// thinkEvery is the ticks between commands. It is longer than a match's delay, or each would be given twice.
	thinkEvery = 15
	// roaming is how far from the beacon it goes for embers, in pixels.
	roaming = 300
	// wounded is the health below which it runs home.
	wounded = 45
)

type bot struct {
	game    *arche.World
	night   *rules.Night
	field   *rules.Field
	latch   *input.Latch
	embers  *arche.Query
	poses   arche.Reader[sim.Transform]
	plan    []site
	thought int64 // the tick of its last commands
}

// System returns "bot", which belongs in the player's own world. It plays the seat that seat returns.
func System(game *arche.World, seat func() int) arche.System {
	return arche.System{Name: "bot", Setup: func(*arche.Scope) arche.Job {
		b := &bot{
			game: game, night: arche.Resource[rules.Night](game), field: arche.Resource[rules.Field](game),
			latch: arche.Resource[input.Latch](game), embers: game.Query(), plan: plan(),
		}
		arche.Require[rules.Ember](b.embers)
		b.poses = arche.Read[sim.Transform](b.embers)
		clock := arche.Resource[arche.GameClock](game)
		return func(*arche.Chunk) {
			if p := &b.night.Players[seat()]; p.Standing() && b.night.Outcome == rules.Undecided && !clock.Paused {
				b.play(seat(), p)
			} else {
				b.push(geom.Vec3{}, false)
			}
		}
	}}
}

func (b *bot) play(seat int, p *rules.Player) {
	m, _ := arche.Get[tile.Map](b.game, b.field.Map)
	order, canBuild := b.nextBuilding(m)
	goal := b.field.Home.Add(geom.Heading(float32(seat) * math.Pi / 2).Scale(40).Vec3())
	switch {
	case p.Health < wounded:
	case canBuild && !p.Reaches(order.Cell):
		goal = rules.Center(order.Cell)
	default:
		goal = b.nearestEmber(m, seat, goal)
	}
	way := goal.Sub(p.At)
	b.push(way.Scale(1/max(way.Len(), 12)), p.Biters > 1) // it slows down to arrive

	if tick := b.game.Tick(); tick%thinkEvery == 0 && tick != b.thought {
		b.thought = tick
		if canBuild && p.Reaches(order.Cell) {
			issue(b, order)
		}
		if b.night.Owed(seat) > 0 {
			issue(b, rules.Choose{Upgrade: b.favourite(p)})
		}
	}
}

func issue[T any](b *bot, command T) {
	if err := input.Issue(b.latch, 0, command); err != nil {
		b.game.Warn(err)
	}
}

func (b *bot) push(stick geom.Vec3, nova bool) {
	b.latch.Set(input.PadLeftStickLeft, max(-stick.X, 0))
	b.latch.Set(input.PadLeftStickRight, max(stick.X, 0))
	b.latch.Set(input.PadLeftStickUp, max(-stick.Y, 0))
	b.latch.Set(input.PadLeftStickDown, max(stick.Y, 0))
	var trigger float32
	if nova {
		trigger = 1
	}
	b.latch.Set(input.PadRightTrigger, trigger)
}

// nextBuilding returns the first gap in the plan, and whether there is gold to fill it.
func (b *bot) nextBuilding(m tile.Map) (rules.Build, bool) {
	home := rules.CellAt(b.field.Home)
	for _, s := range b.plan {
		if cell := home.Add(s.offset); b.field.Vacant(m, cell) {
			return rules.Build{Kind: s.kind, Cell: cell}, b.night.Gold >= b.night.Price(s.kind)
		}
	}
	return rules.Build{}, false
}

// nearestEmber returns one that the hero can walk straight to and that is nearer to no other, or else the fallback.
func (b *bot) nearestEmber(m tile.Map, seat int, fallback geom.Vec3) geom.Vec3 {
	from, grid := b.night.Players[seat].At, m.Grid(sim.At(0, 0))
	best, least := fallback, float32(math.MaxFloat32)
	for c := range b.embers.Chunks {
		for _, pose := range b.poses.In(c) {
			at := pose.Position
			gap := at.Sub(from).Len()
			if gap < least && at.Sub(b.field.Home).Len() < roaming && !b.nearerToAnother(at, gap) && nav.LineOfSight(m, grid, from, at, 0) {
				best, least = at, gap
			}
		}
	}
	return best
}

func (b *bot) nearerToAnother(at geom.Vec3, gap float32) bool {
	for i := range b.night.Players {
		if p := &b.night.Players[i]; p.Standing() && at.Sub(p.At).Len() < gap {
			return true
		}
	}
	return false
}

// favourite weighs what is on offer, and tires of what it already has.
func (b *bot) favourite(p *rules.Player) rules.Upgrade {
	liking := [rules.Upgrades]int{
		rules.Gunnery: 20, rules.Volley: 10, rules.Might: 9, rules.Haste: 8, rules.Pierce: 7, rules.Boots: 7,
		rules.Masonry: 6, rules.Flare: 5, rules.Rekindle: int(rules.BeaconHealth-b.night.Beacon) / 20,
	}
	best := p.Offer[0]
	for _, u := range p.Offer {
		if liking[u]-p.Ranks[u] > liking[best]-p.Ranks[best] {
			best = u
		}
	}
	return best
}

// A site is where the bot wants a structure, in cells from the beacon.
type site struct {
	kind   rules.Blueprint
	offset image.Point
}

// plan lists the sites in the order of building. Each entry stands for four, a quarter turn apart.
func plan() (sites []site) {
	add := func(kind rules.Blueprint, x, y int) {
		for _, offset := range []image.Point{{x, y}, {-x, -y}, {-y, x}, {y, -x}} {
			sites = append(sites, site{kind, offset})
		}
	}
	add(rules.Ballista, 3, 3)
	add(rules.Coil, 5, 0)
	// A screen across each road sends the horde round by the corners, past more towers.
	for y := -4; y <= 4; y++ {
		add(rules.Wall, 8, y)
	}
	add(rules.Mortar, 2, 2)
	add(rules.Ballista, 6, 2)
	add(rules.Coil, 4, 4)
	add(rules.Mortar, 4, 1)
	add(rules.Ballista, 6, -2)
	add(rules.Mortar, 4, -1)
	for y := -3; y <= 3; y++ {
		add(rules.Coil+rules.Blueprint(y&1), 7, y)
		add(rules.Ballista, 5, y)
	}
	for y := -4; y <= 4; y++ {
		add(rules.Wall, 9, y)
		add(rules.Coil+rules.Blueprint(y&1), 6, y)
	}
	return sites
}
