package interp

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/lazy"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Lazy is a tag that saves the work of interpolating a crowd that is out of view. The [Pose] and
// [DrawnStatus] of an entity that has it are set only when package gpu draws it, or another of its chunk.
// Otherwise they are stale, so don't put it on what a camera or a sound follows. It has no effect on a
// child, or on a chunk that holds a parent.
type Lazy struct{}

// Traits implements [arche.Traited].
func (Lazy) Traits() arche.Traits { return arche.Presentation }

// lazyChunks is the resource that says where each chunk of lazy roots may be drawn.
type lazyChunks struct{ list []lazyChunk }

func (lazyChunks) Traits() arche.Traits { return arche.External }

type lazyChunk struct {
	head             arche.Entity
	rows, transforms uint64          // the versions that were measured
	areas            [slots]geom.Box // of each slot's positions, and of the curves to and from them
	scale            float32
	hasChildren      bool // some entity has children
	pending          bool // this frame has not sampled it yet
}

// lazyTracks holds the handles to the lazy roots. Every system's query has the same chunks.
type lazyTracks struct {
	*arche.Query
	*tracks
	chunks *lazyChunks
	fills  arche.Reader[filledFor]
	family sim.Family
}

func newLazyTracks(s *arche.Scope) *lazyTracks {
	q := s.Query()
	arche.Require[Lazy](q)
	arche.Exclude[sim.Parent](q)
	return &lazyTracks{q, newTracks(s, q), arche.WriteResource[lazyChunks](s), arche.Read[filledFor](q), sim.NewFamily(q)}
}

// exceptLazy returns a job for q that leaves the lazy roots out.
func exceptLazy(q *arche.Query, job arche.Job) arche.Job {
	tags, parents := arche.MaybeRead[Lazy](q), arche.MaybeRead[sim.Parent](q)
	return func(c *arche.Chunk) {
		if tags.In(c) == nil || parents.In(c) != nil {
			job(c)
		}
	}
}

// run calls job for each chunk, once they all have their entries.
func (l *lazyTracks) run(job arche.Job) {
	n := 0
	for range l.Chunks {
		n++
	}
	had := len(l.chunks.list)
	l.chunks.list = buffer.Resized(l.chunks.list, n)
	clear(l.chunks.list[min(had, n):])
	if n > 0 {
		l.Run(job)
	}
}

// measure brings a chunk's entry up to date. The area of a slot that has just been recorded is left to
// the caller.
func (l *lazyTracks) measure(c *arche.Chunk) *lazyChunk {
	k, head, rows := &l.chunks.list[c.Index()], c.Entities()[0], l.fills.Version(c)
	if k.head != head || k.rows != rows {
		*k = lazyChunk{head: head, rows: rows, hasChildren: l.anyHasChildren(c)}
		for i := range k.areas {
			k.areas[i] = l.slot(c, int64(i)).area(l.timing(c).step)
		}
	}
	if version := l.transforms.Version(c); version != k.transforms {
		k.transforms, k.scale = version, largestScale(l.transforms.In(c))
	}
	return k
}

func (l *lazyTracks) anyHasChildren(c *arche.Chunk) bool {
	for _, e := range c.Entities() {
		for range l.family.Children(e) {
			return true
		}
	}
	return false
}

// newLazyRecorder returns a function that records the lazy roots, and measures each chunk while it is in the cache.
func newLazyRecorder(s *arche.Scope) func() {
	l, parents := newLazyTracks(s), arche.Lookup[sim.Parent](s.Query())
	s.OnRestore(func() { clear(l.chunks.list) }) // the slots have no versions
	var attached bool
	record := func(c *arche.Chunk) {
		l.record(c)
		k := l.measure(c)
		if r := l.timing(c); r.ticksSince == 0 {
			k.areas[r.steps&(slots-1)] = l.slot(c, r.steps).area(r.step)
		}
		if attached {
			k.hasChildren = l.anyHasChildren(c)
		}
	}
	return func() {
		attached = len(l.chunks.list) > 0 && parents.AnyChanged()
		l.run(record)
	}
}

// newLazyDeferrer returns a function that leaves the lazy roots to [newLazySampler], or samples those that can't wait.
func newLazyDeferrer(s *arche.Scope) func() {
	l := newLazyTracks(s)
	sampler := newSampler(s, l.Query, l.tracks)
	job := func(c *arche.Chunk) {
		l.fill(c, l.timing(c))
		k := l.measure(c)
		k.pending = !k.hasChildren && !sampler.settings.Off
		if !k.pending {
			sampler.sample(c)
		}
	}
	return func() { l.run(job) }
}

// area returns a rectangle round the slot's positions. A cubic Hermite curve strays from the line
// between two by at most 4/27 of a step at each one's velocity, so it is grown by twice that.
func (s slotRows) area(step float32) geom.Box {
	lo, hi := geom.XY(math.MaxFloat32, math.MaxFloat32), geom.XY(-math.MaxFloat32, -math.MaxFloat32)
	for i := range s.frames {
		if p := &s.frames[i].position; p.X < lo.X || p.Y < lo.Y || p.X > hi.X || p.Y > hi.Y {
			lo, hi = lo.Min(*p), hi.Max(*p)
		}
	}
	var fastest uint32
	for _, v := range s.velocities {
		fastest = max(fastest, magnitude(v.Linear))
	}
	overshoot := float32(math.Float32frombits(fastest) * step * (8.0 / 27))
	return geom.Box{Min: lo.Sub(geom.XY(overshoot, overshoot)), Max: hi.Add(geom.XY(overshoot, overshoot))}
}

func largestScale(transforms []sim.Transform) float32 {
	var largest uint32
	for i := range transforms {
		largest = max(largest, magnitude(transforms[i].Scale))
	}
	return math.Float32frombits(largest)
}

// magnitude returns the bits of the longer of X and Y, which are ordered as the numbers, with NaN last.
func magnitude(v geom.Vec3) uint32 {
	return max(math.Float32bits(v.X)<<1, math.Float32bits(v.Y)<<1) >> 1
}

func init() { lazy.NewSampler = newLazySampler }

func newLazySampler(s *arche.Scope, mayShow lazy.MayShow) func() {
	l := newLazyTracks(s)
	sampler := newSampler(s, l.Query, l.tracks)
	job := func(c *arche.Chunk) {
		k := &l.chunks.list[c.Index()]
		if !k.pending {
			return
		}
		from, u := sampler.settings.drawnStep(c, c.Group())
		area := k.areas[from&(slots-1)].Union(k.areas[(from+1)&(slots-1)])
		if u < 0 || u > 1 || mayShow(c, area, k.scale) {
			k.pending = false
			sampler.sample(c)
		}
	}
	return func() { l.run(job) }
}
