package solve

import (
	"sync/atomic"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/dense"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// slotBlock is how many slots of a dense crowd a task takes.
const slotBlock = 512

// A denseCrowd is a [crowd] for the members of a [dense.Crowd], by the same rule. Those that meet
// anything else have a node as well, and the crowd finishes their substeps.
type denseCrowd struct {
	*dense.Crowd
	loop     *task.Loop[denseCrowd]
	from, to []flatAgent // by slot: before and after a substep
	shoves   []Shove     // by slot
	last     bool        // this is the last substep
	touches  atomic.Int64
	tuning   tuning
}

// A flatAgent is the part of an agent in the plane that changes. The kernels know its layout.
type flatAgent struct{ center, heading geom.Vec2 }

// A Shove is the [Outcome] of a member of a dense crowd. The kernels know its layout.
type Shove struct{ Push, Velocity geom.Vec2 }

func newDenseCrowd(runner grid.Runner) *denseCrowd {
	d := &denseCrowd{tuning: newTuning()}
	d.loop = task.NewLoop(runner, d)
	return d
}

func flatten(a agent) flatAgent { return flatAgent{a.center.Vec2(), a.heading.Vec2()} }

func (d *denseCrowd) agent(agents []flatAgent, slot int) agent {
	a, bulk := &agents[slot], d.Bulks[slot]
	return agent{a.center.Vec3(), bulk.Radius, a.heading.Vec3(), bulk.Mass}
}

func (d *denseCrowd) motion(slot int) geom.Vec3 { return d.Discs[slot].Velocity().Scale(d.Steps[slot]) }

func (d *denseCrowd) begin(c *dense.Crowd) {
	n := len(c.Discs)
	d.Crowd = c
	d.from, d.to, d.shoves = buffer.Scratch(d.from, n), buffer.Scratch(d.to, n), buffer.Scratch(d.shoves, n)
	d.touches.Store(0)
	d.loop.Run(n, slotBlock, (*denseCrowd).enrolBlock)
}

func (d *denseCrowd) enrolBlock(slots task.Block) {
	touches, ok := d.enrolVector(slots.From, slots.To)
	for slot := slots.From; !ok && slot < slots.To; slot++ {
		touches += d.enrol(slot)
	}
	d.touches.Add(int64(touches))
}

// enrol takes a member back to where its step began, and takes away its speed into those that it
// touches. It returns how many those are.
func (d *denseCrowd) enrol(slot int) (touches int) {
	self, bulk := &d.Discs[slot], d.Bulks[slot]
	d.from[slot] = flatten(agentAt(self.Center(), bulk.Radius, d.motion(slot), bulk.Mass))
	velocity := self.Velocity()
	for _, link := range &d.Links[slot] {
		if link == 0 {
			break
		}
		other := slot + int(link)
		apart := self.Center().Sub(d.Discs[other].Center())
		if distance := apart.Len(); distance <= bulk.Radius+d.Bulks[other].Radius {
			velocity = stop(velocity, d.Discs[other].Velocity(), apart.Scale(1/max(distance, tiny)))
			touches++
		}
	}
	d.shoves[slot].Velocity = velocity.Add(geom.Vec3{}).Vec2() // which leaves no −0
	return touches
}

func (d *denseCrowd) substep(last bool) {
	d.last = last
	d.loop.Run(len(d.from), slotBlock, (*denseCrowd).substepBlock)
}

func (d *denseCrowd) substepBlock(slots task.Block) {
	ok := d.stepVector(slots.From, slots.To)
	for slot := slots.From; !ok && slot < slots.To; slot++ {
		d.step(slot)
	}
	if d.last {
		discs, shoves := d.Discs[slots.From:slots.To], d.shoves[slots.From:slots.To]
		for i, a := range d.to[slots.From:slots.To] {
			shoves[i].Push = geom.Vec2{X: a.center.X - discs[i].X, Y: a.center.Y - discs[i].Y}
		}
	}
}

func (d *denseCrowd) step(slot int) {
	if d.Steps[slot] == 0 {
		d.to[slot] = d.from[slot]
		return
	}
	self := d.agent(d.from, slot)
	var s stepper
	s.begin(&self, d.motion(slot).Scale(1.0/substeps))
	d.meetNeighbours(&s, &self, slot)
	d.to[slot] = flatten(s.finish(&self))
}

// meetNeighbours leaves out one that is on the very same spot, since their steps will part them.
func (d *denseCrowd) meetNeighbours(s *stepper, self *agent, slot int) {
	for _, link := range &d.Links[slot] {
		if link == 0 {
			break
		}
		neighbour := d.agent(d.from, slot+int(link))
		apart := neighbour.center.Sub(self.center)
		if distance := apart.Len(); distance > 0 {
			s.meet(&neighbour, apart.Scale(1/distance), self.radius+neighbour.radius-distance)
		}
	}
}

// disown leaves a member's outcome to its node.
func (d *denseCrowd) disown(slot uint32) {
	d.shoves[slot] = Shove{Velocity: d.Discs[slot].Velocity().Vec2()}
}
