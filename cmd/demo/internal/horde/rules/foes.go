package rules

import (
	"cmp"
	"image"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
)

// A Foe is one of the horde. A flow field shows it the way, and collision keeps it apart from the others.
type Foe struct {
	Breed  Breed
	Health float32
	HitAt  int32 // the night's tick on which it was last hurt
}

// hunter tags a foe that goes for a hero, and not for the beacon.
type hunter struct{}

// Breed is a kind of foe.
type Breed uint8

// The breeds.
const (
	Crawler Breed = iota
	Hound         // quick, and hunts heroes
	Brute         // slow and tough, and shoves to the front
	Breeds        // their number
)

type breed struct {
	radius, speed, mass, health float32
	bite                        float32 // multiplies the harm that it does
	gold, oneIn                 int     // the ember that it may drop, and how rarely
}

// Every radius is under half a cell, so that all breeds share one flow field for each goal. A brute is
// smaller than it looks: with a radius of 7 it touches too many others for the quick part of collision,
// which then takes nearly twice as long.
var breeds = [Breeds]breed{
	Crawler: {radius: 4, speed: 42, mass: 1, health: 10, bite: 1, gold: 4, oneIn: 9},
	Hound:   {radius: 3.8, speed: 72, mass: 1, health: 7, bite: 1, gold: 4, oneIn: 9},
	Brute:   {radius: 5, speed: 34, mass: 5, health: 110, bite: 8, gold: 12, oneIn: 1},
}

const (
	// MostFoes is about as many as the map holds outside the keep.
	MostFoes = 70_000

	firstHorde = 120
	// fullAt is the share of the night by which the horde is full.
	fullAt = 0.9
	// musterTicks is how long the lairs would take to replace the whole horde.
	musterTicks = 1500
	// lairRadius gives newcomers room to spread. In a smaller lair they would be born in a heap.
	lairRadius = 80
	// keepRadius is the distance from the beacon that takes in all of the keep.
	keepRadius = 400
)

// hordeAt returns how many foes the lairs keep on the field. It grows with the cube of the time.
func (s *Settings) hordeAt(progress float32) int {
	if s.Siege > 0 {
		return s.Siege
	}
	x := min(progress/fullAt, 1)
	return firstHorde + int(float32(s.Peak-firstHorde)*x*x*x)
}

// setUpMuster has the lairs make up the horde's number.
func setUpMuster(s *arche.Scope) arche.Job {
	w, horde := s.World(), s.Query()
	arche.Require[Foe](horde)
	night, settings, field := arche.WriteResource[Night](s), arche.ReadResource[Settings](s), arche.ReadResource[Field](s)
	return func(*arche.Chunk) {
		want := settings.hordeAt(night.Progress)
		// They come over musterTicks, and not as a clump. The dice round the share of one tick.
		births := min(want-horde.Len(), (max(want, 2*firstHorde)+w.Rand().IntN(musterTicks))/musterTicks)
		if night.Outcome != Undecided {
			births = 0
		}
		for r := w.Rand(); births > 0; births-- {
			offset := geom.Heading(r.Range(0, fullTurn)).Scale(lairRadius * geom.Sqrt(r.Float32()))
			spawnFoe(w, field.Lairs[r.IntN(len(field.Lairs))].Add(offset.Vec3()), night.Progress)
		}
		night.Foes = horde.Len()
		night.MostFoes = max(night.MostFoes, night.Foes)
	}
}

// besiege packs foes round the keep, four to a cell, of the breeds that are born at some time of the night.
func besiege(w *arche.World, n int, progress float32) {
	field := arche.Resource[Field](w)
	distance := func(p geom.Vec3) float32 { return p.Sub(field.Home).Len() }
	var open []geom.Vec3
	for y := field.Cells.Min.Y; y < field.Cells.Max.Y; y++ {
		for x := field.Cells.Min.X; x < field.Cells.Max.X; x++ {
			if cell := image.Pt(x, y); field.Pristine.At(field.Walls, cell) == 0 && distance(Center(cell)) > keepRadius {
				open = append(open, Center(cell))
			}
		}
	}
	slices.SortStableFunc(open, func(a, b geom.Vec3) int { return cmp.Compare(distance(a), distance(b)) })
	for i := range min(n, 4*len(open)) {
		corner := geom.XY(float32(i%2*2-1), float32(i/2%2*2-1))
		spawnFoe(w, open[i/4].Add(corner.Scale(CellSize/4)), progress)
	}
}

func spawnFoe(w *arche.World, at geom.Vec3, progress float32) {
	const hounds, brutesAtDawn = 0.06, 0.04 // shares of those born
	r, kind := w.Rand(), Crawler
	switch lot := r.Float32(); {
	case lot < brutesAtDawn*progress:
		kind = Brute
	case lot > 1-hounds:
		kind = Hound
	}
	// Equal circles would pack into a crystal.
	b := &breeds[kind]
	body := collide.Circle(float32(b.radius * r.Range(0.9, 1.1)))
	body.Layer, body.Solid = marcherLayer, collide.All
	// It sets off before its first look, since bodies that stand in a crowd cost more than those that walk.
	march := marcher{Speed: b.speed * r.Range(0.9, 1.1)}
	march.Velocity = arche.Resource[Field](w).Home.Sub(at).Vec2().Unit().Scale(march.Speed)
	w.Spawn(arche.With(Foe{Breed: kind, Health: b.health}), arche.With(march),
		arche.With(sim.AtPoint(at)), arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: b.mass}), arche.With(body))
}

// setUpHunt deals the hunters out among the heroes. With none standing, they too go for the beacon.
func setUpHunt(s *arche.Scope) arche.Job {
	arche.Require[hunter](s)
	agents, night, field := arche.Write[nav.Agent](s), arche.ReadResource[Night](s), arche.ReadResource[Field](s)
	prey := make([]arche.Entity, 0, MaxPlayers)
	s.Before(func() {
		prey = prey[:0]
		for i := range night.Players {
			if p := &night.Players[i]; p.Standing() {
				prey = append(prey, p.Body)
			}
		}
		if len(prey) == 0 {
			prey = append(prey, field.Beacon)
		}
	})
	return func(c *arche.Chunk) {
		pack := agents.In(c)
		for i, e := range c.Entities() {
			pack[i].Goal = prey[e.Index()%uint32(len(prey))]
		}
	}
}

// setUpReap removes the dead, who may leave an ember. At dawn the rest burn away.
func setUpReap(s *arche.Scope) arche.Job {
	const burnsOneIn = 150 // on each tick
	horde, poses := arche.Read[Foe](s), arche.Read[sim.Transform](s)
	later, cues := arche.Defer(s), arche.Emit[Cue](s)
	kills := arche.Reduce(s, func(n *Night, dead int) { n.Kills += dead })
	night, outcome := arche.ReadResource[Night](s), Undecided
	s.Before(func() { outcome = night.Outcome })
	return func(c *arche.Chunk) {
		entities, dead, dawn := c.Entities(), 0, outcome == Won
		for i, foe := range horde.In(c) {
			if foe.Health > 0 && !dawn {
				continue
			}
			r, at, b := c.Rand(entities[i]), poses.In(c)[i].Position, &breeds[foe.Breed]
			if dawn && r.IntN(burnsOneIn) != 0 {
				continue
			}
			later.Despawn(c, entities[i])
			cues.Send(c, Cue{Kind: FoeDied, At: at, Breed: foe.Breed})
			if outcome != Undecided {
				continue
			}
			dead++
			if r.IntN(b.oneIn) == 0 {
				dropEmber(c, later, at, b.gold)
			}
		}
		kills.Add(c, dead)
	}
}
