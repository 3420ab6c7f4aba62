package collide

import "example.com/throng/sim/geom"

// A fast body has already made its whole move. Sweeping takes it back to its earliest hit, and
// leaves the contact and the response to the stages that serve every other body.

func (p *pass) sweepBucket(_, bucket int) {
	for b := range p.bodiesIn(bucket) {
		if b.motion != (geom.Vec3{}) {
			b.rewind = p.sweep(b).Sub(b.motion)
		}
	}
}

// sweep returns how much of its motion a body gets to make.
func (p *pass) sweep(b *body) geom.Vec3 {
	motion := p.slide(b)
	first := impact{time: 1}
	for i := b.first; i < b.end; i++ {
		a := &p.sides[i]
		other, action := p.obstacle(a)
		if action == EventOnly {
			continue
		}
		start, target, theirs := p.atStart(a), p.atStart(other), p.bodies[other.body].motion
		// A shape a shade smaller does not catch on what it merely slides along.
		core, radius := start.shrunk(2 * p.slack(a))
		if hit, ok := cast(core, radius, motion.Sub(theirs), first.time, &target); ok && hit.time > 0 && hit.time < first.time {
			first, b.struck, b.struckNormal = hit, other.entity, hit.normal
		}
	}
	return motion.Scale(first.time)
}

// slide takes from a body's motion whatever leads into the things that it began by touching, so
// that it can run along a floor.
func (p *pass) slide(b *body) geom.Vec3 {
	motion := b.motion
	for i := b.first; i < b.end; i++ {
		a := &p.sides[i]
		other, action := p.obstacle(a)
		if action == EventOnly {
			continue
		}
		start, target, slack := p.atStart(a), p.atStart(other), p.slack(a)
		w := wayOut(&start, &target, pairing{a.entity, other.entity})
		into := motion.Sub(p.bodies[other.body].motion).Dot(w.normal)
		if w.depth < -slack || into >= 0 || !faceToFace(&start, &target, w, slack) {
			continue
		}
		if action == Stick || action == Despawn {
			return geom.Vec3{}
		}
		motion = motion.Sub(w.normal.Scale(min(0, max(into, motion.Dot(w.normal)))))
	}
	return motion
}

// faceToFace reports whether two shapes share more than an edge, across the way out.
func faceToFace(a, b *Shape, w way, slack float32) bool {
	depths, extent := b.Max.Sub(a.Min).Min(a.Max.Sub(b.Min)), a.Size().Min(b.Size())
	for axis := range 3 {
		if axis != longest(w.normal) && *on(&depths, axis) <= slack && *on(&extent, axis) > 0 {
			return false
		}
	}
	return true
}

// obstacle returns the other side of an edge, and what this side does on meeting it.
func (p *pass) obstacle(a *side) (*side, Action) {
	if a.link == alone {
		return nil, EventOnly
	}
	other := p.facing(a)
	kind := kindOf(a, other)
	if kind == 0 {
		return other, EventOnly
	}
	return other, a.responses.to(kind, other.layer).Action
}

// atStart returns a side's shape before its body's sweep.
func (p *pass) atStart(a *side) Shape {
	s := a.Shape
	s.move(opposite(p.bodies[a.body].motion))
	return s
}

// slack is the tolerance of a shape that was worked out from both ends of a sweep.
func (p *pass) slack(a *side) float32 {
	b := &p.bodies[a.body]
	return a.tolerance() + float32((b.motion.Len()+b.rewind.Len())*(1.0/(1<<20)))
}

// shrunk returns the core and radius of the shape with a margin taken off.
func (s *Shape) shrunk(margin float32) (geom.Box, float32) {
	if s.Round {
		return s.core(), max(0, s.Radius()-margin)
	}
	by := splat(margin).Min(s.Size().Scale(0.25))
	return geom.Box{Min: s.Min.Add(by), Max: s.Max.Sub(by)}, 0
}

// rewindBucket is a stage of its own, because a sweep reads the other side's shape and motion.
func (p *pass) rewindBucket(_, bucket int) {
	for b := range p.bodiesIn(bucket) {
		b.motion = b.motion.Add(b.rewind)
		for i := b.first; i < b.end && b.rewind != (geom.Vec3{}); i++ {
			p.sides[i].move(b.rewind)
		}
	}
}

// sweptContact amends the contact of two shapes at the end of their motion, given that one was swept.
func (p *pass) sweptContact(a, b *side, w way, point geom.Vec3) (way, geom.Vec3) {
	if a.entity.Index() > b.entity.Index() { // both sides must round alike
		w, point = p.sweptContact(b, a, way{opposite(w.normal), w.depth}, point)
		return way{opposite(w.normal), w.depth}, point
	}
	bodyA, bodyB := &p.bodies[a.body], &p.bodies[b.body]
	if w.depth >= -max(p.slack(a), p.slack(b)) {
		// A wall with no thickness is never a way out, yet it can be struck.
		if bodyA.struck == b.entity && bodyA.struckNormal.Dot(w.normal) < 0.5 {
			return way{normal: bodyA.struckNormal}, point
		}
		if bodyB.struck == a.entity && bodyB.struckNormal.Dot(w.normal) > -0.5 {
			return way{normal: opposite(bodyB.struckNormal)}, point
		}
		return way{w.normal, max(0, w.depth)}, point
	}
	// They are apart now, but one may have passed through the other on the way.
	start, target := p.atStart(a), p.atStart(b)
	hit, ok := cast(start.core(), start.Radius(), bodyA.motion.Sub(bodyB.motion), 1, &target)
	if !ok || hit.time == 0 || wayOut(&start, &target, pairing{a.entity, b.entity}).depth >= -max(p.slack(a), p.slack(b)) {
		return w, point
	}
	start.move(bodyA.motion.Scale(hit.time))
	target.move(bodyB.motion.Scale(hit.time))
	w = way{normal: hit.normal}
	return w, meetingPoint(&start, &target, w)
}
