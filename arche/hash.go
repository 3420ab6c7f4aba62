package arche

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"unsafe"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/pool"
)

type hasher struct {
	spans    []span
	sums     []uint64
	encoders []padded[schema.Encoder]
	task     pool.Task
	spare    schema.Encoder
}

// Hash returns a digest of the simulation's state, the same on every processor and worker count.
// It leaves out presentation and padding, and treats all NaNs alike. It panics, naming the type,
// if the state holds a pointer that [World.Snapshot] would refuse.
func (w *World) Hash() uint64 {
	w.mustBeIdle("Hash", "Do")
	if err := w.refusal(Presentation); err != nil {
		panic(err.Error())
	}
	h := &w.hasher
	if h.task == nil {
		h.encoders = make([]padded[schema.Encoder], w.Workers())
		h.task = func(worker, i int) { h.sums[i] = hashSpan(w.encoder(&h.encoders[worker].value), h.spans[i]) }
	}
	h.spans = h.spans[:0]
	for _, t := range w.ordered {
		for lo := 0; lo < len(t.entities); lo += ChunkRows {
			h.spans = append(h.spans, span{table: t, lo: lo, hi: min(lo+ChunkRows, len(t.entities))})
		}
	}
	h.sums = buffer.Resized(h.sums, len(h.spans))
	w.pool.Run(0, len(h.spans), h.task)

	sum := uint64(0)
	for _, part := range h.sums {
		sum = mix(sum + part)
	}
	for fact := range w.facts {
		sum = mix(sum + fact.sum)
	}
	return sum
}

func hashSpan(e *schema.Encoder, s span) uint64 {
	for _, entity := range s.table.entities[s.lo:s.hi] {
		e.Uint64(entity.Bits())
	}
	sum := digest(0, e.Bytes)
	for _, p := range s.table.parts {
		if !p.traits.has(Presentation) {
			e.Bytes = e.Bytes[:0]
			e.Text(p.name)
			p.encode(e, s.table, s.lo, s.hi)
			sum = digest(sum, e.Bytes)
		}
	}
	return sum
}

// encode appends the part's values in the given rows of t.
func (p part) encode(e *schema.Encoder, t *table, lo, hi int) {
	if p.shared() {
		lo, hi = 0, 1
	}
	e.Rows(p.schema, p.at(t.id, uint32(lo)), hi-lo)
}

// fact is the digest of one piece of simulation state other than the entities.
type fact struct {
	what, name string
	sum        uint64
}

func (w *World) facts(yield func(fact) bool) {
	e := w.encoder(&w.scratch)
	tell := func(what, name string) bool {
		e.Text(what)
		e.Text(name)
		sum := digest(0, e.Bytes)
		e.Bytes = e.Bytes[:0]
		return yield(fact{what, name, sum})
	}
	e.Rows(w.types.find(kindOf[core]{}).schema, unsafe.Pointer(&w.core), 1)
	if !tell("tick, seed or random state", "") {
		return
	}
	for _, c := range w.types.byName {
		if w.encodeResource(e, c) && !tell("resource", c.name) || encodeUnread(e, c) && !tell("unread events", c.name) {
			return
		}
	}
	for _, s := range w.schedule.systems {
		if s.Disabled && s.Phase != Output && !tell("enabled flag of system", s.Name) {
			return
		}
	}
	for _, index := range w.free {
		e.Uint64(Entity{index, w.slots[index].generation}.Bits())
	}
	tell("free entity ids", "")
}

// encodeResource leaves out a resource that is at its default, since merely asking for one creates it.
func (w *World) encodeResource(e *schema.Encoder, c *component) bool {
	if c.traits.has(Presentation) || c.store.resourceOrNil() == nil {
		return false
	}
	initial := w.encoder(&w.hasher.spare)
	initial.Rows(c.schema, c.store.defaultValue(), 1)
	e.Rows(c.schema, c.store.resourceOrNil(), 1)
	if bytes.Equal(e.Bytes, initial.Bytes) {
		e.Bytes = e.Bytes[:0]
	}
	return len(e.Bytes) > 0
}

func encodeUnread(e *schema.Encoder, c *component) bool {
	if c.queue == nil {
		return false
	}
	for _, cur := range c.queue.head().cursors {
		if unread := c.queue.len() - cur.at; unread > 0 && !cur.scope.perFrame() {
			e.Text(cur.scope.system.Name)
			e.Uint64(uint64(unread))
			e.Rows(c.schema, c.queue.from(cur.at), unread)
		}
	}
	return len(e.Bytes) > 0
}

// refusal names a type in use that cannot be copied, passing over those with the given traits.
func (w *World) refusal(except Traits) error {
	for _, c := range w.types.byName {
		if c.refusal != nil && !c.traits.has(except) && w.inUse(c) {
			return fmt.Errorf("arche: %w; give it AppendBinary and UnmarshalBinary methods, or the External trait", c.refusal)
		}
	}
	return nil
}

func (w *World) inUse(c *component) bool {
	for _, t := range w.ordered {
		if len(t.entities) > 0 && t.has(c) {
			return true
		}
	}
	return c.store.resourceOrNil() != nil || c.queue != nil && c.queue.head().firstUnread() < c.queue.len()
}

// digest is a fast 64-bit hash that guards against accidents, not attackers. Each step is
// reversible, so inputs that differ in one word never collide.
func digest(seed uint64, data []byte) uint64 {
	step := func(sum, word uint64) uint64 { return bits.RotateLeft64((sum^word)*0x9e3779b97f4a7c15, 29) }
	even, odd := mix(seed+uint64(len(data))+1), uint64(0x2545f4914f6cdd1d)
	for ; len(data) >= 16; data = data[16:] {
		even, odd = step(even, binary.LittleEndian.Uint64(data)), step(odd, binary.LittleEndian.Uint64(data[8:]))
	}
	for _, b := range data {
		even = step(even, uint64(b))
	}
	return mix(mix(even) + odd)
}

func digestText(text string) uint64 { return digest(0, []byte(text)) }
