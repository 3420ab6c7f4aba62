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
	// minMovers is how many walkers must be on the move, among one and its neighbours, to make a crowd.
	// With fewer, pressure cannot build, and they are better served by pushes that are exact.
	minMovers = 3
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
	dense    *denseCrowd
	tuning   tuning
}

// A member is a node's part in the crowd. The kernel knows its layout, and an agent's.
type member struct {
	stride     geom.Vec3 // what it would move in a substep
	links      uint32    // 0 if it is no member, or a twin that meets only the dense crowd
	velocity   geom.Vec3
	settled    bool // it yields to nothing but its links
	longStride bool // see isLongStride
	twin       bool
}

func newCrowd(runner grid.Runner) *crowd {
	c := &crowd{tuning: newTuning(), dense: newDenseCrowd(runner)}
	c.loop = task.NewLoop(runner, c)
	return c
}

func (c *crowd) move(p *Problem) {
	c.Problem = p
	c.dense.begin(p.Dense)
	c.exists.Store(false)
	if p.AnyWalks {
		c.begin()
	}
	for i := range substeps {
		c.dense.substep(i == substeps-1)
		if c.exists.Load() {
			c.loop.Run(len(p.Entities), nodeBlock, (*crowd).substep)
			c.loop.Run(len(p.Twins), nodeBlock, (*crowd).stepTwins)
			c.from, c.to = c.to, c.from
		}
		c.dense.from, c.dense.to = c.dense.to, c.dense.from
	}
}

func (c *crowd) begin() {
	n := len(c.Entities)
	c.members, c.links = buffer.Scratch(c.members, n), buffer.Scratch(c.links, len(c.Neighbours))
	c.from, c.to = buffer.Scratch(c.from, n), buffer.Scratch(c.to, n)
	c.loop.Run(n, nodeBlock, (*crowd).enrol)
	c.loop.Run(len(c.Twins), nodeBlock, (*crowd).enrolTwins)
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
		m.longStride = isLongStride(m.stride.Len(), geom.Abs(c.from[node].radius))
		if c.Bodies[node].Movable() {
			c.link(node, m, c.Bodies[node].Velocity, moverCount(&c.Bodies[node]))
			found = found || m.links > 0
		}
	}
	if found {
		c.exists.Store(true)
	}
}

// enrolTwins makes members of the twins, which are already known to be in a crowd.
func (c *crowd) enrolTwins(twins task.Block) {
	for _, twin := range c.Twins[twins.From:twins.To] {
		if c.Bodies[twin.Node].Movable() {
			m := &c.members[twin.Node]
			c.link(twin.Node, m, c.dense.shoves[twin.Slot].Velocity.Vec3(), minMovers)
			m.twin = true
			c.exists.Store(true)
		}
	}
}

// link makes a walker a member if movers, plus its moving neighbours, come to minMovers. The member
// gets the given velocity, less its speed into the neighbours that it touches.
func (c *crowd) link(node uint32, m *member, velocity geom.Vec3, movers int) {
	first, end := c.Edges(node)
	links, settled := c.links[first:first:end], true
	for edge := first; edge < end; edge++ {
		contact, other := &c.Contacts[edge], c.Neighbours[edge]
		if !c.isCrowdEdge(edge) {
			settled = settled && !contact.Mine.Yields()
			continue
		}
		theirs := &c.Bodies[other]
		links = append(links, other)
		movers += moverCount(theirs)
		if contact.Touching {
			velocity = stop(velocity, theirs.Velocity, contact.Normal)
		}
	}
	if movers >= minMovers {
		m.links, m.velocity, m.settled = uint32(len(links)), velocity, settled
	}
}

// moverCount is 1 for a body that moves, or that may when it is next due, and otherwise 0.
func moverCount(b *model.Body) int {
	if !b.Movable() || b.Velocity != (geom.Vec3{}) {
		return 1
	}
	return 0
}

// isCrowdEdge reports whether an edge of a walker leads to another, and both just stop.
func (c *crowd) isCrowdEdge(edge uint32) bool {
	contact := &c.Contacts[edge]
	return contact.Mine == model.Stop && contact.Theirs == model.Stop && c.Colliders[c.Neighbours[edge]].Walks
}

func (c *crowd) has(node uint32) bool {
	return c.exists.Load() && (c.members[node].links > 0 || c.members[node].twin)
}

// handles reports whether the crowd has dealt with one of a node's edges.
func (c *crowd) handles(node, edge uint32) bool { return c.has(node) && c.isCrowdEdge(edge) }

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
		if end-first == lanes && c.stepVector(first) {
			continue
		}
		for node := first; node < end; node++ {
			if c.Colliders[node].Walks {
				c.step(node)
			}
		}
	}
}

// stepTwins gives each twin one result in both crowds. One that has links in both meets them all again.
func (c *crowd) stepTwins(twins task.Block) {
	for _, twin := range c.Twins[twins.From:twins.To] {
		node, slot := twin.Node, int(twin.Slot)
		if c.members[node].links == 0 {
			c.to[node] = c.dense.agent(c.dense.to, slot)
			continue
		}
		var s stepper
		s.begin(&c.from[node], c.members[node].stride)
		c.dense.meetNeighbours(&s, &c.from[node], slot)
		c.meetNeighbours(&s, node)
		c.to[node] = s.finish(&c.from[node])
		c.dense.to[slot] = flatten(c.to[node])
	}
}
