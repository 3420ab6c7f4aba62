package gpu

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/lazy"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
)

// unsampled is the resource that marks, by its first entity, each chunk of [interp.Lazy] sprites that has
// been in no view of the latest frame. Its poses are old, so it must be neither drawn nor picked.
type unsampled struct{ heads buffer.Marks }

func (unsampled) Traits() arche.Traits { return arche.External }

func (u *unsampled) has(rows *spriteRows) bool {
	return rows.lazy && u.heads.Has(rows.entities[0].Index())
}

// A lazyCuller has the chunks of lazy sprites sampled if they may reach a view.
type lazyCuller struct {
	stack     *Stack
	sample    func()
	all       *arche.Query // has at least as many chunks as the sampler's
	unsampled *unsampled
	chunks    []lazyChunk
	in        *cullRect
}

type lazyChunk struct {
	source reachSource
	reach  float32 // how far from its pose any sprite extends, at a scale of 1
	hidden bool
}

// A reachSource is all that a chunk's reach depends on.
type reachSource struct {
	head                    arche.Entity
	sprites, crops, anchors uint64 // their versions
	images                  int
}

func newLazyCuller(s *arche.Scope, stack *Stack) *lazyCuller {
	l := &lazyCuller{stack: stack, all: s.Query(), unsampled: arche.WriteResource[unsampled](s)}
	arche.Require[interp.Lazy](l.all)
	l.sample = lazy.NewSampler(s, l.mayShow)
	return l
}

func (l *lazyCuller) cull(in *cullRect) {
	n := 0
	for range l.all.Chunks {
		n++
	}
	l.in, l.chunks = in, buffer.Resized(l.chunks, n)
	l.unsampled.heads.Clear()
	if n == 0 {
		return
	}
	l.sample()
	for i := range l.chunks {
		if k := &l.chunks[i]; k.hidden {
			l.unsampled.heads.Add(k.source.head.Index())
			k.hidden = false
		}
	}
}

func (l *lazyCuller) mayShow(c *arche.Chunk, area geom.Box, scale float32) bool {
	q, k := &l.stack.all, &l.chunks[c.Index()]
	rows := q.in(c)
	if rows.sprites == nil || rows.screen {
		return true
	}
	source := reachSource{rows.entities[0], q.sprites.Version(c), q.crops.Version(c), q.anchors.Version(c), l.stack.assets.refreshes}
	if source != k.source {
		k.source, k.reach = source, l.reachOf(&rows)
	}
	const rounding = 1.0 / (1 << 16) // of a length, which is far more than a pose and a quad can lose
	far := max(geom.Abs(area.Min.X), geom.Abs(area.Min.Y), geom.Abs(area.Max.X), geom.Abs(area.Max.Y))
	reach := k.reach*scale*(1+rounding) + far*rounding
	k.hidden = area.Max.X+reach < l.in.left || area.Min.X-reach > l.in.right || area.Max.Y+reach < l.in.top || area.Min.Y-reach > l.in.bottom
	return !k.hidden
}

func (l *lazyCuller) reachOf(rows *spriteRows) float32 {
	var most uint32 // lengths are ordered as their bits, with NaN last
	for i := range rows.sprites {
		sprite := &rows.sprites[i]
		size := l.stack.assets.image(l.stack.scope, sprite.Image).size
		if rows.crops != nil {
			size = geom.Vec2{X: float32(rows.crops[i].Width), Y: float32(rows.crops[i].Height)}
		}
		if size.X <= 0 || size.Y <= 0 {
			continue
		}
		// From the pose to the pivot, from there to the centre, and on to a corner.
		x, y := float32(0.5), float32(0.5)
		if rows.anchors != nil {
			a := &rows.anchors[i]
			x, y = x+geom.Abs(a.Pivot.X-a.Point.X)+geom.Abs(a.Pivot.X), y+geom.Abs(a.Pivot.Y-a.Point.Y)+geom.Abs(a.Pivot.Y)
		}
		size = sprite.sizeFor(size)
		most = max(most, math.Float32bits(geom.Abs(size.X*x)+geom.Abs(size.Y*y)))
	}
	return math.Float32frombits(most)
}
