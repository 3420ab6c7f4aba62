package gpu

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
)

// Canvas is the resource on which Output systems paint shapes and images, anew each frame. What
// they paint takes its place in the draw order among the sprites. It is not for parallel jobs.
type Canvas struct {
	world   *arche.World
	next    painting
	shown   painting                 // in the last frame that was drawn, and kept for picking
	bottoms map[arche.Entity]float32 // of what shown has for each entity that asks to y-sort
	slack   buffer.Slack
}

type painting struct {
	quads   []Quad
	strokes []stroke
	sources []QuadSource
}

func (p *painting) clear() {
	clear(p.sources)
	p.quads, p.strokes, p.sources = p.quads[:0], p.strokes[:0], p.sources[:0]
}

func (p *painting) quadsOf(s stroke) []Quad { return p.quads[s.first:][:s.count] }

// Install implements [arche.Installer].
func (*Canvas) Install(w *arche.World) { arche.Resource[Canvas](w).world = w }

// Traits keeps the canvas out of hashes, snapshots and saves.
func (Canvas) Traits() arche.Traits { return arche.External }

// A stroke is consecutive quads that were painted for the same target.
type stroke struct {
	target
	first, count uint32
}

// A target is an entity, or else the top of a layer.
type target struct {
	entity arche.Entity
	top    class
}

// For returns a painter whose work belongs to e. It lies at e's place in the draw order, over e's
// sprite if there is one, and can be picked. Its coordinates are those of the world or of screen
// space, whichever e is in, and not relative to e.
func (c *Canvas) For(e arche.Entity) Painter { return Painter{c, target{entity: e}} }

// World returns a painter that works in world space, over all the entities on a layer.
func (c *Canvas) World(layer int8) Painter {
	return Painter{c, target{top: layerClass(layer) | classYSort}}
}

// Screen returns a painter that works in screen space, over all the entities on a layer.
func (c *Canvas) Screen(layer int8) Painter {
	return Painter{c, target{top: layerClass(layer) | classYSort | classScreen}}
}

// endFrame ends the painting of a frame.
func (c *Canvas) endFrame(orders arche.Finder[Order]) {
	c.shown, c.next = c.next, c.shown
	c.next.clear()
	if c.slack.Excessive(len(c.shown.quads), max(cap(c.shown.quads), cap(c.next.quads))) {
		c.shown = painting{buffer.Fitted(c.shown.quads), buffer.Fitted(c.shown.strokes), c.shown.sources}
		c.next, c.bottoms = painting{}, nil
	}
	clear(c.bottoms)
	for _, s := range c.shown.strokes {
		if order := orders.Get(s.entity); order != nil && order.YSort {
			c.noteBottom(s)
		}
	}
}

func (c *Canvas) noteBottom(s stroke) {
	bottom, known := c.bottoms[s.entity]
	if !known {
		bottom = -math.MaxFloat32
	}
	for _, q := range c.shown.quadsOf(s) {
		_, reach := q.reach()
		bottom = max(bottom, q.Center.Y+reach)
	}
	if c.bottoms == nil {
		c.bottoms = map[arche.Entity]float32{}
	}
	c.bottoms[s.entity] = bottom
}

// neverDrawn reports whether nothing will draw the canvas, and so nothing will clear it.
func (c *Canvas) neverDrawn() bool {
	if c.world == nil {
		return false
	}
	draw, _ := c.world.System(drawName)
	return !draw.Enabled || draw.Skipped
}
