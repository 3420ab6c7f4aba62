package collide

import "example.com/throng/sim/collide/internal/query"

// Work returns how many nodes queries have opened, and how many colliders have been sorted into
// trees, since the last call. The first call starts the count.
func (s Space) Work() (opened, sorted int) {
	for i := range s.index.catalogs {
		c := s.index.catalogs[i].Load()
		if c.Work == nil {
			c.Work = new(query.Work)
		}
		opened, sorted = opened+int(c.Work.Opened.Swap(0)), sorted+int(c.Work.Sorted.Swap(0))
	}
	return opened, sorted
}

// Held returns how many colliders the index has memory for.
func (s Space) Held() (n int) {
	for i := range s.index.catalogs {
		n += cap(s.index.catalogs[i].Load().Shapes)
	}
	return n
}
