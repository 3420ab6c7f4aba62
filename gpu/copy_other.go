//go:build !amd64 || purego

package gpu

import "example.com/throng/gpu/internal/radix"

func (s *strip) lookUp(known entries[namedImage], sprites []Sprite) int {
	return s.lookUpPlain(known, sprites)
}

func gather(out, quads []Quad, items []radix.Item) { gatherPlain(out, quads, items) }
