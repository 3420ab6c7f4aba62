package city

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// pickReach is how far on screen a click may miss an agent and still pick it.
const pickReach = 14

// A picker finds the agent that is drawn at a point on screen.
type picker struct {
	stack   *gpu.Stack
	agents  *arche.Query
	poses   arche.Reader[interp.Pose]
	parents arche.Finder[sim.Parent]
	isAgent arche.Finder[agent]
}

func newPicker(s *arche.Scope) *picker {
	q := s.Query()
	arche.Require[agent](q)
	return &picker{
		stack: gpu.NewStack(s), agents: q, poses: arche.Read[interp.Pose](q),
		parents: arche.Lookup[sim.Parent](q), isAgent: arche.Lookup[agent](q),
	}
}

func (p *picker) pick(view *gpu.View, screen geom.Vec2) arche.Entity {
	top := p.stack.Pick(screen)
	if parent := p.parents.Get(top); parent != nil { // a pantograph stands for its car
		top = parent.Entity()
	}
	if p.isAgent.Get(top) != nil {
		return top
	}
	return p.nearest(view.ToWorld(screen).Vec3(), pickReach/view.Zoom)
}

func (p *picker) nearest(at geom.Vec3, reach float32) (found arche.Entity) {
	for c := range p.agents.Chunks {
		for i, pose := range p.poses.In(c) {
			if distance := pose.Position.Sub(at).Len(); distance < reach {
				found, reach = c.Entities()[i], distance
			}
		}
	}
	return found
}

// spotlight is the resource that remembers who has the camera. The view knows too, but a tick may
// not go by that.
type spotlight struct{ On arche.Entity }

// setUpFollowing hands the camera to the agent that a click picked.
func setUpFollowing(s *arche.Scope) arche.Job {
	in, view := arche.ReadResource[input.State](s), arche.WriteResource[gpu.View](s)
	light, later := arche.WriteResource[spotlight](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		if !in.Released(input.MouseLeft) || in.Picked.IsZero() {
			return
		}
		later.Remove(c, light.On, arche.TypeOf[gpu.Camera]())
		later.Add(c, in.Picked, arche.With(gpu.Camera{Zoom: view.Zoom, Smoothing: 6}))
		light.On, view.Camera = in.Picked, in.Picked
	}
}
