package collide

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/task"
)

// A oneWayFilter is the stage that decides what passes through one-way floors. A floor holds whatever began
// the tick above it, so nothing need be remembered from one tick to the next.
type oneWayFilter struct {
	store  *store
	loop   *task.Loop[oneWayFilter]
	scene  *model.Scene
	passes []bool
}

func newOneWayFilter(s *arche.Scope, store *store) *oneWayFilter {
	f := &oneWayFilter{store: store}
	f.loop = task.NewLoop(s, f)
	return f
}

// sift marks the nodes of some one-way platforms, and fills in the scene's Passes.
func (f *oneWayFilter) sift(scene *model.Scene, nodes *broad.Sorter, platforms []arche.Entity) {
	for _, e := range platforms {
		if node, ok := nodes.Node(e); ok {
			scene.Colliders[node].OneWay = f.store.isOneWay(e)
		}
	}
	f.passes = buffer.Scratch(f.passes, len(scene.Neighbours))
	f.scene, scene.Passes = scene, f.passes
	f.loop.Run(len(scene.Entities), nodeBlock, (*oneWayFilter).siftBlock)
}

func (f *oneWayFilter) siftBlock(nodes task.Block) {
	s := f.scene
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		for edge, end := s.Edges(node); edge < end; edge++ {
			other := s.Neighbours[edge]
			f.passes[edge] = s.Colliders[other].OneWay && !f.holds(other, node) || s.Colliders[node].OneWay && !f.holds(node, other)
		}
	}
}

func (f *oneWayFilter) holds(floor, node uint32) bool {
	s, store := f.scene, f.store
	c, body, top := &s.Colliders[node], &s.Bodies[node], &s.Colliders[floor].Box
	if c.OneWay || store.droppers.Get(body.Entity) != nil {
		return false
	}
	theirs := s.Bodies[floor].Velocity.Scale(store.dt)
	if platform := store.platforms.Get(s.EntityOf(floor)); platform != nil {
		theirs = platform.motion
	}
	motion := body.Motion().Sub(theirs)
	// A body in a slow update group was last put on the floor several ticks ago, when that was lower.
	if waited := body.Step/store.dt - 1; waited > 0 && theirs.Y < 0 {
		motion.Y -= float32(theirs.Y * waited)
	}
	height, above := shape.Above(&c.Shape, motion, top)
	if !above || !body.Fast || height == 0 || motion.Y <= height {
		return above
	}
	// A fast body may go far below the floor's level before it gets under the floor.
	level := c.Moved(motion.Scale(height/motion.Y - 1))
	return shape.Over(&level, top)
}

// isOneWay reports whether an entity's collider is a one-way floor.
func (s *store) isOneWay(e arche.Entity) bool {
	platform := s.platforms.Get(e)
	return platform != nil && platform.OneWay && !s.colliders.Get(e).Round && !s.isBody(s.ownerOf(e))
}
