//go:build cgo

package opengl

import (
	"fmt"
	"reflect"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

var quadBytes = int(raw.SizeOf[gpu.Quad]())

// Backend draws quads into the current OpenGL context, whose state it takes for its own.
type Backend struct {
	width, height           int // in screen units
	pixelWidth, pixelHeight int32

	program  program
	pages    pages
	layout   uint32 // the vertex array
	buffer   uint32
	capacity int // of the buffer, in quads
	slack    buffer.Slack
	mapped   bool

	// The last frame, which Screenshot draws again.
	background gpu.Color
	batches    []gpu.Batch
}

// New returns a backend for the current context, or an error if that is older than OpenGL 4.1. It
// draws nothing until it is given a size.
func New() (*Backend, error) {
	if err := load(); err != nil {
		return nil, err
	}
	b := &Backend{}
	if err := b.program.build(); err != nil {
		return nil, err
	}
	b.pages.create()
	b.layout = generate(gl.GenVertexArrays)
	b.buffer = generate(gl.GenBuffers)
	gl.BindVertexArray(b.layout)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	for attribute := range uint32(attributes) {
		gl.EnableVertexAttribArray(attribute)
		gl.VertexAttribDivisor(attribute, 1)
	}
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.ONE, gl.SRC1_COLOR, gl.ZERO, gl.ONE)
	if err := check("starting"); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Close deletes the backend's OpenGL objects.
func (b *Backend) Close() {
	gl.UseProgram(0) // a program in use would outlive its deletion
	gl.DeleteProgram(b.program.name)
	gl.DeleteTextures(1, &b.pages.texture)
	gl.DeleteBuffers(1, &b.buffer)
	gl.DeleteVertexArrays(1, &b.layout)
	*b = Backend{}
}

// Renderer returns the driver's name for what draws, such as "llvmpipe" for Mesa's software.
func (b *Backend) Renderer() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

// Resize sets the size of the view, in screen units and in pixels. They differ on HiDPI screens.
func (b *Backend) Resize(width, height, pixelWidth, pixelHeight int) {
	b.width, b.height = width, height
	b.pixelWidth, b.pixelHeight = int32(pixelWidth), int32(pixelHeight)
}

// Size returns the size of the view in screen units.
func (b *Backend) Size() (width, height int) { return b.width, b.height }

// Density returns the number of pixels to a screen unit.
func (b *Backend) Density() float32 {
	if b.width <= 0 || b.pixelWidth <= 0 {
		return 1
	}
	return float32(b.pixelWidth) / float32(b.width)
}

// Map returns room for n quads in the vertex buffer.
func (b *Backend) Map(n int) ([]gpu.Quad, error) {
	b.unmap()
	b.batches = b.batches[:0]
	if b.slack.Excessive(n, b.capacity) || n > b.capacity {
		b.capacity = n + n/4
		gl.BufferData(gl.ARRAY_BUFFER, b.capacity*quadBytes, nil, gl.STREAM_DRAW)
	}
	if n == 0 {
		return nil, nil
	}
	// Invalidation lets the driver hand out fresh memory instead of waiting for the last frame.
	memory := gl.MapBufferRange(gl.ARRAY_BUFFER, 0, n*quadBytes, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if memory == nil {
		b.capacity = 0
		return nil, fmt.Errorf("opengl: no buffer for %d quads (error %#x); draw fewer", n, gl.GetError())
	}
	b.mapped = true
	return raw.Foreign[gpu.Quad](memory, n), nil
}

// unmap hands the buffer back, and reports whether what was written to it survived.
func (b *Backend) unmap() bool {
	intact := !b.mapped || gl.UnmapBuffer(gl.ARRAY_BUFFER)
	b.mapped = false
	return intact
}

// Draw clears the view and draws the mapped quads, with one call for each batch.
func (b *Backend) Draw(background gpu.Color, batches []gpu.Batch) error {
	if !b.unmap() {
		batches = nil // a change of display mode can lose the buffer; the next frame fills it again
	}
	b.background, b.batches = background, append(b.batches[:0], batches...)
	b.render()
	return nil
}

func (b *Backend) render() {
	c := b.background.NRGBA()
	gl.Viewport(0, 0, b.pixelWidth, b.pixelHeight)
	gl.ClearColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	gl.Uniform2f(b.program.viewport, float32(b.pixelWidth), float32(b.pixelHeight))
	gl.Uniform2f(b.program.texel, 1/float32(b.pages.size.X), 1/float32(b.pages.size.Y))
	for i := range b.batches {
		batch := &b.batches[i]
		gl.UniformMatrix4fv(b.program.projection, 1, false, &batch.Projection[0])
		startAt(batch.First)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(batch.Count))
	}
}

const attributes = 5

// offsets says where in a quad each attribute starts.
var offsets = [attributes]uintptr{offsetOf("Center"), offsetOf("Right"), offsetOf("Aspect"), offsetOf("Tint"), offsetOf("Fill")}

func offsetOf(name string) uintptr {
	field, _ := reflect.TypeFor[gpu.Quad]().FieldByName(name)
	return field.Offset
}

// startAt points the attributes at a quad of the buffer, since OpenGL 4.1 has no base instance.
func startAt(first int) {
	stride, base := int32(quadBytes), uintptr(first*quadBytes)
	gl.VertexAttribPointerWithOffset(0, 2, gl.FLOAT, false, stride, base+offsets[0])
	gl.VertexAttribPointerWithOffset(1, 2, gl.FLOAT, false, stride, base+offsets[1])
	gl.VertexAttribPointerWithOffset(2, 1, gl.FLOAT, false, stride, base+offsets[2])
	gl.VertexAttribPointerWithOffset(3, 4, gl.UNSIGNED_BYTE, true, stride, base+offsets[3])
	gl.VertexAttribIPointerWithOffset(4, 2, gl.UNSIGNED_INT, stride, base+offsets[4])
}
