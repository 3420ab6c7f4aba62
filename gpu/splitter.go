package gpu

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu/internal/radix"
	"example.com/throng/internal/buffer"
)

// A splitter copies ordered quads to the backend, takes their marks off, and finds where one draw call
// must end and the next begin. It works on pieces in parallel.
type splitter struct {
	pieces []piece
	total  int // of their quads

	// What the tasks of the current fork work on.
	from, to []Quad
	shading  []Shading
	marks    []mark
	task     func(worker, index int)
}

// A piece is consecutive quads that one task copies.
type piece struct {
	first, count int
	at           int  // in the output
	ownMaterial  bool // its pass has a material
	spans        []span
}

// A span is consecutive quads that can share a draw call.
type span struct {
	drawState
	count int
}

// drawState is what a quad needs of its draw call.
type drawState struct {
	material arche.Name // zero for that of its pass
	clip     clipID
	shown    TextureID // zero if it shows no target
}

// with returns the state that draws both of two quads, or else n and false. A quad with no material
// can share a call with any, since the shader leaves it alone. One that takes its pass's material
// cannot.
func (n drawState) with(other drawState, ownMaterial bool) (drawState, bool) {
	agree := n.material == other.material || !ownMaterial && (n.material.IsZero() || other.material.IsZero())
	if !agree || n.clip != other.clip || n.shown != other.shown && n.shown != 0 && other.shown != 0 {
		return n, false
	}
	if n.material.IsZero() {
		n.material = other.material
	}
	n.shown = max(n.shown, other.shown)
	return n, true
}

func (s *splitter) reset() { s.pieces, s.total = s.pieces[:0], 0 }

// add appends a range of ordered quads to the output.
func (s *splitter) add(first, end int, ownMaterial bool) {
	for ; first < end; first += grain {
		s.pieces = buffer.Resized(s.pieces, len(s.pieces)+1)
		p := &s.pieces[len(s.pieces)-1]
		*p = piece{first: first, count: min(grain, end-first), at: s.total, ownMaterial: ownMaterial, spans: p.spans[:0]}
		s.total += p.count
	}
}

// split fills the output. Shading may be nil if no quad has a material.
func (s *splitter) split(fork radix.Fork, from, to []Quad, shading []Shading, marks []mark) {
	if s.task == nil {
		s.task = s.splitPiece
	}
	s.from, s.to, s.shading, s.marks = from, to, shading, marks
	fork(len(s.pieces), s.task)
	s.from, s.to, s.shading, s.marks = nil, nil, nil, nil
}

func (s *splitter) splitPiece(_, index int) {
	p := &s.pieces[index]
	from, to := s.from[p.first:][:p.count], s.to[p.at:][:p.count]
	var shading []Shading
	if s.shading != nil {
		shading = s.shading[p.at:][:p.count]
	}
	if shading == nil && !slices.ContainsFunc(from, func(q Quad) bool { return q.Fill&fillSpecial != 0 }) {
		copy(to, from)
		p.spans = append(p.spans, span{count: len(from)})
		return
	}
	defaultShading := &unshaded
	if p.ownMaterial {
		defaultShading = &Shading{}
	}
	open, last, start := drawState{}, drawState{}, 0
	for i := range from {
		q, own, state := &from[i], defaultShading, drawState{}
		fill := q.Fill
		if at := uint64(fill &^ fillMarked); fill&fillMarked == fillMarked && at < uint64(len(s.marks)) {
			m := &s.marks[at]
			fill, state.material, state.clip = m.fill, m.material, m.clip
			if !m.material.IsZero() {
				own = &m.shading
			}
		}
		state.shown = fill.target()
		out := &to[i]
		*out = *q
		out.Fill = fill
		if shading != nil {
			shading[i] = *own
		}
		if i == 0 {
			open = state
		} else if state != last {
			var joined bool
			open, joined = open.with(state, p.ownMaterial)
			if !joined {
				p.spans = append(p.spans, span{open, i - start})
				open, start = state, i
			}
		}
		last = state
	}
	p.spans = append(p.spans, span{open, len(from) - start})
}

// fillSpecial has a bit in common with any Fill that is marked or shows a target.
const fillSpecial = fillShape | targetPages<<(4*fieldBits)

// target returns the target that f shows, or zero.
func (f Fill) target() TextureID {
	if page := int(uint8(f >> (4 * fieldBits))); page > targetPages {
		return TextureID(page - targetPages)
	}
	return 0
}
