package collide

import (
	"example.com/throng/internal/simd"
	"example.com/throng/sim/geom"
)

// Bounds is a resource that keeps moving colliders inside a box. An axis on which the box is flat
// is not limited, so the zero value limits nothing. Meeting the bounds makes no contact.
type Bounds struct {
	Box      geom.Box
	Response Response
}

// limits returns the box with its flat axes opened up, and whether any is left closed.
func (b *Bounds) limits() (box geom.Box, limited bool) {
	box = geom.Box{Min: splat(-huge), Max: splat(huge)}
	for axis := range 3 {
		if lo, hi := *on(&b.Box.Min, axis), *on(&b.Box.Max, axis); lo < hi {
			*on(&box.Min, axis), *on(&box.Max, axis), limited = lo, hi, true
		}
	}
	return box, limited
}

// reaches reports whether b touches or crosses a face of limits.
func reaches(b, limits *geom.Box) bool {
	return b.Min.X <= limits.Min.X || b.Min.Y <= limits.Min.Y || b.Min.Z <= limits.Min.Z ||
		b.Max.X >= limits.Max.X || b.Max.Y >= limits.Max.Y || b.Max.Z >= limits.Max.Z
}

// reaching lists the boxes that reach limits, and returns how many do.
func reaching(list []uint32, boxes []geom.Box, limits *geom.Box) int {
	if simd.AVX2 && len(boxes) > 0 {
		return reachingAVX2(&list[:len(boxes)][0], &boxes[0], len(boxes), limits)
	}
	return reachingPlain(list, boxes, *limits)
}

func reachingPlain(list []uint32, boxes []geom.Box, limits geom.Box) (n int) {
	for i := range boxes {
		if reaches(&boxes[i], &limits) {
			list[n] = uint32(i)
			n++
		}
	}
	return n
}

// keepInBounds treats the world bounds as walls around each of the body's colliders.
func (p *pass) keepInBounds(b *body, out *outcome) {
	for i := b.first; i < b.end; i++ {
		a := &p.sides[i]
		if i > b.first && a.entity == p.sides[i-1].entity {
			continue
		}
		moved := a.Shape
		if moved.move(out.push); !reaches(&moved.Box, &p.limits) {
			continue
		}
		if r := p.responseToBounds(a); r.Action != Despawn && r.Action != EventOnly {
			out.comeBack(p.limits.Min.Sub(moved.Min), moved.Max.Sub(p.limits.Max), r)
		}
	}
}

// comeBack moves a body that is beyond the low or the high faces by the given distances.
func (out *outcome) comeBack(low, high geom.Vec3, r Response) {
	for axis := range 3 {
		w := way{along(axis, 1), *on(&low, axis)}
		if over := *on(&high, axis); over > w.depth {
			w = way{along(axis, -1), over}
		}
		if w.depth >= 0 {
			out.push = out.push.Add(w.normal.Scale(w.depth))
			out.velocity = respond(r, out.velocity, geom.Vec3{}, w.normal)
			out.braced |= toward(w.normal)
			out.stuck = out.stuck || r.Action == Stick
		}
	}
}

func (p *pass) responseToBounds(a *side) Response {
	r := p.bounds.Response.or(Response{Action: Stop})
	if a.responses != nil {
		return a.responses.Bounds.or(r)
	}
	return r
}

// hasLeft reports whether a moving collider that despawns at the world bounds is outside them.
func (p *pass) hasLeft(a *side, b *body) bool {
	return !a.Overlaps(p.limits) && p.responseToBounds(a).Action == Despawn && p.velocities.Get(b.entity) != nil
}
