//go:build !purego

package gpu

import (
	"math"
	"sync/atomic"

	"example.com/throng/gpu/internal/radix"
	"example.com/throng/internal/raw"
	"example.com/throng/internal/simd"
)

func (s *strip) lookUp(known entries[namedImage], sprites []Sprite) int {
	if !simd.AVX2 || len(known) == 0 {
		return s.lookUpPlain(known, sprites)
	}
	return lookUpAVX2(&s.pictures[:len(sprites)][0], &sprites[0], len(sprites), &known[0], len(known))
}

//go:noescape
func lookUpAVX2(pictures *picture, sprites *Sprite, n int, known *atomic.Pointer[namedImage], names int) int

func (s *strip) classifyByOrder(classes []class, heights []uint32, chosen uint64, orders []Order, space class) {
	if !simd.AVX2 || chosen != math.MaxUint64 {
		s.classifyPlain(classes, heights, chosen, orders, space)
		return
	}
	classifyAVX2(&classes[0], &heights[0], &s.slots[0], &s.bottoms[0], &orders[:stripRows][0], uint32(layerClass(0)|space))
}

//go:noescape
func classifyAVX2(classes *class, heights, slots *uint32, bottoms *float32, orders *Order, layerZero uint32)

// minStreamedQuads is the fewest quads, 1 MB of them, that are written with non-temporal stores, which
// bypass the cache. That saves fetching the lines that they replace. Fewer would have stayed in the
// cache from the last frame.
const minStreamedQuads = 1 << 15

func gather(out, quads []Quad, items []radix.Item) {
	const ahead = 64 // items that the kernel reads on, to prefetch their quads
	done := 0
	if simd.AVX2 && len(items) > ahead {
		done = len(items) - ahead
		gatherAVX2(&out[:done][0], &quads[0], &items[0], done, len(quads) >= minStreamedQuads)
	}
	gatherPlain(out[done:], quads, items[done:])
}

// copyGroup writes the staged quads from a slot on to a place in the output.
func (b *batcher) copyGroup(to, from uint32) {
	out, quads := b.out[to:][:groupSlots], b.quads[from:][:groupSlots]
	if !simd.AVX2 {
		copy(out, quads)
		return
	}
	copyAVX2(&out[0], &quads[0], groupSlots, len(b.out) >= minStreamedQuads)
}

// scatterEach does no bounds checks: the block's counts must be of the same classes.
func (b *batcher) scatterEach(k *block, from, to uint32) {
	if !simd.AVX2 {
		b.scatterPlain(k, from, to)
		return
	}
	scatterAVX2(raw.First(b.out), raw.First(b.ySorted), &k.next, &b.quads[0], raw.First(b.heights), &b.classes[0], from, to, len(b.out) >= minStreamedQuads)
}

//go:noescape
func gatherAVX2(out, quads *Quad, items *radix.Item, n int, stream bool)

//go:noescape
func copyAVX2(out, quads *Quad, n int, stream bool)

//go:noescape
func scatterAVX2(out *Quad, ySorted *radix.Item, next *[classCount]uint32, quads *Quad, heights *uint32, classes *class, slot, end uint32, stream bool)

// fence ends a task that may have streamed, so that other cores see what it wrote.
func fence()
