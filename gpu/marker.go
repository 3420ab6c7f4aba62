package gpu

import (
	"math/bits"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
)

// A marker lets the effect and the clip of a staged quad follow it through the batcher, which knows of
// neither. It moves the quad's Fill to a mark, and leaves the number of the mark in its place.
type marker struct {
	sprites  *arche.Query // the sprites that have an effect
	all      *arche.Query // every entity that has one
	effects  arche.Reader[Effect]
	byEntity arche.Finder[Effect]
	clips    clipSet

	on    bool // this frame is drawn by a Renderer
	marks []mark
	used  atomic.Int64
	slack buffer.Slack
}

type mark struct {
	fill     Fill
	shading  Shading
	material arche.Name
	clip     clipID
}

// fillMarked is the sign of a marked quad. No real Fill has both bits, since shapes are never
// filtered.
const fillMarked = fillShape | fillLinear

// unshaded is the Shading of a quad that a material leaves alone.
var unshaded = Shading{Margin: -1}

// newMarker takes the query whose chunks are staged.
func newMarker(s *arche.Scope, sprites *arche.Query) *marker {
	m := &marker{sprites: s.Query(), all: s.Query(), effects: arche.MaybeRead[Effect](sprites), clips: newClipSet(s)}
	arche.Require[Sprite](m.sprites)
	arche.Require[Effect](m.sprites)
	arche.Require[Effect](m.all)
	m.byEntity = arche.Lookup[Effect](m.all)
	return m
}

// needed reports whether anything has an effect or a clip.
func (m *marker) needed() bool { return m.all.Len() > 0 || m.clips.query.Len() > 0 }

// begin starts a frame.
func (m *marker) begin(k *Stack) {
	if m.slack.Excessive(len(m.marks), cap(m.marks)) {
		m.marks = nil
	}
	m.marks = m.marks[:0]
	m.used.Store(0)
	m.clips.mark(k)
}

// reserve makes room for the marks of one view's sprites.
func (m *marker) reserve() {
	m.marks = buffer.Resized(m.marks, int(m.used.Load())+m.sprites.Len()+len(m.clips.clipped))
}

// appliesTo reports whether any sprite of a chunk may need a mark.
func (m *marker) appliesTo(c *arche.Chunk) bool {
	return m.on && (len(m.clips.rects) > 0 || m.effects.In(c) != nil)
}

// markStrip marks those that need it among the shown rows of a strip, which starts at row first.
func (m *marker) markStrip(c *arche.Chunk, s *strip, first int, shown uint64) {
	entities, effects := stripOf(c.Entities(), first), stripOf(m.effects.In(c), first)
	if effects == nil {
		for i, e := range entities {
			if m.clips.of(e) == 0 {
				shown &^= 1 << i
			}
		}
	}
	if shown == 0 {
		return
	}
	n := int64(bits.OnesCount64(shown))
	for at := int(m.used.Add(n) - n); shown != 0; at, shown = at+1, shown&(shown-1) {
		i := bits.TrailingZeros64(shown) % stripRows
		var effect *Effect
		if effects != nil {
			effect = &effects[i]
		}
		m.mark(at, &s.quads[s.slots[i]], effect, m.clips.of(entities[i]))
	}
}

// markPainted marks the quads that were painted for an entity, if they need it.
func (m *marker) markPainted(e arche.Entity, quads []Quad) {
	if !m.on || e.IsZero() {
		return
	}
	effect, clip := m.byEntity.Get(e), m.clips.of(e)
	if effect == nil && clip == 0 {
		return
	}
	at := int(m.used.Add(int64(len(quads)))) - len(quads)
	m.marks = buffer.Resized(m.marks, max(len(m.marks), at+len(quads)))
	for i := range quads {
		m.mark(at+i, &quads[i], effect, clip)
	}
}

func (m *marker) mark(at int, q *Quad, effect *Effect, clip clipID) {
	to := &m.marks[at]
	to.fill, to.clip, q.Fill = q.Fill, clip, fillMarked|Fill(at)
	if effect == nil || effect.Material.IsZero() {
		to.material = arche.Name{}
	} else {
		to.material = effect.Material
		effect.shade(&to.shading)
	}
}
