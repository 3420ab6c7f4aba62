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

// find returns the highest free place for a rectangle on a page, at a multiple of align.
func (s skyline) find(size, page image.Point, align int) (at image.Point, ok bool) {
	for i, first := range s {
		x, y := roundUp(first.x, align), first.y
		if x+size.X > page.X {
			break
		}
		for _, next := range s[i+1:] {
			if next.x >= x+size.X {
				break
			}
			y = max(y, next.y)
		}
		y = roundUp(y, align)
		if y+size.Y <= page.Y && (!ok || y < at.Y) {
			at, ok = image.Pt(x, y), true
		}
	}
	return at, ok
}

func roundUp(x, step int) int { return (x + step - 1) / step * step }

// take marks a rectangle at a place that find returned as used.
func (s skyline) take(r image.Rectangle) skyline {
	from := 0
	for from < len(s) && s[from].x < r.Min.X {
		from++
	}
	to := from
	for to < len(s) && s[to].x <= r.Max.X {
		to++
	}
	s = slices.Replace(s, from, to, ledge{r.Min.X, r.Max.Y}, ledge{r.Max.X, s[to-1].y})
	return slices.CompactFunc(s, func(a, b ledge) bool { return a.y == b.y })
}
