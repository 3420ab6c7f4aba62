package collide

import (
	"example.com/throng/sim/collide/internal/query"
	"example.com/throng/sim/geom"
)

// A candidate stands for a hit until the search is over. Most are pushed out by nearer ones, and
// looking up a candidate's entity would be a cache miss.
type candidate struct {
	query.Match
	catalog int
}

// A shortlist finds the nearest colliders, as many at a time as fit on the stack.
type shortlist struct {
	catalogs [2]*catalog
	best     [16]candidate // nearest first
	count    int
}

// next replaces the list with up to want of the nearest colliders that come after it.
func (l *shortlist) next(point geom.Vec3, reach float32, layers Mask, want int) {
	listed := candidate{Match: query.Match{Distance: -1}}
	if l.count > 0 {
		listed = l.best[l.count-1]
	}
	best := l.best[:min(want, len(l.best))]
	l.count = 0
	for i := range l.catalogs {
		l.catalogs[i].Near(point, reach, uint32(layers), func(m query.Match) float32 {
			c := candidate{m, i}
			if !l.before(listed, c) || l.count == len(best) && !l.before(c, best[len(best)-1]) {
				return reach
			}
			l.count = min(l.count+1, len(best))
			at := l.count - 1
			for ; at > 0 && l.before(c, best[at-1]); at-- {
				best[at] = best[at-1]
			}
			best[at] = c
			if l.count == len(best) {
				reach = best[len(best)-1].Distance
			}
			return reach
		})
	}
}

// before is [Hit.before] for candidates.
func (l *shortlist) before(a, b candidate) bool {
	if a.Distance != b.Distance {
		return a.Distance < b.Distance
	}
	return l.catalogs[a.catalog].entities[a.ID()].Index() < l.catalogs[b.catalog].entities[b.ID()].Index()
}

// describe fills in a hit for each candidate.
func (l *shortlist) describe(point geom.Vec3, hits []Hit) {
	best := l.best[:l.count]
	for i, c := range best { // a loop of its own, so that the cache misses overlap
		hits[i].Entity, hits[i].Distance = l.catalogs[c.catalog].entities[c.ID()], c.Distance
	}
	for i, c := range best {
		hits[i].Point, hits[i].Normal = point, geom.Vec3{}
		if c.Distance > 0 {
			normal := c.Offset(point).Unit()
			hits[i].Point, hits[i].Normal = c.OnSurface(point.Sub(normal.Scale(c.Distance)), normal), normal
		}
	}
}
