package solve

import (
	"sync/atomic"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

const (
	// quorum is how many walkers must be on the move, among one and its neighbours, to make a crowd.
	// With fewer, pressure cannot build, and they are better served by pushes that are exact.
	quorum = 3
	// substeps is into how many parts a crowd's step is cut. With one, a moving crowd shakes and
	// doors choke. Each costs a pass over the contacts.
	substeps = 2
)

// A crowd moves walkers that press on each other. Each adds its step to the pressure on every tick,
// so the pressure at the centre grows with their number, and no fixed number of pushes could carry
// it back out. Instead they go back to where the step began and take it again, and each gives up as
// much of it as leads into a neighbour that it already overlaps. See [stepper].
type crowd struct {
	*Problem
	loop     *task.Loop[crowd]
	members  []member // by node
	links    []uint32 // by edge: a member's first few hold the walkers among its neighbours
	from, to []agent  // by node: before and after a substep
	exists   atomic.Bool
	tuning   tuning
}

// A member is a node's part in the crowd. The kernel knows its layout, and an agent's.
type member struct {
	stride   geom.Vec3 // what it would move in a substep
	links    uint32    // 0 if it is no member
	velocity geom.Vec3
	settled  bool // it yields to nothing but its links
	hasty    bool
}

func newCrowd(runner grid.Runner) *crowd {
	c := &crowd{tuning: newTuning()}
	c.loop = task.NewLoop(runner, c)
	return c
}

func (c *crowd) move(p *Problem) {
	n := len(p.Entities)
	c.Problem = p
	c.exists.Store(false)
	if !p.AnyWalks {
		return
	}
	c.members, c.links = buffer.Scratch(c.members, n), buffer.Scratch(c.links, len(p.Neighbours))
	c.from, c.to = buffer.Scratch(c.from, n), buffer.Scratch(c.to, n)
	c.loop.Run(n, nodeBlock, (*crowd).enrol)
	if !c.exists.Load() {
		return
	}
	for range substeps {
		c.loop.Run(n, nodeBlock, (*crowd).substep)
		c.from, c.to = c.to, c.from
	}
}

// enrol finds the members, and takes every walker back to where its step began.
func (c *crowd) enrol(nodes task.Block) {
	c.WarmNeighbours(nodes.From, nodes.To, true)
	found := false
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		m := &c.members[node]
		*m = member{}
		if !c.Colliders[node].Walks {
			continue
		}
		motion := c.motion(node)
		m.stride = motion.Scale(1.0 / substeps)
		c.from[node] = newAgent(&c.Colliders[node].Shape, motion, c.Bodies[node].Mass)
		m.hasty = isHasty(m.stride.Len(), geom.Abs(c.from[node].radius))
		if c.Bodies[node].Movable() {
			c.link(node, m)
			found = found || m.links > 0
		}
	}
	if found {
		c.exists.Store(true)
	}
}

// link makes a walker a member if it has a quorum, and takes away its speed into those that it touches.
func (c *crowd) link(node uint32, m *member) {
	first, end := c.Edges(node)
	links, movers := c.links[first:first:end], onTheMove(&c.Bodies[node])
	velocity, settled := c.Bodies[node].Velocity, true
	for edge := first; edge < end; edge++ {
		contact, other := &c.Contacts[edge], c.Neighbours[edge]
		if !c.jostles(edge) {
			settled = settled && !contact.Mine.Yields()
			continue
		}
		theirs := &c.Bodies[other]
		links = append(links, other)
		movers += onTheMove(theirs)
		if contact.Touching {
			velocity = stop(velocity, theirs.Velocity, contact.Normal)
		}
	}
	if movers >= quorum {
		m.links, m.velocity, m.settled = uint32(len(links)), velocity, settled
	}
}

// onTheMove counts a body that moves, or that may when it is next due.
func onTheMove(b *model.Body) int {
	if !b.Movable() || b.Velocity != (geom.Vec3{}) {
		return 1
	}
	return 0
}

// jostles reports whether an edge of a walker leads to another, and both just stop.
func (c *crowd) jostles(edge uint32) bool {
	contact := &c.Contacts[edge]
	return contact.Mine == model.Stop && contact.Theirs == model.Stop && c.Colliders[c.Neighbours[edge]].Walks
}

func (c *crowd) has(node uint32) bool { return c.exists.Load() && c.members[node].links > 0 }

// handles reports whether the crowd has dealt with one of a node's edges.
func (c *crowd) handles(node, edge uint32) bool { return c.has(node) && c.jostles(edge) }

// settles reports whether it has dealt with them all.
func (c *crowd) settles(node uint32) bool { return c.has(node) && c.members[node].settled }

// shift returns how far the crowd has put a node from where the scene has it.
func (c *crowd) shift(node uint32) geom.Vec3 {
	if !c.has(node) {
		return geom.Vec3{}
	}
	return c.from[node].center.Sub(c.Colliders[node].Center())
}

// outcome returns a body's push and velocity so far. It goes with the part that is hindered most.
func (c *crowd) outcome(lead uint32) (push, velocity geom.Vec3) {
	velocity = c.Bodies[lead].Velocity
	for node := range c.Parts(lead) {
		if shift := c.shift(node); c.has(node) && shift.Dot(shift) >= push.Dot(push) {
			push, velocity = shift, c.members[node].velocity
		}
	}
	return push, velocity
}

func (c *crowd) substep(nodes task.Block) {
	for first := uint32(nodes.From); first < uint32(nodes.To); first += lanes {
		end := min(first+lanes, uint32(nodes.To))
		if end-first == lanes && c.stepTogether(first) {
			continue
		}
		for node := first; node < end; node++ {
			if c.Colliders[node].Walks {
				c.step(node)
			}
		}
	}
}
