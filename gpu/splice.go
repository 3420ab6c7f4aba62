package gpu

import (
	"cmp"
	"slices"
	"sort"

	"example.com/throng/gpu/internal/radix"
	"example.com/throng/internal/buffer"
)

// A splicer puts the runs of sources among a view's sprites. The batcher leaves gaps for them, so
// their quads are neither staged nor sorted.
type splicer struct {
	listed []QuadRun
	gaps   []gap // in draw order
	quads  int   // in all the gaps
	slack  buffer.Slack

	out      []Quad
	fillTask func(worker, index int)
}

// A gap is the place of a run in the output.
type gap struct {
	source       QuadSource
	run          QuadRun
	class        class // below classCount
	height       uint32
	serial       int // its place in the listing, which settles ties
	before       int // quads in the gaps before it
	spritesBelow int // how many sprites of its class are drawn before it
	at           int // in the output
}

// collect asks the sources what shows in a view.
func (s *splicer) collect(sources []QuadSource, view Rect, layers *Layers) {
	if s.slack.Excessive(len(s.gaps), cap(s.gaps)) {
		s.gaps, s.listed = nil, nil
	}
	clear(s.gaps) // so that a source that has gone can be freed
	s.gaps, s.quads = s.gaps[:0], 0
	for _, source := range sources {
		s.listed = source.Runs(s.listed[:0], view)
		for _, r := range s.listed {
			if r.Count > 0 && layers.allows(r.Layer) {
				s.gaps = append(s.gaps, gapFor(source, r, len(s.gaps)))
			}
		}
	}
	slices.SortFunc(s.gaps, func(a, b gap) int {
		return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.height, b.height), cmp.Compare(a.serial, b.serial))
	})
	for i := range s.gaps {
		s.gaps[i].before = s.quads
		s.quads += s.gaps[i].run.Count
	}
}

func gapFor(source QuadSource, r QuadRun, serial int) gap {
	g := gap{source: source, run: r, class: layerClass(r.Layer) % classCount, serial: serial}
	if r.YSort {
		g.class, g.height = g.class|classYSort, heightKey(r.Y)
	}
	if r.Screen {
		g.class |= classScreen
	}
	return g
}

// in returns the gaps of a class.
func (s *splicer) in(c class) []gap {
	if len(s.gaps) == 0 {
		return nil
	}
	from := sort.Search(len(s.gaps), func(i int) bool { return s.gaps[i].class >= c })
	to := from
	for to < len(s.gaps) && s.gaps[to].class == c {
		to++
	}
	return s.gaps[from:to]
}

// reserve puts the gaps of a class at its start in the output, and returns how many quads they hold.
func (s *splicer) reserve(c class, start int) (quads int) {
	gaps := s.in(c)
	for i := range gaps {
		gaps[i].at = start + quads
		quads += gaps[i].run.Count
	}
	return quads
}

// room returns how many quads some consecutive gaps hold.
func room(gaps []gap) int {
	if len(gaps) == 0 {
		return 0
	}
	last := &gaps[len(gaps)-1]
	return last.before + last.run.Count - gaps[0].before
}

// interleave moves the gaps of a class that y-sorts to their places among its sorted sprites.
func interleave(gaps []gap, sorted []radix.Item) {
	for i := range gaps {
		g := &gaps[i]
		g.spritesBelow, _ = slices.BinarySearch(sorted, radix.Pair(g.height, 0))
		g.at += g.spritesBelow
	}
}

// gatherAround writes the sorted sprites of a class from one number to another. Out is all that the
// class takes of the output, with its gaps.
func gatherAround(gaps []gap, out, quads []Quad, sorted []radix.Item, from, to int) {
	for from < to {
		passed, end := sort.Search(len(gaps), func(i int) bool { return gaps[i].spritesBelow > from }), to
		if passed < len(gaps) {
			end = min(to, gaps[passed].spritesBelow)
		}
		gather(out[room(gaps[:passed]):][from:end], quads, sorted[from:end])
		from = end
	}
}

// fill has the sources write their runs into the gaps of out.
func (s *splicer) fill(fork radix.Fork, out []Quad) {
	if s.quads == 0 {
		return
	}
	if s.fillTask == nil {
		s.fillTask = s.fillPiece
	}
	s.out = out
	fork(buffer.Pieces(s.quads, grain), s.fillTask)
	s.out = nil
}

func (s *splicer) fillPiece(_, task int) {
	from, to := buffer.Piece(task, s.quads, grain)
	for i := sort.Search(len(s.gaps), func(i int) bool { return s.gaps[i].before > from }) - 1; from < to; i++ {
		g := &s.gaps[i]
		first, end := from-g.before, min(to-g.before, g.run.Count)
		g.source.Fill(s.out[g.at+first:g.at+end:g.at+end], g.run, first)
		from += end - first
	}
}
