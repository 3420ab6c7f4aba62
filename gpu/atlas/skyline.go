package atlas

import (
	"image"
	"slices"
)

// A skyline is the lower edge of what has been packed on a page, from left to
// right. It can grow without moving anything.
type skyline []ledge

// A ledge is free from y downwards, and from x to the next ledge.
type ledge struct{ x, y int }

// find returns the highest free place for a rectangle, on a page whose side is limit.
func (s skyline) find(size image.Point, limit int) (at image.Point, ok bool) {
	for i, first := range s {
		if first.x+size.X > limit {
			break
		}
		y := first.y
		for _, next := range s[i+1:] {
			if next.x >= first.x+size.X {
				break
			}
			y = max(y, next.y)
		}
		if y+size.Y <= limit && (!ok || y < at.Y) {
			at, ok = image.Pt(first.x, y), true
		}
	}
	return at, ok
}

// take marks a rectangle at a place that find returned as used.
func (s skyline) take(r image.Rectangle) skyline {
	from := slices.IndexFunc(s, func(l ledge) bool { return l.x == r.Min.X })
	to := from
	for to < len(s) && s[to].x <= r.Max.X {
		to++
	}
	s = slices.Replace(s, from, to, ledge{r.Min.X, r.Max.Y}, ledge{r.Max.X, s[to-1].y})
	return slices.CompactFunc(s, func(a, b ledge) bool { return a.y == b.y })
}
