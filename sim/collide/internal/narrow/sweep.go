package narrow

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A Sweep is the path of a fast body. The body has already made its whole move. Sweeping takes it
// back to its earliest hit, and leaves the response to the stages that serve every other body.
type Sweep struct {
	Motion geom.Vec3 // from where it began to where it is
	Slide  geom.Vec3 // the motion that is left by what it began by touching
	Rewind geom.Vec3 // how far it has been taken back

	fast         bool
	struck       arche.Entity
	struckNormal geom.Vec3
}

// Sweeps holds a sweep for each lead node. It is nil when no body is fast.
type Sweeps []Sweep

// Rewind returns how far a body has been taken back.
func (s Sweeps) Rewind(lead uint32) geom.Vec3 {
	if s == nil {
		return geom.Vec3{}
	}
	return s[lead].Rewind
}

// A Sweeper sweeps the fast bodies of a scene.
type Sweeper struct {
	loop   *task.Loop[Sweeper]
	scene  *model.Scene
	sweeps Sweeps
}

// NewSweeper returns a sweeper that works on the given runner.
func NewSweeper(runner grid.Runner) *Sweeper {
	w := new(Sweeper)
	w.loop = task.NewLoop(runner, w)
	return w
}

// Aim works out the path along which each fast body is to be swept.
func (w *Sweeper) Aim(scene *model.Scene) Sweeps {
	w.scene, w.sweeps = scene, buffer.Scratch(w.sweeps, len(scene.Entities))
	w.loop.Run(len(w.sweeps), 8*nodeBlock, (*Sweeper).begin)
	w.loop.Run(len(w.sweeps), nodeBlock, (*Sweeper).aim)
	return w.sweeps
}

// Sweep moves the colliders of the bodies that were last aimed back to their earliest hits.
func (w *Sweeper) Sweep() {
	w.loop.Run(len(w.sweeps), nodeBlock, (*Sweeper).sweep)
	w.loop.Run(len(w.sweeps), 8*nodeBlock, (*Sweeper).rewind) // apart, since a sweep reads the other side
}

func (w *Sweeper) begin(nodes task.Block) {
	clear(w.sweeps[nodes.From:nodes.To])
	for node := nodes.From; node < nodes.To; node++ {
		if b := &w.scene.Bodies[node]; b.Fast && w.scene.Colliders[node].Lead == uint32(node) {
			w.sweeps[node].Motion, w.sweeps[node].fast = b.Motion(), b.Motion() != geom.Vec3{}
		}
	}
}

func (w *Sweeper) aim(nodes task.Block) {
	for lead := nodes.From; lead < nodes.To; lead++ {
		if w.sweeps[lead].fast {
			w.sweeps[lead].Slide = w.slide(uint32(lead))
		}
	}
}

// slide takes from a body's motion whatever leads into the things that it began by touching, so
// that it can run along a floor.
func (w *Sweeper) slide(lead uint32) geom.Vec3 {
	motion := w.sweeps[lead].Motion
	for node := range w.scene.Parts(lead) {
		a := &w.scene.Colliders[node]
		start, tolerance := w.sweeps.atStart(a), w.sweeps.tolerance(a)
		for edge, end := w.scene.Edges(node); edge < end; edge++ {
			b, action := w.obstacle(node, edge)
			if action == model.EventOnly {
				continue
			}
			target := w.sweeps.atStart(b)
			m := shape.Collide(&start, &target, model.TieBreak(a.Entity, b.Entity))
			if start.Round && !target.Round {
				m.Normal = grazing(&start.Box, &target.Box, m.Normal, tolerance)
			}
			into := motion.Sub(w.sweeps[b.Lead].Motion).Dot(m.Normal)
			if m.Depth < -tolerance || into >= 0 || !shape.FaceToFace(&start, &target, m.Normal, tolerance) {
				continue
			}
			if action == model.Stick || action == model.Despawn {
				return geom.Vec3{}
			}
			motion = motion.Sub(m.Normal.Scale(min(0, max(into, motion.Dot(m.Normal)))))
		}
	}
	return motion
}

// grazing returns the normal of a box's face if a sphere reaches no further than that face's plane, or
// else the normal that it is given. The corner of the next box in a flush row would tip the sphere up.
func grazing(sphere, box *geom.Box, normal geom.Vec3, tolerance float32) geom.Vec3 {
	axis, depths := shape.Longest(normal), box.Max.Sub(sphere.Min).Min(sphere.Max.Sub(box.Min))
	if *shape.On(&depths, axis) > tolerance {
		return normal
	}
	return shape.Along(axis, *shape.On(&normal, axis)).Unit()
}

func (w *Sweeper) sweep(nodes task.Block) {
	for lead := nodes.From; lead < nodes.To; lead++ {
		if s := &w.sweeps[lead]; s.fast {
			s.Rewind = s.Slide.Scale(w.firstHit(uint32(lead))).Sub(s.Motion)
		}
	}
}

// firstHit returns what share of its slide a body gets to make.
func (w *Sweeper) firstHit(lead uint32) float32 {
	s, first := &w.sweeps[lead], float32(1)
	for node := range w.scene.Parts(lead) {
		a := &w.scene.Colliders[node]
		start, margin := w.sweeps.atStart(a), 2*w.sweeps.tolerance(a)
		for edge, end := w.scene.Edges(node); edge < end; edge++ {
			b, action := w.obstacle(node, edge)
			if action == model.EventOnly {
				continue
			}
			target := w.sweeps.atStart(b)
			hit, ok := shape.Cast(&start, margin, s.Slide.Sub(w.sweeps[b.Lead].Motion), first, &target)
			if ok && hit.Time > 0 && hit.Time < first {
				first, s.struck, s.struckNormal = hit.Time, b.Entity, hit.Normal
			}
		}
	}
	return first
}

// obstacle returns the far end of an edge, and what the node does on meeting it.
func (w *Sweeper) obstacle(node, edge uint32) (*model.Collider, model.Action) {
	kind, other := w.scene.Kind(node, edge), &w.scene.Colliders[w.scene.Neighbours[edge]]
	if kind == 0 {
		return other, model.EventOnly
	}
	return other, w.scene.Response(node, kind, other.Layer).Action
}

func (w *Sweeper) rewind(nodes task.Block) {
	for lead := nodes.From; lead < nodes.To; lead++ {
		s := &w.sweeps[lead]
		if s.Rewind == (geom.Vec3{}) {
			continue
		}
		s.Motion = s.Motion.Add(s.Rewind)
		for node := range w.scene.Parts(uint32(lead)) {
			c := &w.scene.Colliders[node]
			c.Shape = c.Moved(s.Rewind)
		}
	}
}
