package gpu

import (
	"math"
	"math/bits"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
)

// A stager culls sprites and painted quads, and hands the rest to the batcher.
type stager struct {
	*Stack
	batcher     *batcher
	screenSpace screenSpace
	heirs       *arche.Query // all that may inherit
	scratch     arche.Scratch[stageScratch]
	job         arche.Job

	world, anywhere window
	runs            atomic.Int64 // how many of the batcher's the chunks have filled
}

type stageScratch struct {
	strip
	runs  [arche.ChunkRows]run // of the chunk's inheriting sprites
	heirs int                  // how many of those there are
	last  lineage
}

func newStager(s *arche.Scope, b *batcher) *stager {
	st := &stager{
		Stack:       NewStack(s),
		batcher:     b,
		screenSpace: newScreenSpace(s),
		heirs:       s.Query(),
		scratch:     arche.PerWorker[stageScratch](s),
		anywhere:    everywhere(),
	}
	arche.Require[Sprite](st.heirs)
	arche.Require[Order](st.heirs)
	arche.Require[sim.Parent](st.heirs)
	st.job = st.stageChunk
	return st
}

// stage stages a frame, and returns how many of its quads are painted ones.
func (st *stager) stage() (painted int) {
	b, slots := st.batcher, st.scope.IndexLimit()
	st.world = windowOf(st.view.Bounds())
	st.screenSpace.mark(slots)
	b.begin(slots)

	b.runs = buffer.Resized(b.runs, st.heirs.Len())
	st.runs.Store(0)
	st.all.query.Run(st.job)
	b.runs = b.runs[:st.runs.Load()]

	var last lineage
	for _, s := range st.canvas.shown.strokes {
		st.stageStroke(s, &last)
	}
	return len(b.quads) - slots
}

func (st *stager) stageChunk(c *arche.Chunk) {
	rows, scratch := st.all.in(c), st.scratch.In(c)
	scratch.quads, scratch.heirs, scratch.last = st.batcher.quads, 0, lineage{}
	for first := 0; first < len(rows.sprites); first += stripRows {
		for i, e := range stripOf(rows.entities, first) {
			scratch.slots[i] = e.Index()
		}
		shown, onScreen := st.cull(&scratch.strip, &rows, first)
		st.stageStrip(scratch, &rows, first, shown&^onScreen, 0)
		st.stageStrip(scratch, &rows, first, shown&onScreen, classScreen)
	}
	if n := int64(scratch.heirs); n > 0 {
		// Which chunk gets here first makes no difference, as the runs are sorted by a total key.
		copy(st.batcher.runs[st.runs.Add(n)-n:], scratch.runs[:n])
	}
}

// cull fills a strip, and returns which of its rows are to be drawn and which are in screen space.
func (st *stager) cull(s *strip, rows *spriteRows, first int) (shown, onScreen uint64) {
	if rows.screen {
		return s.place(st.Stack, rows, first, &st.anywhere), math.MaxUint64
	}
	if rows.child {
		onScreen = st.screenSpace.among(stripOf(rows.entities, first))
	}
	shown = s.place(st.Stack, rows, first, &st.world) &^ onScreen
	if onScreen != 0 {
		shown |= s.place(st.Stack, rows, first, &st.anywhere) & onScreen
	}
	return shown, onScreen
}

// stageStrip stages the chosen rows of a strip, which are all in the same space.
func (st *stager) stageStrip(scratch *stageScratch, rows *spriteRows, first int, chosen uint64, space class) {
	classes, heights := st.batcher.classes, st.batcher.heights
	entities, orders := rows.entities[first:], stripOf(rows.orders, first)
	if orders == nil {
		scratch.classify(classes, chosen, layerClass(0)|space)
		return
	}
	for ; chosen != 0; chosen &= chosen - 1 {
		i := bits.TrailingZeros64(chosen) % stripRows
		slot := scratch.slots[i]
		switch order := &orders[i]; {
		case order.Inherit && rows.child:
			r := &scratch.runs[scratch.heirs]
			*r = st.run(entities[i], space != 0, &scratch.last)
			r.first, r.count = slot, 1
			scratch.heirs++
		case order.YSort:
			classes[slot], heights[slot] = layerClass(order.Layer)|space|classYSort, heightKey(scratch.bottoms[i]+order.Offset)
		default:
			classes[slot] = layerClass(order.Layer) | space
		}
	}
}

// classify is out of line, where its loop has the registers to itself.
//
//go:noinline
func (s *strip) classify(classes []class, chosen uint64, c class) {
	for ; chosen != 0; chosen &= chosen - 1 {
		classes[s.slots[bits.TrailingZeros64(chosen)%stripRows]] = c
	}
}

func (st *stager) stageStroke(s stroke, last *lineage) {
	const unowned = math.MaxUint32
	r := run{rank: rank{class: s.top, height: unowned, owner: unowned}}
	if s.top == 0 {
		if !st.scope.Alive(s.entity) {
			return
		}
		r = st.run(s.entity, st.screenSpace.has(s.entity), last)
	}
	b, in := st.batcher, &st.world
	if r.class&classScreen != 0 {
		in = &st.anywhere
	}
	r.first = uint32(len(b.quads))
	for _, q := range st.canvas.shown.quadsOf(s) {
		if x, y := q.reach(); in.shows(q.Center.X, q.Center.Y, x, y) {
			b.quads = append(b.quads, q)
			r.count++
		}
	}
	if r.count > 0 {
		b.runs = append(b.runs, r)
	}
}
