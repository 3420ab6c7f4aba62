package collide

import (
	"cmp"
	"slices"

	"example.com/throng/sim/geom"
)

// A wall is the other side of a contact that will not give way.
type wall struct {
	Shape
	way
	edge     uint32
	velocity geom.Vec3
	stacked  bool // it is a body that is itself held up
	joined   int  // on how many axes its shape takes in its neighbours'
}

// leaveWalls takes the walls one at a time, shallowest first, and measures each afresh from where
// the body has got to.
func (p *pass) leaveWalls(walls []wall, out *outcome) {
	if len(walls) > 1 {
		p.joinWalls(walls)
		slices.SortFunc(walls, compareWalls)
	}
	for i := range walls {
		w := &walls[i]
		now, touching := p.measure(w, out.push)
		if !touching {
			continue
		}
		if w.joined > 0 {
			p.restate(w.edge, way{now.normal, max(0, now.depth+out.push.Dot(now.normal))})
		}
		out.push = out.push.Add(now.normal.Scale(max(0, now.depth)))
		out.braced |= toward(now.normal)
		// A bounce off another body has been dealt with, by mass.
		if r := p.views[w.edge].ResponseA; !w.stacked || r.Action == Stop {
			out.velocity = respond(r, out.velocity, w.velocity, now.normal)
		}
	}
}

func compareWalls(a, b wall) int {
	if a.stacked != b.stacked { // real walls have the last word
		if a.stacked {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.edge, b.edge))
}

// measure returns the way out of a wall after a push.
func (p *pass) measure(w *wall, push geom.Vec3) (now way, touching bool) {
	a := &p.sides[w.edge]
	now, slack := w.way, a.tolerance()
	if w.stacked {
		// A hair of overlap is left, so that rounding cannot part a resting stack.
		now.depth -= push.Dot(now.normal) + float32(slack*0.5)
	} else if push != (geom.Vec3{}) || w.joined > 1 {
		moved, b := a.Shape, p.facing(a)
		moved.move(push)
		now = wayOut(&moved, &w.Shape, pairing{a.entity, b.entity})
		// The box in the corner of a floor and a wall is joined to both, and so covers the open
		// space between them. It counts only while the body is still in the box itself.
		if w.joined > 1 && now.depth > 2*slack && wayOut(&moved, &b.Shape, pairing{a.entity, b.entity}).depth <= slack {
			return now, false
		}
	}
	return now, now.depth >= -slack
}

// restate corrects both views of a contact at a seam, so that a game does not take it for a wall.
// The other side does not yield, so no other task looks at its way out.
func (p *pass) restate(edge uint32, w way) {
	mine, theirs := &p.views[edge], &p.views[p.peers[edge].edge]
	mine.Normal, mine.Depth = w.normal, w.depth
	theirs.Normal, theirs.Depth = opposite(w.normal), w.depth
}

// mostJoined limits the walls that are compared with each other, which takes quadratic time.
const mostJoined = 64

// joinWalls hides the seams between fixed boxes. Where a neighbour covers the face of a box that a
// body overlaps, that face is no way out, so the box is extended through the neighbour.
func (p *pass) joinWalls(walls []wall) {
	walls = walls[:min(len(walls), mostJoined)]
	for i := range walls {
		w := &walls[i]
		if w.Round || w.stacked {
			continue
		}
		a := &p.sides[w.edge]
		own, slack := p.facing(a).Box, a.tolerance()
		patch := geom.Box{Min: own.Min.Max(a.Min), Max: own.Max.Min(a.Max)}
		for j := range walls {
			if next := &walls[j]; j != i && !next.Round && !next.stacked {
				extend(&w.Box, &patch, &p.facing(&p.sides[next.edge]).Box, slack)
			}
		}
		for axis, grown := 0, w.Size().Sub(own.Size()); axis < 3; axis++ {
			if *on(&grown, axis) > 0 {
				w.joined++
			}
		}
		if c := &p.views[w.edge]; w.joined > 0 {
			w.way = wayOut(&a.Shape, &w.Shape, pairing{c.A, c.B})
		}
	}
}

// extend grows box along an axis to take in next, if next covers the patch's face on that axis.
func extend(box, patch, next *geom.Box, slack float32) {
	below, above := next.Min.Sub(patch.Min), patch.Max.Sub(next.Max) // how far the patch sticks out
	out := below.Max(above)
	for axis := range 3 {
		if *on(&out, (axis+1)%3) > slack || *on(&out, (axis+2)%3) > slack {
			continue
		}
		if *on(&below, axis) <= slack && *on(&next.Max, axis) >= *on(&patch.Min, axis)-slack && *on(&patch.Min, axis) == *on(&box.Min, axis) {
			*on(&box.Min, axis) = min(*on(&box.Min, axis), *on(&next.Min, axis))
		}
		if *on(&above, axis) <= slack && *on(&next.Min, axis) <= *on(&patch.Max, axis)+slack && *on(&patch.Max, axis) == *on(&box.Max, axis) {
			*on(&box.Max, axis) = max(*on(&box.Max, axis), *on(&next.Max, axis))
		}
	}
}
