package narrow

import (
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// either reports whether a or b was swept.
func (s Sweeps) either(a, b *model.Collider) bool {
	return s != nil && (s[a.Lead].fast || s[b.Lead].fast)
}

// atStart returns a collider's shape before its body's sweep.
func (s Sweeps) atStart(c *model.Collider) shape.Shape {
	return c.Moved(shape.Opposite(s[c.Lead].Motion))
}

// tolerance covers the rounding of a shape that was worked out from both ends of a sweep.
func (s Sweeps) tolerance(c *model.Collider) float32 {
	sweep := &s[c.Lead]
	return shape.Tolerance(&c.Box) + float32((sweep.Motion.Len()+sweep.Rewind.Len())*shape.Rounding)
}

// contact amends the manifold of two shapes at the end of their motion, given that one was swept,
// and says where they touch.
func (s Sweeps) contact(a, b *model.Collider, m shape.Manifold) (shape.Manifold, geom.Vec3) {
	if a.Entity.Index() > b.Entity.Index() { // both sides must round alike
		theirs, point := s.contact(b, a, m.Flipped())
		return theirs.Flipped(), point
	}
	sweepA, sweepB, tolerance := &s[a.Lead], &s[b.Lead], max(s.tolerance(a), s.tolerance(b))
	point := shape.ContactPoint(&a.Shape, &b.Shape, m.Normal)
	if m.Depth >= -tolerance {
		// A wall with no thickness is never a way out, yet it can be struck.
		if sweepA.struck == b.Entity && sweepA.struckNormal.Dot(m.Normal) < 0.5 {
			return shape.Manifold{Normal: sweepA.struckNormal}, point
		}
		if sweepB.struck == a.Entity && sweepB.struckNormal.Dot(m.Normal) > -0.5 {
			return shape.Manifold{Normal: shape.Opposite(sweepB.struckNormal)}, point
		}
		return shape.Manifold{Normal: m.Normal, Depth: max(0, m.Depth)}, point
	}
	// They are apart now, but one may have passed through the other on the way.
	start, target := s.atStart(a), s.atStart(b)
	hit, ok := shape.Cast(&start, 0, sweepA.Motion.Sub(sweepB.Motion), 1, &target)
	if !ok || hit.Time == 0 || shape.Collide(&start, &target, model.TieBreak(a.Entity, b.Entity)).Depth >= -tolerance {
		return m, point
	}
	start, target = start.Moved(sweepA.Motion.Scale(hit.Time)), target.Moved(sweepB.Motion.Scale(hit.Time))
	return shape.Manifold{Normal: hit.Normal}, shape.ContactPoint(&start, &target, hit.Normal)
}
