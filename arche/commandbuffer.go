package arche

import (
	"sync"

	"example.com/throng/internal/raw"
)

// commandBuffer holds a system's commands, with copies of what they carry.
type commandBuffer struct {
	world  *World
	lanes  lanes[command]
	types  *arena[Type]
	values *arena[Value]

	lock   sync.Mutex
	boxes  []*boxArena
	cached []padded[[]*boxArena] // by worker: its last view of boxes, which it can search without the lock
}

// boxArena holds the copied values of one component type.
type boxArena struct {
	key    uintptr
	layout raw.Layout
	*arena[*raw.Box]
}

func newCommandBuffer(w *World) *commandBuffer {
	n := w.Workers()
	b := &commandBuffer{world: w, types: newArena[Type](n), values: newArena[Value](n), cached: make([]padded[[]*boxArena], n)}
	b.lanes.init(w)
	return b
}

func newBoxArena(t raw.Type, workers int) *boxArena {
	s := &boxArena{raw.Key(t), raw.LayoutOf(t.Go()), newArena[*raw.Box](workers)}
	s.init(workers, raw.SizeOf[raw.Box]()+s.layout.Size)
	s.fresh = t.Boxes
	s.reset = func(boxes []*raw.Box) {
		for i := 0; i < len(boxes) && s.layout.HasPointers(); i++ {
			t.Clear(boxes[i].Value(), 1)
		}
	}
	return s
}

// keep copies values, which may be on the job's stack, to where they last until playback.
func (b *commandBuffer) keep(worker int, values []Value) []Value {
	kept := b.values.take(worker, len(values))
	for i, v := range values {
		s := b.boxesFor(worker, v.box.Type)
		kept[i].box = s.take(worker, 1)[0]
		s.layout.Copy(kept[i].box.Value(), v.box.Value())
	}
	return kept
}

func (b *commandBuffer) boxesFor(worker int, t raw.Type) *boxArena {
	cached := &b.cached[worker].value
	if s := findBoxArena(*cached, t); s != nil {
		return s
	}
	b.lock.Lock()
	defer b.lock.Unlock()
	if findBoxArena(b.boxes, t) == nil {
		b.boxes = append(b.boxes, newBoxArena(t, len(b.cached)))
	}
	*cached = b.boxes
	return findBoxArena(*cached, t)
}

func findBoxArena(arenas []*boxArena, t raw.Type) *boxArena {
	for _, s := range arenas {
		if s.key == raw.Key(t) {
			return s
		}
	}
	return nil
}

func (b *commandBuffer) playBack() {
	if b.lanes.blocks.lent == 0 {
		return
	}
	for commands := range b.lanes.drain {
		for i := range commands {
			commands[i].play(b.world)
		}
	}
	b.discard()
}

func (b *commandBuffer) discard() {
	b.lanes.discard()
	b.types.discard()
	b.values.discard()
	for _, s := range b.boxes {
		s.discard()
	}
}

func (b *commandBuffer) review() {
	b.lanes.review()
	b.types.review()
	b.values.review()
	for _, s := range b.boxes {
		s.review()
	}
}
