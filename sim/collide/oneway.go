package collide

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/task"
)

// A sieve is the stage that decides what passes through one-way floors. A floor holds whatever began
// the tick above it, so nothing need be remembered from one tick to the next.
type sieve struct {
	store  *store
	loop   *task.Loop[sieve]
	scene  *model.Scene
	passes []bool
}

func newSieve(s *arche.Scope, store *store) *sieve {
	v := &sieve{store: store}
	v.loop = task.NewLoop(s, v)
	return v
}

// sift marks the nodes of some one-way platforms, and fills in the scene's Passes.
func (v *sieve) sift(scene *model.Scene, nodes *broad.Sorter, platforms []arche.Entity) {
	for _, e := range platforms {
		if node, ok := nodes.Node(e); ok {
			scene.Colliders[node].OneWay = v.store.isOneWay(e)
		}
	}
	v.passes = buffer.Scratch(v.passes, len(scene.Neighbours))
	v.scene, scene.Passes = scene, v.passes
	v.loop.Run(len(scene.Entities), nodeBlock, (*sieve).siftBlock)
}

func (v *sieve) siftBlock(nodes task.Block) {
	s := v.scene
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		for edge, end := s.Edges(node); edge < end; edge++ {
			other := s.Neighbours[edge]
			v.passes[edge] = s.Colliders[other].OneWay && !v.holds(other, node) || s.Colliders[node].OneWay && !v.holds(node, other)
		}
	}
}

func (v *sieve) holds(floor, node uint32) bool {
	s, store := v.scene, v.store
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
