package gpu

import (
	"math"
	"math/bits"
	"sync"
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
	hidden      hiddenSet
	marker      *marker
	lazy        *lazyCuller
	ordered     *arche.Query // all that may y-sort
	inheriting  *arche.Query // all that may inherit
	scratch     arche.Scratch[stageScratch]
	job         arche.Job

	world, anywhere cullRect
	layers          *Layers
	packed          bool         // sprites are staged side by side, and not at their indexes
	runs            atomic.Int64 // how many of the batcher's the chunks have filled

	owners   ownerCache
	deep     []pendingSprite // sprites whose owners are more than shortClimb ancestors away
	deepLock sync.Mutex
	slack    buffer.Slack
}

// packThreshold is how many entity indexes there must be for each sprite before sprites are packed.
// About there, sorting them all costs what passing over the empty slots did.
const packThreshold = 32

// A pendingSprite is a staged sprite that has yet to get its rank.
type pendingSprite struct {
	entity   arche.Entity
	slot     uint32
	onScreen bool
}

type stageScratch struct {
	strip
	chunkSlots [arche.ChunkRows + stripRows]uint32
	runs       [stripRows]run
	deep       [stripRows]pendingSprite
	last       ownerRank
}

func newStager(s *arche.Scope, b *batcher) *stager {
	st := &stager{
		Stack:       NewStack(s),
		batcher:     b,
		screenSpace: newScreenSpace(s),
		hidden:      newHiddenSet(s),
		ordered:     s.Query(),
		inheriting:  s.Query(),
		scratch:     arche.PerWorker[stageScratch](s),
		anywhere:    everywhere(),
	}
	arche.Require[Sprite](st.ordered)
	arche.Require[Order](st.ordered)
	arche.Require[Sprite](st.inheriting)
	arche.Require[Order](st.inheriting)
	arche.Require[sim.Parent](st.inheriting)
	st.marker = newMarker(s, st.all.query)
	st.lazy, st.job = newLazyCuller(s, st.Stack), st.stageChunk
	return st
}

// stage stages what shows in a part of the world on some layers, or on all if that is nil.
// It returns how many of its quads are painted ones.
func (st *stager) stage(bounds Rect, layers *Layers) (painted int) {
	st.world, st.layers = cullRectOf(bounds), layers
	st.lazy.cull(&st.world)
	st.begin()
	b, sprites := st.batcher, len(st.batcher.quads)
	st.all.query.Run(st.job)
	b.runs = b.runs[:st.runs.Load()]
	for _, p := range st.deep {
		l := st.owners.of(st.Stack, p.entity)
		b.runs = append(b.runs, st.spriteRun(&l, p))
	}

	var last ownerRank
	for _, s := range st.canvas.shown.strokes {
		st.stageStroke(s, &last)
	}
	b.spliced.collect(st.canvas.shown.sources, bounds, layers)
	return len(b.quads) - sprites + b.spliced.quads
}

func (st *stager) begin() {
	slots, sprites := st.scope.IndexLimit(), st.all.query.Len()
	st.packed = sprites < slots/packThreshold
	if st.packed {
		st.batcher.begin(sprites, sprites, 0, false)
	} else {
		st.batcher.begin(slots, st.inheriting.Len(), slots, st.ordered.Len() > 0)
	}
	st.screenSpace.mark()
	st.hidden.mark()
	st.runs.Store(0)
	st.owners.reset()
	if st.slack.Excessive(len(st.deep), cap(st.deep)) {
		st.deep = nil
	}
	st.deep = st.deep[:0]
}

func (st *stager) stageChunk(c *arche.Chunk) {
	rows, scratch := st.all.in(c), st.scratch.In(c)
	if st.unsampled.has(&rows) {
		return
	}
	scratch.quads, scratch.last = st.batcher.quads, ownerRank{}
	slots := scratch.chunkSlots[:len(rows.entities)]
	if st.packed {
		for i := range slots {
			slots[i] = uint32(c.Offset() + i)
		}
	} else {
		for i, e := range rows.entities {
			slots[i] = e.Index()
		}
	}
	for first := 0; first < len(rows.sprites); first += stripRows {
		wanted := st.layers.among(&rows, first) &^ st.hidden.among(stripOf(rows.entities, first))
		if wanted == 0 {
			continue
		}
		scratch.slots = (*[2 * stripRows]uint32)(scratch.chunkSlots[first:])
		shown, onScreen := st.cull(&scratch.strip, &rows, first)
		shown &= wanted
		if st.marker.appliesTo(c) {
			st.marker.markStrip(c, &scratch.strip, first, shown)
		}
		st.stageStrip(scratch, &rows, first, shown&^onScreen, 0)
		st.stageStrip(scratch, &rows, first, shown&onScreen, classScreen)
	}
	scratch.quads = nil // an idle worker would keep what the batcher has given back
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
	if chosen == 0 {
		return
	}
	asRuns := chosen
	if !st.packed {
		asRuns = st.stageAtIndexes(&scratch.strip, rows, first, chosen, space)
	}
	if asRuns != 0 {
		st.stageAsRuns(scratch, rows.entities[first:], asRuns, space != 0)
	}
}

// stageAtIndexes gives the chosen rows their classes, except for those that inherit, which it returns.
func (st *stager) stageAtIndexes(s *strip, rows *spriteRows, first int, chosen uint64, space class) (inheriting uint64) {
	classes, heights := st.batcher.classes, st.batcher.heights
	orders := stripOf(rows.orders, first)
	if orders == nil {
		s.classify(classes, chosen, layerClass(0)|space)
		return 0
	}
	if rows.child {
		for i := range orders {
			if orders[i].Inherit {
				inheriting |= chosen & (1 << i)
			}
		}
	}
	s.classifyByOrder(classes, heights, chosen&^inheriting, orders, space)
	return inheriting
}

// stageAsRuns makes a run of each chosen row. Which strip gets here first makes no difference, as
// the runs are sorted by a total key.
func (st *stager) stageAsRuns(scratch *stageScratch, entities []arche.Entity, chosen uint64, onScreen bool) {
	runs, deep := scratch.runs[:0], scratch.deep[:0]
	for ; chosen != 0; chosen &= chosen - 1 {
		i := bits.TrailingZeros64(chosen) % stripRows
		p := pendingSprite{entities[i], scratch.slots[i], onScreen}
		if st.findOwner(p.entity, &scratch.last, shortClimb) {
			runs = append(runs, st.spriteRun(&scratch.last, p))
		} else {
			deep = append(deep, p)
		}
	}
	n := int64(len(runs))
	copy(st.batcher.runs[st.runs.Add(n)-n:], runs)
	if len(deep) > 0 {
		st.deepLock.Lock()
		defer st.deepLock.Unlock()
		st.deep = append(st.deep, deep...)
	}
}

func (st *stager) spriteRun(l *ownerRank, p pendingSprite) run {
	r := st.run(l, p.onScreen)
	r.first, r.count = p.slot, 1
	return r
}

func (st *stager) stageStroke(s stroke, last *ownerRank) {
	const unowned = math.MaxUint32
	r := run{rank: rank{class: s.top, height: unowned, owner: unowned}}
	if s.top == 0 {
		if !st.scope.Alive(s.entity) || st.hidden.has(s.entity) {
			return
		}
		if !st.findOwner(s.entity, last, shortClimb) {
			*last = st.owners.of(st.Stack, s.entity)
		}
		r = st.run(last, st.screenSpace.has(s.entity))
	}
	if !st.layers.allows(r.class.layer()) {
		return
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
		st.marker.markPainted(s.entity, b.quads[r.first:])
		b.runs = append(b.runs, r)
	}
}
