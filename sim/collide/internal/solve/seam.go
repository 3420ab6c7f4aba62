package solve

import (
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// maxJoined limits the walls that are compared with each other, which takes quadratic time.
const maxJoined = 64

// join keeps a body from catching on the seams between flush boxes, the problem known as ghost
// collisions. It looks at the walls that touch the body, which come first. Where a neighbour covers
// the face of a box that the body overlaps, that face is no way out, so the box is extended through
// the neighbour.
func (b *body) join(walls []wall) {
	n := 0
	for n < min(len(walls), maxJoined) && walls[n].touching {
		n++
	}
	for i := range walls[:n] {
		w := &walls[i]
		if w.own.Round || w.oneWay {
			continue
		}
		part, tolerance := b.part(w)
		patch := geom.Box{Min: w.own.Min.Max(part.Min), Max: w.own.Max.Min(part.Max)}
		for j := range walls[:n] {
			if next := &walls[j]; j != i && !next.own.Round && !w.closesOn(next) {
				cover := next.own.Box
				if next.oneWay { // however thin it is, nothing is left below its top
					cover.Max.Y = max(cover.Max.Y, part.Max.Y)
				}
				extend(&w.joined.Box, &patch, &cover, tolerance)
			}
		}
		grown := w.joined.Size().Sub(w.own.Size())
		for axis := range 3 {
			if *shape.On(&grown, axis) > 0 {
				w.axes++
			}
		}
		if w.axes > 0 {
			w.Manifold = b.collide(w, &part, &w.joined)
		}
	}
}

// extend grows box along an axis to take in next, if next covers the patch's face on that axis.
func extend(box, patch, next *geom.Box, tolerance float32) {
	below, above := next.Min.Sub(patch.Min), patch.Max.Sub(next.Max) // how far the patch sticks out
	out := below.Max(above)
	for axis := range 3 {
		if *shape.On(&out, (axis+1)%3) > tolerance || *shape.On(&out, (axis+2)%3) > tolerance {
			continue
		}
		low, high := shape.On(&box.Min, axis), shape.On(&box.Max, axis)
		patchLow, patchHigh := *shape.On(&patch.Min, axis), *shape.On(&patch.Max, axis)
		nextLow, nextHigh := *shape.On(&next.Min, axis), *shape.On(&next.Max, axis)
		if patchLow == *low && nextLow-patchLow <= tolerance && nextHigh >= patchLow-tolerance {
			*low = min(*low, nextLow)
		}
		if patchHigh == *high && patchHigh-nextHigh <= tolerance && nextLow <= patchHigh+tolerance {
			*high = max(*high, nextHigh)
		}
	}
}
