// Package solve works out what contacts do to bodies. It keeps nothing from one tick to the next.
//
// Crowds move first. Then each body takes its share of its other contacts, and leaves the walls.
// Last, support is carried up through stacks. In every step a body reads only what its neighbours
// had before that step (Jacobi's method), so bodies can be solved in any order, on any worker.
package solve

import (
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/dense"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/narrow"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// nodeBlock is how many nodes a task takes.
const nodeBlock = 128

// A Problem is one tick's contacts, and all else that decides what they do.
type Problem struct {
	*model.Scene
	Contacts []model.Contact // by edge; the solver corrects those that misjudge a wall
	Sweeps   narrow.Sweeps
	Bounds   model.Bounds
	Gravity  geom.Vec3
	Terrain  Terrain
	Dense    *dense.Crowd // whose members need no edges to each other
	Twins    []Twin
}

// A Twin is a member of the dense crowd that has a node too.
type Twin struct{ Node, Slot uint32 }

// Terrain finds the walls that are in no pair, for a body that is pushed far from its path.
type Terrain interface {
	// AppendWalls appends the colliders near box that are not a body's and are solid to c.
	AppendWalls(walls []model.Collider, box geom.Box, c *model.Collider) []model.Collider
}

// motion returns how far a node has come on this tick.
func (p *Problem) motion(node uint32) geom.Vec3 {
	return p.Bodies[node].Motion().Add(p.Sweeps.Rewind(p.Colliders[node].Lead))
}

// An Outcome is what becomes of a movable body.
type Outcome struct {
	Push       geom.Vec3 // from where the scene has it
	Velocity   geom.Vec3
	CrushDepth float32 // how far it is left inside Crusher, if it is crushed
	Crusher    uint32  // a node
	Stuck      bool
	Strayed    bool // it depends on the terrain or a dense crowd, and not just on its neighbours
	footing
}

// A Solver holds the memory for solving problems.
type Solver struct {
	Problem
	loop     *task.Loop[Solver]
	crowd    *crowd
	outcomes []Outcome     // by lead node
	partners []partnership // by lead node
	stacks
	workers []scratch
}

type scratch struct {
	walls   []wall
	terrain []model.Collider
	_       [64]byte // keep neighbours off this cache line
}

// NewSolver returns a solver that works on the given runner.
func NewSolver(runner grid.Runner) *Solver {
	s := &Solver{crowd: newCrowd(runner), workers: make([]scratch, runner.Workers())}
	s.loop = task.NewLoop(runner, s)
	for i := range s.workers { // or which worker met a wall would decide when this allocates
		s.workers[i] = scratch{walls: make([]wall, 0, maxJoined), terrain: make([]model.Collider, 0, maxJoined/2)}
	}
	return s
}

// Solve returns an outcome for the lead node of each movable body. They are valid until the next call.
func (s *Solver) Solve(p Problem) []Outcome {
	n := len(p.Entities)
	s.Problem = p
	s.outcomes, s.partners = buffer.Scratch(s.outcomes, n), buffer.Scratch(s.partners, n)
	s.prepare(n)
	s.crowd.move(&s.Problem)
	s.loop.Run(n, 4*nodeBlock, (*Solver).choosePartners)
	s.loop.Run(n, nodeBlock, (*Solver).solveBlock)
	s.carrySupport()
	for _, twin := range p.Twins {
		s.outcomes[twin.Node].Strayed = true
		s.crowd.dense.disown(twin.Slot)
	}
	return s.outcomes
}

// Shoves returns what else the last problem came to: an outcome for each slot of its dense crowd,
// which changes nothing for a twin, and the number of contacts between the members.
func (s *Solver) Shoves() (shoves []Shove, contacts int) {
	return s.crowd.dense.shoves, int(s.crowd.dense.touches.Load() / 2)
}

func (s *Solver) solveBlock(nodes task.Block) {
	s.WarmNeighbours(nodes.From, nodes.To, true)
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		s.visits[node] = visits{}
		if !s.Solves(node) {
			continue
		}
		if s.takeFromCrowd(node) {
			continue
		}
		b := s.newBody(node, nodes.Worker)
		if !b.solveSinglePair() {
			b.solve()
		}
		s.outcomes[node] = b.Outcome
		if b.supports() {
			s.supporters.add(node)
		}
	}
}

// takeFromCrowd settles a body that only its crowd acts on, and reports whether it is one.
func (s *Solver) takeFromCrowd(node uint32) bool {
	c := &s.Colliders[node]
	if !s.crowd.settles(node) || c.Next != model.None || !c.Round {
		return false
	}
	push, near := s.crowd.shift(node), float32(maxStride*c.Radius())
	moved := c.Moved(push)
	if !(push.Dot(push) < near*near) || s.Bounds.Limited && model.Reaches(&moved.Box, &s.Bounds.Box) {
		return false
	}
	s.outcomes[node] = Outcome{Push: push, Velocity: s.crowd.members[node].velocity}
	return true
}
