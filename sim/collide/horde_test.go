package collide_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// long reports whether the slow tests are to run at their full size.
func long() bool { return os.Getenv("THRONG_LONG") == "1" && !testing.Short() }

// skipIfShort leaves a crowd's behaviour to the ordinary run. It takes minutes under the race
// detector, and the golden crush covers the same code on many workers.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs for hundreds of ticks")
	}
}

// sized returns a size or a number of seeds for this run.
func sized(usual, full int) int {
	if long() {
		return full
	}
	return usual
}

// A breed describes the bodies of a crowd.
type breed struct {
	radius float32
	spread float32 // each radius is up to this share more or less
	speed  float32
	mass   float32
	masses float32 // each mass is up to this many times as much
	period int     // of their update groups
	dealt  bool    // over all the groups of that period, rather than in one
	boxes  float32 // the share that are boxes
	deep   bool    // they move in 3D
}

// plain is the breed that the docs quote.
var plain = breed{radius: 8, speed: 120, mass: 1, masses: 1, period: 1}

// randomBreed draws one in units from metres to large pixels, at between half and twice plain's pace.
func randomBreed(r *rand.Rand) breed {
	radius := float32(math.Exp2(8*r.Float64() - 2))
	return breed{
		radius: radius, spread: float32(r.IntN(2)) * 0.5 * r.Float32(), speed: radius * 15 * float32(math.Exp2(2*r.Float64()-1)),
		mass: float32(math.Pow(10, 6*r.Float64()-3)), masses: 1 + float32(r.IntN(2))*3*r.Float32(), period: 1,
	}
}

// headcount is [sized] for the plain breed. The others keep to the usual size, since some are slow.
func (b breed) headcount(usual, full int) int {
	if b == plain {
		return sized(usual, full)
	}
	return usual
}

// step returns how far a body moves when it is due.
func (b breed) step() float32 { return b.speed * float32(b.period) / 60 }

// ticks returns how long a body takes to go some number of radii.
func (b breed) ticks(radii float32) int { return int(radii * b.radius / b.speed * 60) }

// forBreeds runs a test for the plain breed, and for some random ones.
func forBreeds(t *testing.T, random int, test func(t *testing.T, b breed, r *rand.Rand)) {
	for seed := range 1 + random {
		r, b := rand.New(rand.NewPCG(uint64(seed), 7)), plain
		if seed > 0 {
			b = randomBreed(r)
		}
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Logf("%+v", b)
			test(t, b, r)
		})
	}
}

// A seeker has its velocity set on every tick: along Way if it has one, or else toward the goal.
type seeker struct {
	Speed float32
	Way   geom.Vec3
}

type goal struct{ At geom.Vec3 }

func seekSystem() arche.System {
	return arche.System{Name: "seek", Phase: arche.Input, Setup: func(s *arche.Scope) arche.Job {
		poses, seekers, velocities := arche.Read[sim.Transform](s), arche.Read[seeker](s), arche.Write[sim.Velocity](s)
		target := arche.ReadResource[goal](s)
		arche.Due(s)
		return func(c *arche.Chunk) {
			pose, velocity := poses.In(c), velocities.In(c)
			for i, it := range seekers.In(c) {
				if it.Way == (geom.Vec3{}) {
					it.Way = target.At.Sub(pose[i].Position).Unit()
				}
				velocity[i].Linear = it.Way.Scale(it.Speed)
			}
		}
	}}
}

// A horde is a world of seekers.
type horde struct {
	*world
	breed
	r      *rand.Rand
	goal   *geom.Vec3
	bodies []arche.Entity
	volume float64 // of them all, or their area
}

// quietWorld has physics, and listens to no event.
func quietWorld(t *testing.T, workers int, more ...arche.System) *world {
	return worldWith(t, workers, append(collide.Systems(), more...)...)
}

// worldWith has gravity, motion and the hierarchy, beside the given systems.
func worldWith(t *testing.T, workers int, systems ...arche.System) *world {
	w := &world{t: t}
	w.World = arche.NewWorld(arche.Config{Workers: workers, Warn: func(err error) { w.warnings = append(w.warnings, err) }})
	t.Cleanup(w.Close)
	w.install(append(systems, sim.GravitySystem(), sim.MotionSystem(), sim.HierarchySystem())...)
	w.contacts = arche.Resource[collide.Contacts](w.World)
	return w
}

func newHorde(t *testing.T, b breed, r *rand.Rand) *horde {
	skipIfShort(t)
	return newHordeOn(t, 1, b, r)
}

