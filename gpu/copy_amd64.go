//go:build !purego

package gpu

import (
	"sync/atomic"

	"example.com/throng/gpu/internal/radix"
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

func gather(out, quads []Quad, items []radix.Item) {
	const ahead = 64 // items that the kernel reads on, to prefetch their quads
	done := 0
	if simd.AVX2 && len(items) > ahead {
		done = len(items) - ahead
		gatherAVX2(&out[:done][0], &quads[0], &items[0], done)
	}
	gatherPlain(out[done:], quads, items[done:])
}

//go:noescape
func gatherAVX2(out, quads *Quad, items *radix.Item, n int)
