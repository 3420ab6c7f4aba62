package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A Clip hides whatever its entity and all its descendants draw outside a rectangle, and keeps that
// from being picked. The rectangle is in the world or in screen space, whichever the entity is in, and
// not relative to the entity. On a ui.Box it follows the box. Each change of clip in the draw order
// costs a draw call.
type Clip struct{ Rect Rect }

// Traits marks clips as presentation.
func (Clip) Traits() arche.Traits { return arche.Presentation }

// Clipped reports whether a point lies outside the [Clip] of e or of an ancestor, so that e draws nothing
// there. The point is in the world or in screen space, whichever e is in.
func (k *Stack) Clipped(e arche.Entity, point geom.Vec2) bool {
	for ; !e.IsZero(); e = k.parent(e) {
		if clip := k.clips.Get(e); clip != nil && !clip.Rect.Contains(point) {
			return true
		}
	}
	return false
}

// A clipID is a place in clipping.rects, plus one. Zero clips nothing.
type clipID uint32

// clipSet knows which rectangle clips each entity. Like screenSpace, it works down from the few.
type clipSet struct {
	query  *arche.Query
	family sim.Family

	rects   []Rect
	ids     []clipID       // by entity index
	clipped []arche.Entity // those whose ID is set
	slack   buffer.Slack
}

func newClipSet(s *arche.Scope) clipSet {
	q := s.Query()
	arche.Require[Clip](q)
	arche.MaybeRead[arche.Disabled](q) // a disabled ancestor still clips
	return clipSet{query: q, family: sim.NewFamily(q)}
}

// mark brings the IDs up to date.
func (c *clipSet) mark(k *Stack) {
	for _, e := range c.clipped {
		c.ids[e.Index()] = 0
	}
	c.rects, c.clipped = c.rects[:0], c.clipped[:0]
	slots := 0
	if c.query.Len() > 0 {
		slots = k.scope.IndexLimit()
	}
	if c.slack.Excessive(slots, cap(c.ids)) {
		c.ids, c.clipped = nil, nil
	}
	c.ids = buffer.Resized(c.ids, slots)
	for chunk := range c.query.Chunks {
		for _, e := range chunk.Entities() {
			if c.of(e) == 0 {
				c.markTree(k, k.outermostClip(e), 0)
			}
		}
	}
}

func (k *Stack) outermostClip(e arche.Entity) (outermost arche.Entity) {
	for ; !e.IsZero(); e = k.parent(e) {
		if k.clips.Get(e) != nil {
			outermost = e
		}
	}
	return outermost
}

func (c *clipSet) markTree(k *Stack, e arche.Entity, id clipID) {
	if clip := k.clips.Get(e); clip != nil {
		rect := clip.Rect
		if id != 0 {
			rect = rect.intersection(c.rects[id-1])
		}
		c.rects = append(c.rects, rect)
		id = clipID(len(c.rects))
	}
	c.ids[e.Index()] = id
	c.clipped = append(c.clipped, e)
	for child := range c.family.Children(e) {
		c.markTree(k, child, id)
	}
}

func (c *clipSet) of(e arche.Entity) clipID {
	if int(e.Index()) < len(c.ids) {
		return c.ids[e.Index()]
	}
	return 0
}