func newHordeOn(t *testing.T, workers int, b breed, r *rand.Rand) *horde {
	w := quietWorld(t, workers, seekSystem())
	return &horde{world: w, breed: b, r: r, goal: &arche.Resource[goal](w.World).At}
}

func (h *horde) spawn(at, way geom.Vec3) {
	radius := h.radius * (1 + h.spread*(2*h.r.Float32()-1))
	c, volume, side := collide.Circle(radius), math.Pi*float64(radius*radius), float64(2*radius)
	switch box := h.r.Float32() < h.boxes; {
	case box && h.deep:
		c, volume = collide.Box(geom.XYZ(2, 2, 2).Scale(radius)), side*side*side
	case box:
		c, volume = rect(2*radius, 2*radius), side*side
	case h.deep:
		c, volume = collide.Sphere(radius), volume*float64(radius)*4/3
	}
	e := h.Spawn(arche.With(sim.AtPoint(at)), arche.With(c), moving(0, 0), arche.With(seeker{h.speed, way}),
		weighing(h.mass*(1+(h.masses-1)*h.r.Float32())))
	if h.dealt {
		h.Add(e, arche.With(h.Deal(h.period)))
	} else if h.period > 1 {
		h.Add(e, arche.With(arche.Group{Period: uint8(h.period)}))
	}
	h.bodies, h.volume = append(h.bodies, e), h.volume+volume
}

// scatter spawns n bodies round a point, in shuffled order, with a gap of so many radii between them.
func (h *horde) scatter(n int, center geom.Vec3, gap float32) {
	pitch, layers := h.radius*(2+gap), 0
	reach := math.Sqrt(float64(n) / math.Pi)
	if h.deep {
		reach = math.Cbrt(float64(n) * 3 / 4 / math.Pi)
		layers = int(reach) + 2
	}
	var places []geom.Vec3
	for side := int(reach) + 2; len(places) < n; reach += 0.1 {
		places = places[:0]
		for z := -layers; z <= layers; z++ {
			for i := range (2*side + 1) * (2*side + 1) {
				if p := geom.XYZ(float32(i%(2*side+1)-side), float32(i/(2*side+1)-side), float32(z)); p.Len() <= float32(reach) {
					places = append(places, p)
				}
			}
		}
	}
	h.r.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	for _, p := range places[:n] {
		jitter := geom.XYZ(h.r.Float32()-0.5, h.r.Float32()-0.5, float32(min(layers, 1))*(h.r.Float32()-0.5))
		h.spawn(center.Add(p.Scale(pitch)).Add(jitter.Scale(gap*h.radius)), geom.Vec3{})
	}
}

// packedRadius is that of the bodies packed as tightly as their shape allows.
func (h *horde) packedRadius() float32 {
	if h.deep {
		return float32(math.Cbrt(h.volume / (0.74 + 0.26*float64(h.boxes)) * 3 / 4 / math.Pi))
	}
	return float32(math.Sqrt(h.volume / (0.9 + 0.1*float64(h.boxes)) / math.Pi))
}

// size returns how far the farthest body is from the goal, in packed radii.
func (h *horde) size() (far float32) {
	for _, e := range h.bodies {
		far = max(far, h.position(e).Sub(*h.goal).Len())
	}
	return far / h.packedRadius()
}

func (h *horde) positions() []geom.Vec3 {
	all := make([]geom.Vec3, len(h.bodies))
	for i, e := range h.bodies {
		all[i] = h.position(e)
	}
	return all
}

// moves runs until every body has been due once, and returns how each has moved, in steps.
func (h *horde) moves() []geom.Vec3 {
	moves := h.positions()
	h.steps(h.period)
	for i, e := range h.bodies {
		moves[i] = h.position(e).Sub(moves[i]).Scale(1 / h.step())
	}
	return moves
}

func (h *horde) count(where func(i int, at geom.Vec3) bool) (n int) {
	for i, e := range h.bodies {
		if where(i, h.position(e)) {
			n++
		}
	}
	return n
}

func mean(vs []geom.Vec3) (sum geom.Vec3) {
	for _, v := range vs {
		sum = sum.Add(v)
	}
	return sum.Scale(1 / float32(len(vs)))
}

func lengths(vs []geom.Vec3) (mean, longest float32) {
	for _, v := range vs {
		mean, longest = mean+v.Len()/float32(len(vs)), max(longest, v.Len())
	}
	return mean, longest
}
