package grid

import (
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// scanTask finds the pairs that some of a level's bodies form with those after them.
func (g *Grid) scanTask(s *scratch) {
	l, from, to := s.current.bodies, s.current.from, s.current.to
	offsets, rows := l.rows()
	test := func(body, from, to uint32) { g.addRun(s, run{l.coarse[body].limit(), body, from, to}) }
	for i := from; i < to && !g.pairing.overLimit(); {
		unwrapped, end := l.rowsFrom(i)
		end = min(end, to)
		next, n := scan(l, &unwrapped, rows, i, end, s.hits)
		g.report(s, s.hits[:n])
		i = next
		if i == end || n >= hitBatch {
			continue
		}
		// This body's bins are too full for the scan's buffer.
		test(i, i+1, l.start[l.tags[i].key+2])
		for _, offset := range offsets[:rows] {
			k := (l.tags[i].key + offset) & l.mask
			test(i, l.start[k], l.start[k+3])
		}
		i++
	}
	// The scan stops each run at the end of the table. The rest of it is at the start.
	seam := func(key, bins uint32) {
		for i := max(from, l.start[key&l.mask]); i < min(to, l.start[key&l.mask+1]); i++ {
			test(i, 0, l.start[bins])
		}
	}
	seam(l.mask, 1)
	for _, offset := range offsets[:rows] {
		seam(l.mask-1-offset, 1)
		seam(l.mask-offset, 2)
	}
}

// rowsFrom returns offsets to a body's rows that need no wrapping, and the first body for which they do.
func (l *level) rowsFrom(body uint32) (offsets [4]int32, end uint32) {
	wrapping, rows := l.rows()
	key, furthest := l.tags[body].key, int32(0)
	for row, offset := range wrapping[:rows] {
		offsets[row] = int32((key+offset)&l.mask) - int32(key)
		furthest = max(furthest, offsets[row])
	}
	return offsets, l.start[l.mask+1-uint32(furthest)]
}

// probeTask looks some bodies of one level up in another.
func (g *Grid) probeTask(s *scratch) {
	var boxes [64]geom.Box // gathered ahead, so that their cache misses overlap
	for t, first := &s.current, s.current.from; first < t.to; first += uint32(len(boxes)) {
		n := min(t.to-first, uint32(len(boxes)))
		for i := range n {
			boxes[i] = *t.bodies.box(first + i)
		}
		for i := range n {
			g.probeBody(s, first+i, &boxes[i])
		}
	}
}

func (g *Grid) probeBody(s *scratch, body uint32, box *geom.Box) {
	t, l := &s.current, s.current.target
	w := l.window(box)
	if w.wide != s.wide {
		g.flushRuns(s)
		s.wide = w.wide
	}
	if w.whole {
		from, to := t.share(l.count)
		g.addRun(s, run{w.limit, body, uint32(from), uint32(to)})
		return
	}
	row, end := t.share(w.rows)
	if w.wraps {
		l.searchRows(box, &w, row, end, func(other uint32) bool {
			g.report(s, []hit{{body, other, 1}})
			return true
		})
		return
	}
	for c := w.cursor(row); row < end; row, c = row+1, w.after(c) {
		from, to, wrapped := l.row(&w, c)
		if to-from <= maxRun && len(s.runs) < runBatch-1 { // addRun, inlined and without its branches
			n := len(s.runs)
			s.runs[:n+1][n] = run{w.limit, body, from, to}
			s.runs = s.runs[:n+int(bit(from < to))]
		} else {
			g.addRun(s, run{w.limit, body, from, to})
		}
		if wrapped > 0 {
			g.addRun(s, run{w.limit, body, 0, wrapped})
		}
	}
}

// share returns the task's part of n things.
func (t *task) share(n int) (from, to int) {
	if t.parts == 1 {
		return 0, n
	}
	from, to = buffer.Piece(t.part, n, buffer.Pieces(n, t.parts))
	return min(from, to), to
}

func (g *Grid) addRun(s *scratch, r run) {
	for ; r.from < r.to; r.from += maxRun {
		s.runs = append(s.runs, run{r.limit, r.body, r.from, min(r.to, r.from+maxRun)})
		if len(s.runs) == runBatch {
			g.flushRuns(s)
		}
	}
}

func (g *Grid) flushRuns(s *scratch) {
	t, runs := &s.current, s.runs
	s.runs = runs[:0]
	switch {
	case len(runs) == 0 || g.pairing.overLimit():
	case s.wide:
		g.pairUntested(s, runs)
	default:
		g.report(s, s.hits[:probe(t.target, runs, s.hits)])
	}
}

// pairUntested leaves it to the boxes to say which bodies of some runs overlap.
func (g *Grid) pairUntested(s *scratch, runs []run) {
	for t := &s.current; len(runs) > 0; {
		had, room, fit := len(s.pairs), hitRoom-len(s.pairs), 0
		for ; fit < len(runs) && room >= maxRun; fit++ {
			room -= int(runs[fit].to - runs[fit].from)
		}
		if fit == 0 {
			g.flushPairs(s)
			continue
		}
		s.pairs = s.pairs[:had+pairAll(s.pairs[had:cap(s.pairs)], runs[:fit], t.bodies.tags, t.target.tags)]
		runs = runs[fit:]
	}
}
