package grid

import "example.com/throng/internal/buffer"

// scanTask finds the pairs that some of a level's bodies form with those after them.
func (g *Grid) scanTask(s *scratch) {
	l, from, to := s.current.bodies, s.current.from, s.current.to
	offsets, rows := l.rows()
	for i := from; i < to && !g.pairing.overLimit(); {
		next, n := scan(l, i, to, s.hits)
		g.report(s, s.hits[:n])
		if i = next; i == to || n >= hitBatch {
			continue
		}
		// This body's bins are too full for the scan's buffer.
		g.addRun(s, i, i+1, l.start[l.tags[i].key+2])
		for _, offset := range offsets[:rows] {
			k := (l.tags[i].key + offset) & l.mask
			g.addRun(s, i, l.start[k], l.start[k+3])
		}
		i++
	}
	// The scan stops each run at the end of the table. The rest of it is at the start.
	seam := func(key, bins uint32) {
		for i := max(from, l.start[key&l.mask]); i < min(to, l.start[key&l.mask+1]); i++ {
			g.addRun(s, i, 0, l.start[bins])
		}
	}
	seam(l.mask, 1)
	for _, offset := range offsets[:rows] {
		seam(l.mask-1-offset, 1)
		seam(l.mask-offset, 2)
	}
}

// probeTask looks some bodies of one level up in another.
func (g *Grid) probeTask(s *scratch) {
	t, l := &s.current, s.current.target
	for body := t.from; body < t.to; body++ {
		box := t.bodies.box(body)
		w := l.window(&box)
		if w.whole {
			from, to := t.share(l.count)
			g.addRun(s, body, uint32(from), uint32(to))
			continue
		}
		row, end := t.share(w.rows)
		if w.folded {
			l.searchRows(&box, &w, row, end, func(other uint32) bool {
				g.report(s, []hit{{body, other, 1}})
				return true
			})
			continue
		}
		for c := w.cursor(row); row < end; row, c = row+1, w.after(c) {
			from, to, wrapped := l.row(&w, c)
			if g.addRun(s, body, from, to); wrapped > 0 {
				g.addRun(s, body, 0, wrapped)
			}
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

func (g *Grid) addRun(s *scratch, body, from, to uint32) {
	for ; from < to; from += longestRun {
		if s.runs = append(s.runs, run{body, from, min(to, from+longestRun)}); len(s.runs) == runBatch {
			g.flushRuns(s)
		}
	}
}

func (g *Grid) flushRuns(s *scratch) {
	if !g.pairing.overLimit() {
		g.report(s, s.hits[:probe(s.current.bodies.extents, s.current.bodies.pitch, s.current.target, s.runs, s.hits)])
	}
	s.runs = s.runs[:0]
}
