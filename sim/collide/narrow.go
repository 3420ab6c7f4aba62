package collide

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// A way is how one shape gets clear of another. Its depth is negative if they are apart already.
type way struct {
	normal geom.Vec3
	depth  float32
}

// A pairing names two colliders, to settle ties. The same two the other way round give exactly the
// opposite answers, so each side can work a contact out for itself.
type pairing struct{ a, b arche.Entity }

// lean returns an arbitrary direction from b to a, with no axis at 0.
func (p pairing) lean() geom.Vec3 {
	tie := float32(0.25)
	if p.a.Index() < p.b.Index() {
		tie = -tie
	}
	return scramble(p.a).Sub(scramble(p.b)).Add(splat(tie))
}

func scramble(e arche.Entity) geom.Vec3 {
	h := uint64(e.Index()) * 0x9E3779B97F4A7C15
	h = (h ^ h>>31) * 0xBF58476D1CE4E5B9
	return geom.XYZ(float32(h>>48), float32(h>>32&0xffff), float32(h>>16&0xffff))
}

// wayOut returns a's shortest way out of b.
func wayOut(a, b *Shape, p pairing) way {
	if !a.Round && !b.Round {
		return boxWay(&a.Box, &b.Box, p)
	}
	coreA, coreB := a.core(), b.core()
	apart, reach := gap(&coreA, &coreB), a.Radius()+b.Radius()
	distance := apart.Len()
	if distance > 0 && distance <= reach && a.Round != b.Round {
		apart, reach = inPlane(a, b, apart, reach)
		distance = apart.Len()
	}
	switch {
	case distance > 0:
		return way{geom.XYZ(apart.X/distance, apart.Y/distance, apart.Z/distance), reach - distance}
	case a.Round && b.Round:
		lean := p.lean() // kept in the screen plane, in case the world is 2D
		return way{geom.XY(lean.X, lean.Y).Unit(), reach}
	}
	w := boxWay(&a.Box, &b.Box, p) // the centre of the sphere, or of its slice, is in the box
	return way{w.normal, w.depth - (a.Radius() + b.Radius() - reach)}
}

// inPlane cuts the sphere down to its slice through the box, where the box is flat.
func inPlane(a, b *Shape, apart geom.Vec3, radius float32) (geom.Vec3, float32) {
	size := a.Size()
	if a.Round {
		size = b.Size()
	}
	for axis := range 3 {
		if d := on(&apart, axis); *on(&size, axis) == 0 && *d != 0 && size != (geom.Vec3{}) {
			radius, *d = geom.Sqrt(max(0, float32(radius*radius)-float32(*d**d))), 0
		}
	}
	return apart, radius
}

func boxWay(a, b *geom.Box, p pairing) way {
	up, down := b.Max.Sub(a.Min), a.Max.Sub(b.Min) // how far a must go each way
	depths := up.Min(down)
	cost := depths
	if sa, sb := a.Size(), b.Size(); float32(sa.X*sa.Y)*sa.Z == 0 || float32(sb.X*sb.Y)*sb.Z == 0 {
		cost = withoutFlatAxes(depths, sa, sb)
	}
	if up == down { // the centres coincide, so let the pair choose among equal axes
		least, lean := min(cost.X, cost.Y, cost.Z), p.lean().Abs()
		for axis := range 3 {
			if *on(&cost, axis) == least && least < huge {
				*on(&cost, axis) = -*on(&lean, axis)
			}
		}
	}
	axis, least := 0, cost.X
	if cost.Y < least {
		axis, least = 1, cost.Y
	}
	if cost.Z < least {
		axis = 2
	}
	sign := *on(&down, axis) - *on(&up, axis)
	if sign == 0 {
		lean := p.lean()
		sign = *on(&lean, axis)
	}
	if sign > 0 {
		return way{along(axis, 1), *on(&depths, axis)}
	}
	return way{along(axis, -1), *on(&depths, axis)}
}

// withoutFlatAxes makes huge the depths on which either box is flat, unless they are apart there.
// If that would leave none, as for a point, it keeps those on which one box has some extent.
func withoutFlatAxes(depths, sizeA, sizeB geom.Vec3) geom.Vec3 {
	extent := sizeA.Min(sizeB)
	if extent == (geom.Vec3{}) {
		extent = sizeA.Max(sizeB)
	}
	for axis := range 3 {
		if d := on(&depths, axis); *on(&extent, axis) == 0 && *d >= 0 {
			*d = huge
		}
	}
	return depths
}

// meetingPoint returns where two shapes touch, given a's way out.
func meetingPoint(a, b *Shape, w way) geom.Vec3 {
	switch {
	case a.Round && b.Round: // midway between their deepest points
		return a.Center().Sub(w.normal.Scale(a.Radius())).Add(b.Center().Add(w.normal.Scale(b.Radius()))).Scale(0.5)
	case a.Round:
		return a.Center().Max(b.Min).Min(b.Max)
	case b.Round:
		return b.Center().Max(a.Min).Min(a.Max)
	}
	return geom.Box{Min: a.Min.Max(b.Min), Max: a.Max.Min(b.Max)}.Center()
}

// kindOf returns what kind of pair two colliders form, or 0.
func kindOf(a, b *side) (kind Kind) {
	if a.solid.Has(b.layer) && b.solid.Has(a.layer) {
		kind = Solid
	}
	if a.trigger.Has(b.layer) || b.trigger.Has(a.layer) {
		kind |= Trigger
	}
	return kind
}

// findContacts gives each edge of a block its contact, or a zero one if the two cannot pair. A near
// miss gets one of no kind, since a push may yet close the gap.
func (p *pass) findContacts(_, block int) {
	from, to := buffer.Piece(block, len(p.sides), edgeBlock)
	views := p.views
	p.meetPeers(from, to)
	for i := from; i < to; i++ {
		a := &p.sides[i]
		if a.link == alone || !p.touch(a, &p.sides[p.peers[i].edge], &views[i]) {
			views[i] = Contact{}
		}
	}
}

func (p *pass) touch(a, b *side, c *Contact) bool {
	kind := kindOf(a, b)
	if arche.Debug && a.solid.Has(b.layer) != b.solid.Has(a.layer) && a.Overlaps(b.Box) {
		p.warnOfOneSidedMask(a, b)
	}
	if kind == 0 {
		return false
	}
	w := wayOut(&a.Shape, &b.Shape, pairing{a.entity, b.entity})
	point := meetingPoint(&a.Shape, &b.Shape, w)
	if a.swept || b.swept {
		w, point = p.sweptContact(a, b, w, point)
	}
	c.A, c.B, c.Normal, c.Point, c.Depth = a.entity, b.entity, w.normal, point, w.depth
	c.ResponseA, c.ResponseB = a.responses.to(kind, b.layer), b.responses.to(kind, a.layer)
	c.Kind, c.ReporterA, c.ReporterB = kind, !a.silent, !b.silent
	if !(w.depth >= 0) {
		c.Kind = 0
	}
	return true
}
