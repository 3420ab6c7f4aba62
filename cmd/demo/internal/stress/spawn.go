package stress

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

const (
	turn       = 2 * math.Pi
	sunSize    = 24
	dustPeriod = 16
)

// maker spawns the scene's entities.
type maker struct {
	world     *arche.World
	random    *arche.Rand
	size      float32
	frame     spiralFrame
	orb       gpu.Sprite
	responses collide.Responses

	unreserved, room int // how many of the next roots are the first of a table, and the rows for each
}

func newMaker(w *arche.World, size float32) *maker {
	return &maker{
		world: w, random: w.Rand(), size: size, frame: spiralAt(w.Tick(), w.TickRate()),
		orb:       gpu.Sprite{Image: w.Name(orbImage), Blend: gpu.Additive, Smooth: true},
		responses: collide.Responses{}.OnSolid(collide.All, bounce()),
	}
}

// spawn makes the ith root of a kind, and its moons.
func (m *maker) spawn(k kind, i int) {
	r := m.random
	switch k {
	case sun:
		at := geom.Turn(turn*float32(i)/5 + 0.6).Rotate(geom.XY(1, 0)).Mul(geom.XY(500, 260))
		axis := geom.Turn(r.Range(-0.7, 0.7)).Rotate(geom.XYZ(0, 0.92, 0.4))
		sprite, l := m.orb, look{Extent: sunExtent, Bright: true}
		sprite.Image, at.Z = m.world.Name(sunImage(i)), r.Range(-depth/3, 0)
		e := m.body(k, at, m.heading().Scale(40), sunSize, sprite, l, arche.With(sim.Spin{Angular: axis.Scale(0.9)}))
		m.ring(e, k, axis, look{Color: sunColors[i], Extent: orbExtent, Bright: true}, 1.6, 0.1)
		return
	case dust:
		at := geom.XYZ(r.Range(-1, 1), r.Range(-1, 1), r.Range(-1, 1)).Mul(volume().Max.Sub(geom.XYZ(m.size, m.size, m.size)))
		l := look{Color: gpu.RGB(70, 100, 220).Lerp(gpu.RGB(170, 110, 230), r.Float32()), Extent: orbExtent}
		m.body(k, at, m.heading().Scale(r.Range(1, 3)*m.size), m.size*r.Range(0.5, 0.9), m.orb, l, arche.With(m.world.Deal(dustPeriod)))
		return
	}
	place, color := pickHome(r)
	at, velocity := m.frame.follow(place)
	at.Z, velocity.Z = r.Range(-1, 1)*(depth/2-m.size), r.Range(-2, 2)*cruise*m.size
	l := look{Color: color, Extent: orbExtent}
	if k == star {
		m.body(k, at, velocity, m.size*r.Range(0.6, 1), m.orb, l, arche.With(place))
		return
	}
	axis, sprite, own := m.heading(), m.orb, l
	if i%3 == 0 { // all of them would be too much to fill without a graphics card
		sprite.Image, own.Extent = m.world.Name(mistImage), mistExtent
	}
	e := m.body(k, at, velocity, m.size, sprite, own, arche.With(place), arche.With(sim.Spin{Angular: axis.Scale(3)}))
	m.ring(e, k, axis, l, 1.3, 0.35)
}

func (m *maker) body(k kind, at, velocity geom.Vec3, size float32, sprite gpu.Sprite, l look, more ...arche.Value) arche.Entity {
	t := sim.AtPoint(at)
	t.Scale = geom.XYZ(size, size, size)
	values := append(make([]arche.Value, 0, 16),
		arche.With(k), arche.With(t), arche.With(sim.Velocity{Linear: velocity}),
		arche.With(sim.RigidBody{Mass: k.mass()}), arche.With(collide.Sphere(0.5)), arche.With(m.responses),
		arche.With(interp.History{}), arche.With(sprite), arche.With(l))
	values = append(values, more...)
	if m.unreserved > 0 {
		m.world.Reserve(m.room, values...)
		m.unreserved--
	}
	return m.world.Spawn(values...)
}

// expect has the tables of the next n roots of a kind take just the room that they need, where they
// would otherwise grow in steps and overshoot. Only stars and dust are many enough to matter.
func (m *maker) expect(k kind, n int) {
	m.unreserved = [...]int{dust: dustPeriod, star: 1}[k]
	m.room = (n + m.unreserved) / max(m.unreserved, 1)
}

// ring sets moons round the parent's axis of spin, which then carries them along. Their distance
// and size are in diameters of the parent.
func (m *maker) ring(parent arche.Entity, k kind, axis geom.Vec3, l look, distance, size float32) {
	spoke := axis.Cross(geom.XY(1, 0.01)).Unit()
	for i := range k.moons() {
		lane := float32(float32(i%3)*0.3) + distance
		t := sim.AtPoint(geom.TurnAbout(axis, turn*float32(i)/float32(k.moons())).Rotate(spoke).Scale(lane))
		t.Scale = geom.XYZ(size, size, size)
		moon := m.world.Spawn(arche.With(t), arche.With(m.orb), arche.With(l))
		if err := sim.Attach(m.world, moon, parent, sim.KeepLocal); err != nil {
			panic(err) // both are alive, and a new entity makes no cycle
		}
	}
}

func (m *maker) heading() geom.Vec3 {
	return geom.XYZ(m.random.Range(-1, 1), m.random.Range(-1, 1), m.random.Range(-1, 1)).Unit()
}
