package horde

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

const (
	heroSpeed = 220 // pixels a second
	// heroDensity is how many times heavier he is than a seeker of his size would be.
	heroDensity = 20
)

// hero is the resource that says where he is, and where he is going.
type hero struct {
	Entity    arche.Entity
	At, Goal  geom.Vec3 // in cells
	Led       bool      // by the pointer, or else he patrols
	Pointer   geom.Vec2 // on the last tick
	Waypoints int64     // that he has reached
}

// heroRadius grows with the arena, so that he can be found in a view of all of it.
func (a arena) heroRadius() float32 { return 12 + float32(a.Cell*0.3) }

func spawnHero(w *arche.World, a arena) {
	radius, start := a.heroRadius(), patrol[len(patrol)-1]
	arche.Resource[hero](w).Entity = w.Spawn(
		arche.With(sim.AtPoint(start.Scale(a.Cell))), arche.With(sim.Velocity{}), arche.With(interp.History{}),
		arche.With(sim.RigidBody{Mass: heroDensity * massOf(radius)}), arche.With(collide.Circle(radius)),
		arche.With(gpu.Sprite{Image: w.Name(heroImage), Size: geom.Vec2{X: 2 * radius}, Smooth: true}),
		arche.With(gpu.Order{Layer: heroLayer}),
	)
}

func setUpHero(s *arche.Scope) arche.Job {
	h, place, in := arche.WriteResource[hero](s), arche.ReadResource[arena](s), arche.ReadResource[input.State](s)
	transforms, velocities := arche.LookupMut[sim.Transform](s), arche.LookupMut[sim.Velocity](s)
	route := newField()
	return func(c *arche.Chunk) {
		t := transforms.Edit(h.Entity)
		if t == nil {
			return
		}
		h.At = t.Position.Scale(1 / place.Cell)
		h.chooseGoal(in, place.Cell)
		route.aim(h.Goal)
		// He slows down for the last tenth of a second, and then stands, or he would fidget on the spot.
		speed, way := min(heroSpeed, route.goal.Sub(h.At).Len()*place.Cell*10), route.from(h.At)
		if speed < heroSpeed/10 {
			way = geom.Vec3{}
		}
		velocities.Edit(h.Entity).Linear = way.Scale(speed)
		turn(t, way, c.Dt())
	}
}

func (h *hero) chooseGoal(in *input.State, cell float32) {
	const nearEnough = 1.5                                       // cells
	moved := in.Pointer != h.Pointer && h.Pointer != geom.Vec2{} // a pointer's first sighting is no move
	h.Pointer = in.Pointer
	h.Led = (h.Led || moved) && !in.Pressed(input.KeySpace)
	if h.Led {
		h.Goal = in.World.Vec3().Scale(1 / cell)
		return
	}
	h.Goal = patrol[uint64(h.Waypoints)%uint64(len(patrol))]
	if h.Goal.Sub(h.At).Len() < nearEnough {
		h.Waypoints++
	}
}

// turn brings a body round to face a direction, in about a tenth of a second. The Z and W of a flat
// rotation are the sine and cosine of half its angle.
func turn(t *sim.Transform, way geom.Vec3, dt float32) {
	sin, cos := t.Rotation.Z, t.Rotation.W
	facing := geom.XY(float32(cos*cos)-float32(sin*sin), 2*sin*cos)
	half := geom.XY(cos, sin).Add(geom.XY(-sin, cos).Scale(6 * dt * facing.Cross(way).Z)).Unit()
	t.Rotation.Z, t.Rotation.W = half.Y, half.X
}
