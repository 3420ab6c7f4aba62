package arche

import (
	"bytes"

	"github.com/zeebo/xxh3"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/pool"
	"example.com/throng/internal/raw"
)

// Hash returns a digest of the simulation's state, the same on every processor and worker count.
// It leaves out presentation and padding, and treats all NaNs alike, and all empty slices. A field
// that is zero everywhere counts as absent, so adding one changes nothing. It panics, naming the
// type, if the state holds a pointer that [World.Snapshot] would refuse.
func (w *World) Hash() uint64 { return w.hasher.sum(currentHash) }

// HashV1 is the hash that version 1 recordings hold. It is weaker than [World.Hash], and is only for
// checking such stored values.
func (w *World) HashV1() uint64 { return w.hasher.sum(version1Hash) }

// hashMethod is how state becomes bytes, and those a number.
type hashMethod struct {
	style  schema.Style
	digest func(seed uint64, data []byte) uint64
}

var (
	currentHash  = hashMethod{schema.Sparse, func(seed uint64, data []byte) uint64 { return xxh3.HashSeed(data, seed) }}
	version1Hash = hashMethod{schema.Dense, schema.Digest}
)

type hasher struct {
	world *World
	hashMethod
	spans    []span
	sums     []uint64
	encoders []padded[schema.Encoder] // by worker
	task     pool.Task

	main, spare schema.Encoder
	peak        buffer.Peak // of main's bytes
}

func (h *hasher) encoder(e *schema.Encoder) *schema.Encoder {
	return h.world.store.Names.Encoder(e, h.style)
}

func (h *hasher) sum(method hashMethod) uint64 {
	w := h.world
	w.mustBeIdle("Hash", "Do")
	if err := w.types.refusal(func(c *storage.Component) bool { return c.Presentation }); err != nil {
		panic(err.Error())
	}
	if h.task == nil {
		h.encoders = make([]padded[schema.Encoder], w.Workers())
		h.task = func(worker, i int) { h.sums[i] = h.sumSpan(h.encoder(&h.encoders[worker].value), h.spans[i]) }
	}
	h.hashMethod, h.spans = method, h.spans[:0]
	for _, t := range w.store.Ordered {
		for lo := 0; lo < len(t.Entities); lo += ChunkRows {
			h.spans = append(h.spans, span{table: t, lo: lo, hi: min(lo+ChunkRows, len(t.Entities))})
		}
	}
	h.sums = buffer.Resized(h.sums, len(h.spans))
	w.pool.Run(0, len(h.spans), h.task)

	sum := uint64(0)
	for _, part := range h.sums {
		sum = schema.Mix(sum + part)
	}
	for fact := range h.facts {
		sum = schema.Mix(sum + fact.sum)
	}
	h.main.Bytes = buffer.Trimmed(h.main.Bytes[:0], &h.peak)
	return sum
}

func (h *hasher) sumSpan(e *schema.Encoder, s span) uint64 {
	for _, entity := range entitiesIn(s.table)[s.lo:s.hi] {
		e.Uint64(entity.Bits())
	}
	sum := h.digest(0, e.Bytes)
	for _, p := range s.table.Parts {
		if p.Presentation {
			continue
		}
		rows := s.hi - s.lo
		if p.Shared {
			rows = 1
		}
		e.Bytes = e.Bytes[:0]
		e.Text(p.Name)
		e.Rows(p.Schema, p.At(s.table.ID, uint32(s.lo)), rows)
		sum = h.digest(sum, e.Bytes)
	}
	return sum
}

// fact is the digest of one piece of simulation state other than the entities.
type fact struct {
	what, name string
	sum        uint64
}

// The facts that [World.Diff] can say more of. These words are hashed, so they must stay as they are.
const (
	coreFact     = "tick, seed or random state"
	resourceFact = "resource"
	freeFact     = "free entity ids"
)

func (h *hasher) facts(yield func(fact) bool) {
	w, e := h.world, h.encoder(&h.main)
	emit := func(what, name string) bool {
		e.Text(what)
		e.Text(name)
		sum := h.digest(0, e.Bytes)
		h.peak.Note(len(e.Bytes))
		e.Bytes = e.Bytes[:0]
		return yield(fact{what, name, sum})
	}
	e.Rows(w.types.core.Schema, raw.To(&w.core), 1)
	if !emit(coreFact, "") {
		return
	}
	for _, c := range w.store.Types.ByName {
		if h.encodeResource(e, c) && !emit(resourceFact, c.Name) || encodeUnread(e, w.types.of(c).queue) && !emit("unread events", c.Name) {
			return
		}
	}
	for _, s := range w.schedule.inOrder() {
		if s.Disabled && s.Phase != Output && !emit("enabled flag of system", s.Name) {
			return
		}
	}
	for _, index := range w.store.Free {
		e.Uint64(Entity{index, w.store.Slots[index].Generation}.Bits())
	}
	emit(freeFact, "")
}

// encodeResource leaves out a resource that is at its default, since merely asking for one creates it.
func (h *hasher) encodeResource(e *schema.Encoder, c *storage.Component) bool {
	if c.Presentation || c.Resource.IsNil() {
		return false
	}
	initial := h.encoder(&h.spare)
	initial.Rows(c.Schema, c.Default, 1)
	e.Rows(c.Schema, c.Resource, 1)
	if bytes.Equal(e.Bytes, initial.Bytes) {
		e.Bytes = e.Bytes[:0]
	}
	return len(e.Bytes) > 0
}

func encodeUnread(e *schema.Encoder, q anyQueue) bool {
	if q == nil {
		return false
	}
	for _, cur := range q.head().cursors {
		if events := q.from(cur.at); events.Len > 0 && !cur.scope.perFrame() {
			e.Text(cur.scope.system.Name)
			e.Uint64(uint64(events.Len))
			e.Rows(q.head().component.Schema, events.First, events.Len)
		}
	}
	return len(e.Bytes) > 0
}
