package collide

import (
	"runtime"

	"example.com/throng/arche"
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

// applyBlock goes in the order of the components in memory.
func (a *applier) applyBlock(block task.Block) {
	nodes, s := a.scene.Order[block.From:block.To], a.scene
	var bodies [nodeBlock]arche.Entity
	var sum float32
	for i, node := range nodes { // loops so short that the cache misses of many nodes overlap
		if s.Solves(node) {
			bodies[i] = s.Bodies[node].Entity
		}
		sum += a.outcomes[node].Push.X + a.outcomes[node].CrushDepth
	}
	var children [nodeBlock]arche.Entity
	parents := 0
	for _, e := range bodies[:len(nodes)] {
		if !e.IsZero() { // another task may be carrying the rest
			sum += a.store.transforms.Get(e).Position.X + a.store.velocities.Get(e).Linear.X
		}
	}
	for _, e := range bodies[:len(nodes)] {
		children[parents] = a.store.firstChild(e)
		if !children[parents].IsZero() {
			parents++
		}
	}
	for _, e := range children[:parents] {
		if t := a.store.transforms.Get(e); t != nil {
			sum += t.Rotation.X // beside the position, which another task may be writing
		}
	}
	runtime.KeepAlive(sum)
	for i, node := range nodes {
		effect := effectOf(s, a.sweeps, a.outcomes, node)
		a.store.apply(bodies[i], &effect)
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
