// Package model is the plain data that the collision stages hand to each other.
package model

import (
	"cmp"
	"iter"
	"runtime"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// A Graph has a node for each collider that may touch something, and two edges for each pair, one
// from each side, so that a task that owns a node needs no lock. The nodes are numbered for speed,
// and no result may depend on how.
type Graph struct {
	Entities   []arche.Entity // by node
	Order      []uint32       // the nodes, in the order of their entities' indexes
	First      []uint32       // by node: its first edge; one more entry holds the number of edges
	Neighbours []uint32       // by edge: the node at its far end; each node's are in that order too
	Local      bool           // neighbours have numbers that are close
}

// Edges returns the range of a node's edges.
func (g *Graph) Edges(node uint32) (from, to uint32) { return g.First[node], g.First[node+1] }

// Twin returns the edge that leads back along one of a node's edges.
func (g *Graph) Twin(node, edge uint32) uint32 {
	from, to := g.Edges(g.Neighbours[edge])
	i, _ := slices.BinarySearchFunc(g.Neighbours[from:to], g.Entities[node].Index(), func(other, index uint32) int {
		return cmp.Compare(g.Entities[other].Index(), index)
	})
	return from + uint32(i)
}

// A Scene is a graph with a copy of what the later stages need to know of each node. Everything is
// in world space, after this tick's motion.
type Scene struct {
	Graph
	Colliders []Collider  // by node
	Bodies    []Body      // by node; the parts of one body each have a copy
	Responses []Responses // by node, and valid only for those that are Custom
	Passes    []bool      // by edge: one side goes through the other, a one-way floor. Nil if there is none
	Cells     int         // how many nodes are boxes of cells; they are the last in Order
	AnyWalks  bool
}

// A Collider is a node's shape and filter, in one cache line.
type Collider struct {
	shape.Shape
	Entity         arche.Entity
	Solid, Trigger uint32  // masks of layers
	Lead           uint32  // the node that stands for its body
	Next           uint32  // the body's next node, or None
	Restitution    float32 // with OnSolid
	OnSolid        Action  // its response to the solids of every layer, or Default if those differ
	Layer          uint8
	Silent         bool
	Custom         bool // it has Responses
	Walks          bool // see [Walks]
	OneWay         bool // a floor that is solid only to what was above it
}

// None is no node.
const None = ^uint32(0)

// A Body is the motion of the entity that owns a collider.
type Body struct {
	Entity   arche.Entity
	Velocity geom.Vec3
	Mass     float32 // 0 if it is not a rigid body
	Step     float32 // seconds by which it has moved, or 0 if it is not due or not a rigid body
	Moves    bool    // it has a velocity, even a zero one
	Falls    bool
	Fast     bool
}

// Movable reports whether b can be pushed on this tick.
func (b *Body) Movable() bool { return b.Step > 0 }

// Motion returns how far a movable body has moved on this tick.
func (b *Body) Motion() geom.Vec3 { return b.Velocity.Scale(b.Step) }

// maxWalkerStep is the most that a walker moves in one tick, in multiples of its width. A quicker body
// is a projectile, and pays for a sweep only if it asks for one.
const maxWalkerStep = 4

// Walks reports whether a solid collider, on a body that does not fall, is slow enough to be a
// walker. Those are paired over their whole step, so walls stop them however thin, and they can form
// crowds.
func Walks(box *geom.Box, velocity geom.Vec3, dt float32) bool {
	return shape.Largest(velocity)*dt <= maxWalkerStep*shape.Largest(box.Size())
}

// Strolls is a quicker test than [Walks], which most walkers pass and nothing else does.
func Strolls(box *geom.Box, velocity geom.Vec3, dt float32) bool {
	limit := (box.Max.X - box.Min.X) * (maxWalkerStep / 2)
	return velocity.Dot(velocity)*(dt*dt) < limit*limit
}

// WarmNeighbours draws the neighbours of a range of nodes into the cache, with their bodies if asked.
// Its loops are so short that many misses overlap, where a stage would wait for each in turn.
func (s *Scene) WarmNeighbours(from, to int, bodies bool) {
	if s.Local {
		return
	}
	var sum uint32
	neighbours := s.Neighbours[s.First[from]:s.First[to]]
	for _, node := range neighbours {
		sum += s.Colliders[node].Lead
	}
	for i := 0; bodies && i < len(neighbours); i++ {
		sum += s.Bodies[neighbours[i]].Entity.Index()
	}
	runtime.KeepAlive(sum)
}

// Solves reports whether a node stands for a movable body.
func (s *Scene) Solves(node uint32) bool {
	return s.Bodies[node].Movable() && s.Colliders[node].Lead == node
}

// Parts lists the nodes of the body that lead stands for.
func (s *Scene) Parts(lead uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for node := lead; node != None && yield(node); {
			node = s.Colliders[node].Next
		}
	}
}

// TieBreak returns what parts two colliders that coincide.
func TieBreak(a, b arche.Entity) shape.TieBreak { return shape.TieBreak{A: a.Index(), B: b.Index()} }
