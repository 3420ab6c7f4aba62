package collide

import "example.com/throng/sim/geom"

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
		if c := &p.contacts.views[w.edge]; w.Box != own {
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
