//go:build !amd64 || purego

package gpu

import "example.com/throng/gpu/internal/radix"

func (s *strip) lookUp(known entries[namedImage], sprites []Sprite) int {
	return s.lookUpPlain(known, sprites)
}

func (s *strip) classifyByOrder(classes []class, heights []uint32, chosen uint64, orders []Order, space class) {
	s.classifyPlain(classes, heights, chosen, orders, space)
}

func gather(out, quads []Quad, items []radix.Item) { gatherPlain(out, quads, items) }

func (b *batcher) copyGroup(to, from uint32) { copy(b.out[to:], b.quads[from:][:groupSlots]) }

func (b *batcher) scatterEach(k *block, from, to uint32) { b.scatterPlain(k, from, to) }

func fence() {}
