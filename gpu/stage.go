package gpu

import (
	"math"
	"sync/atomic"

	"example.com/throng/arche"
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
	runs [arche.ChunkRows]run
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

	b.runs = resized(b.runs, st.heirs.Len())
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
	b, rows := st.batcher, st.all.in(c)
	runs := st.scratch.In(c).runs[:0]
	var cropped picture
	var last lineage
	for i, e := range rows.entities {
		slot := e.Index()
		in, space := &st.world, class(0)
		if rows.screen || rows.child && st.screenSpace.has(e) {
			in, space = &st.anywhere, classScreen
		}
		f := rows.figure(i, st.assets.image(st.scope, rows.sprites[i].Image), &cropped)
		if !f.place(&b.quads[slot], in) {
			continue
		}
		var order Order
		if rows.orders != nil {
			order = rows.orders[i]
		}
		switch {
		case order.Inherit && rows.child:
			r := st.run(e, space != 0, &last)
			r.first, r.count = slot, 1
			runs = append(runs, r)
		case order.YSort:
			b.classes[slot], b.heights[slot] = layerClass(order.Layer)|space|classYSort, heightKey(f.bottom()+order.Offset)
		default:
			b.classes[slot] = layerClass(order.Layer) | space
		}
	}
	if n := int64(len(runs)); n > 0 {
		// Which chunk gets here first makes no difference, as the runs are sorted by a total key.
		copy(b.runs[st.runs.Add(n)-n:], runs)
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
