package collide

import (
	"example.com/throng/arche"
	"example.com/throng/internal/raw"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// A store reaches any entity's components, for the stages at either end of the pipeline.
type store struct {
	family     sim.Family
	colliders  arche.Finder[Collider]
	responses  arche.Finder[Responses]
	groups     arche.Finder[arche.Group]
	transforms arche.Editor[sim.Transform]
	locals     arche.Editor[sim.Local]
	velocities arche.Editor[sim.Velocity]
	rigids     arche.Editor[sim.RigidBody]
	platforms  arche.Editor[Platform]
	droppers   arche.Finder[DropThrough]
	owners     owners

	tick    int64
	dt      float32
	gravity bool // whether there is any
}

func newStore(s *arche.Scope) *store {
	q := s.Query()
	arche.Serial(q) // it only carries the lookups, and never runs
	return &store{
		family: sim.NewFamily(q), colliders: arche.Lookup[Collider](q),
		responses: arche.Lookup[Responses](q), groups: arche.Lookup[arche.Group](q),
		transforms: arche.LookupMut[sim.Transform](q), locals: arche.LookupMut[sim.Local](q),
		velocities: arche.LookupMut[sim.Velocity](q), rigids: arche.LookupMut[sim.RigidBody](q),
		platforms: arche.LookupMut[Platform](q), droppers: arche.Lookup[DropThrough](q),
	}
}

func (s *store) begin(c *arche.Chunk, gravity geom.Vec3) {
	s.tick, s.dt, s.gravity = c.Tick(), c.Dt(), gravity != geom.Vec3{}
}

func (s *store) isBody(e arche.Entity) bool {
	return s.rigids.Get(e) != nil && s.velocities.Get(e) != nil && s.transforms.Get(e) != nil
}

// bodyOf returns the nearest body at or above an entity, or the zero Entity. It needs no placement.
func (s *store) bodyOf(e arche.Entity) arche.Entity {
	for !e.IsZero() && !s.isBody(e) {
		e = s.family.Parent(e)
	}
	return e
}

func (s *store) hasShape(e arche.Entity) bool {
	return s.colliders.Get(e) != nil && s.transforms.Get(e) != nil
}

func (s *store) shapeOf(e arche.Entity) shape.Shape {
	return shape.Shape(s.colliders.Get(e).Shape(s.transforms.Get(e)))
}

// firstChild returns the zero Entity if e has none.
func (s *store) firstChild(e arche.Entity) arche.Entity {
	for child := range s.family.Children(e) {
		return child
	}
	return arche.Entity{}
}

// A row points to the components of a collider. The last two may be nil.
type row struct {
	collider  *Collider
	transform *sim.Transform
	velocity  *sim.Velocity
	rigid     *sim.RigidBody
}

// fetch finds a collider's components, and asks for them to be drawn into the cache.
func (s *store) fetch(r *row, e arche.Entity) {
	c, t, v, rigid := s.colliders.Get(e), s.transforms.Get(e), s.velocities.Get(e), s.rigids.Get(e)
	r.collider, r.transform, r.velocity, r.rigid = c, t, v, rigid
	raw.Prefetch([]raw.Pointer{raw.To(c), raw.Last(c), raw.To(t), raw.Last(t), raw.To(v), raw.To(rigid)})
}

// readCollider copies the collider of an entity that has one.
func (s *store) readCollider(into *model.Collider, e arche.Entity) {
	s.colliders.Get(e).copyTo(into, e, s.transforms.Get(e))
}

func (c *Collider) copyTo(into *model.Collider, e arche.Entity, t *sim.Transform) {
	if half := c.Size.Mul(t.Scale).Scale(0.5); c.Round || c.Offset != (geom.Vec3{}) || hasSignBit(half) {
		into.Shape = shape.Shape(c.Shape(t))
	} else {
		into.Min, into.Max, into.Round = t.Position.Sub(half), t.Position.Add(half), false // Shape's commonest case
	}
	into.Entity, into.OneWay = e, false
	into.Solid, into.Trigger, into.Layer, into.Silent = uint32(c.Solid), uint32(c.Trigger), c.Layer, c.Silent
}

// readBody copies an entity's motion, in world space.
func (s *store) readBody(into *model.Body, e arche.Entity) {
	velocity := s.velocities.Get(e)
	s.copyBody(into, e, velocity, s.rigids.Get(e))
	if frame := s.frameOf(e); frame != nil && velocity != nil {
		into.Velocity = frame.Rotation.Rotate(frame.Scale.Mul(velocity.Linear))
	}
}

// copyBody is readBody for an entity that has no parent.
func (s *store) copyBody(into *model.Body, e arche.Entity, velocity *sim.Velocity, rigid *sim.RigidBody) {
	*into = model.Body{Entity: e}
	if velocity == nil {
		return
	}
	into.Velocity, into.Moves = velocity.Linear, true
	if rigid == nil {
		return
	}
	into.Mass, into.Step, into.Falls, into.Fast = model.Mass(rigid.Mass), s.dt, rigid.Gravity && s.gravity, rigid.Fast
	if group := s.groups.Get(e); group != nil {
		into.Step = s.stepOf(*group)
	}
}

// isRoot reports whether a collider has no parent.
func (s *store) isRoot(e arche.Entity) bool { return !s.owners.any || s.family.Parent(e).IsZero() }

// stepOf returns the time by which a group has moved on this tick, which is 0 if it is not due.
func (s *store) stepOf(group arche.Group) float32 {
	if !group.Due(s.tick) {
		return 0
	}
	return s.dt * float32(group.Period)
}

// frameOf returns the transform of e's parent, or nil. Use only its rotation and scale, since
// another task may be moving it.
func (s *store) frameOf(e arche.Entity) *sim.Transform {
	if parent := s.family.Parent(e); !parent.IsZero() {
		return s.transforms.Get(parent)
	}
	return nil
}
