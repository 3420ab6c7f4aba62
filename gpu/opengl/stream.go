//go:build cgo

package opengl

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// A stream is a vertex buffer that holds a T for each quad, and is written anew each frame.
type stream[T any] struct {
	name     uint32
	capacity int // in quads
	slack    buffer.Slack
	mapped   bool
}

func (s *stream[T]) bind() { gl.BindBuffer(gl.ARRAY_BUFFER, s.name) }

func (s *stream[T]) mapRoom(n int) ([]T, error) {
	size := int(raw.SizeOf[T]())
	s.unmap()
	s.bind()
	if s.slack.Excessive(n, s.capacity) || n > s.capacity {
		s.capacity = n + n/4
		gl.BufferData(gl.ARRAY_BUFFER, s.capacity*size, nil, gl.STREAM_DRAW)
	}
	if n == 0 {
		return nil, nil
	}
	// Invalidation lets the driver hand out fresh memory instead of waiting for the last frame.
	memory := gl.MapBufferRange(gl.ARRAY_BUFFER, 0, n*size, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if memory == nil {
		s.capacity = 0
		return nil, fmt.Errorf("opengl: no buffer for %d quads (error %#x); draw fewer", n, gl.GetError())
	}
	s.mapped = true
	return raw.Foreign[T](memory, n), nil
}

// unmap hands the buffer back, and reports whether what was written to it survived. A change of
// display mode can lose it; the next frame fills it again.
func (s *stream[T]) unmap() bool {
	if !s.mapped {
		return true
	}
	s.mapped = false
	s.bind()
	return gl.UnmapBuffer(gl.ARRAY_BUFFER)
}
