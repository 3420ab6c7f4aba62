package collide

import (
	"runtime"

	"example.com/throng/arche"
	"example.com/throng/internal/raw"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/narrow"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/solve"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
)

// An applier is the stage that writes outcomes to components, leaving alone what has not changed.
type applier struct {
	store    *store
	loop     *task.Loop[applier]
	scene    *model.Scene
	sweeps   narrow.Sweeps
	outcomes []solve.Outcome
}

func newApplier(s *arche.Scope, store *store) *applier {
	a := &applier{store: store}
	a.loop = task.NewLoop(s, a)
	return a
}

func (a *applier) apply(scene *model.Scene, sweeps narrow.Sweeps, outcomes []solve.Outcome) {
	a.scene, a.sweeps, a.outcomes = scene, sweeps, outcomes
	a.loop.Run(len(outcomes), nodeBlock, (*applier).applyBlock)
}

// A change is an effect on a body that has no parent, with the components that it changes.
type change struct {
	node      uint32
	body      arche.Entity
	push      geom.Vec3
	transform *sim.Transform // nil if it is not pushed
	velocity  *sim.Velocity  // nil if that stays
}

// applyBlock goes in the order of the components in memory. It finds them all before it writes to any, so
// that they have reached the cache by then.
func (a *applier) applyBlock(block task.Block) {
	var room [nodeBlock]change
	s, store, n := a.scene, a.store, 0
	for _, node := range s.Order[block.From:block.To] {
		if !s.Solves(node) {
			continue
		}
		given, out := &s.Bodies[node], &a.outcomes[node]
		if out.Stuck || !store.isRoot(given.Entity) {
			effect := effectOf(s, a.sweeps, a.outcomes, node)
			store.apply(given.Entity, &effect)
			continue
		}
		c := &room[n]
		c.node, c.body, c.push = node, given.Entity, a.sweeps.Rewind(node).Add(out.Push)
		if c.push != (geom.Vec3{}) {
			c.transform = store.transforms.Edit(c.body)
		}
		if out.Velocity != given.Velocity {
			c.velocity = store.velocities.Edit(c.body)
		}
		raw.Prefetch([]raw.Pointer{raw.To(c.transform), raw.To(c.velocity)})
		n++
	}
	for i := range room[:n] {
		c := &room[i]
		if c.transform != nil {
			c.transform.Position = c.transform.Position.Add(c.push)
		}
		if c.velocity != nil {
			c.velocity.Linear = a.outcomes[c.node].Velocity
		}
	}
	a.carryAll(room[:n])
}

// carryAll moves what the pushed bodies carry, in loops so short that many cache misses overlap.
func (a *applier) carryAll(changes []change) {
	var children [nodeBlock]arche.Entity
	var parents [nodeBlock]uint16
	n := 0
	for i := range changes {
		children[n], parents[n] = a.store.firstChild(changes[i].body), uint16(i)
		if !children[n].IsZero() {
			n++
		}
	}
	var sum float32
	for _, e := range children[:n] {
		if t := a.store.transforms.Get(e); t != nil {
			sum += t.Rotation.X // a read that only warms the cache; not of the position, which another task may be writing
		}
	}
	runtime.KeepAlive(sum)
	for _, i := range parents[:n] {
		if c := &changes[i]; c.transform != nil {
			a.store.carryChildren(c.body, c.push)
		}
	}
}

// An effect is what a tick's contacts change in a body's components.
type effect struct {
	push, velocity        geom.Vec3
	newVelocity, sticking bool
}

func effectOf(scene *model.Scene, sweeps narrow.Sweeps, outcomes []solve.Outcome, node uint32) effect {
	if !scene.Solves(node) {
		return effect{}
	}
	out := &outcomes[node]
	return effect{sweeps.Rewind(node).Add(out.Push), out.Velocity, out.Velocity != scene.Bodies[node].Velocity, out.Stuck}
}

// apply changes a body by an effect in world space.
func (s *store) apply(body arche.Entity, e *effect) {
	if e.push == (geom.Vec3{}) && !e.newVelocity && !e.sticking {
		return
	}
	frame := s.frameOf(body)
	if e.push != (geom.Vec3{}) {
		s.carry(body, e.push)
		if frame != nil {
			local := s.locals.Edit(body)
			local.Position = local.Position.Add(toLocal(frame, e.push))
		}
	}
	if e.newVelocity {
		velocity := e.velocity
		if frame != nil {
			velocity = toLocal(frame, velocity)
		}
		s.velocities.Edit(body).Linear = velocity
	}
	if e.sticking && s.rigids.Get(body).Gravity {
		s.rigids.Edit(body).Gravity = false
	}
}

// carry moves an entity and what it carries, so that gameplay sees them together. Bodies further
// down belong to other tasks, and catch up when the hierarchy next runs.
func (s *store) carry(e arche.Entity, by geom.Vec3) {
	t := s.transforms.Edit(e)
	if t == nil {
		return
	}
	t.Position = t.Position.Add(by)
	s.carryChildren(e, by)
}

func (s *store) carryChildren(e arche.Entity, by geom.Vec3) {
	for child := range s.family.Children(e) {
		if !s.isBody(child) {
			s.carry(child, by)
		}
	}
}

// toLocal turns a vector from the world's space to a frame's, but for an axis on which that has no size.
func toLocal(frame *sim.Transform, v geom.Vec3) geom.Vec3 {
	v = frame.Rotation.Inverse().Rotate(v)
	for axis := range 3 {
		if scale := *shape.On(&frame.Scale, axis); scale != 0 {
			*shape.On(&v, axis) /= scale
		}
	}
	return v
}
