//go:build cgo

package opengl

import (
	"image"
	"reflect"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/gpu"
	"example.com/throng/internal/raw"
)

var quadBytes = int(raw.SizeOf[gpu.Quad]())

// Backend draws quads into the current OpenGL context, whose state it takes for its own.
type Backend struct {
	width, height           int // in screen units
	pixelWidth, pixelHeight int32

	program program
	pages   pages
	layout  uint32 // the vertex array
	quads   stream[gpu.Quad]

	// Only passes use these.
	shading   stream[gpu.Shading]
	textures  map[gpu.TextureID]texture
	materials map[gpu.ShaderID]*material
	frame     int

	// The last frame, which Screenshot shows again.
	background gpu.Color
	batches    []gpu.Batch
	place      image.Rectangle // of the picture, if the frame had passes
}

// New returns a backend for the current context, or an error if that is older than OpenGL 4.1. It
// draws nothing until it is given a size.
func New() (*Backend, error) {
	if err := load(); err != nil {
		return nil, err
	}
	b := &Backend{textures: map[gpu.TextureID]texture{}, materials: map[gpu.ShaderID]*material{}}
	if err := b.program.build(); err != nil {
		return nil, err
	}
	b.pages.create()
	b.layout = generate(gl.GenVertexArrays)
	b.quads.name = generate(gl.GenBuffers)
	gl.BindVertexArray(b.layout)
	b.quads.bind()
	for attribute := range uint32(attributes) {
		gl.EnableVertexAttribArray(attribute)
		gl.VertexAttribDivisor(attribute, 1)
	}
	gl.Enable(gl.BLEND)
	blendOpaque()
	if err := check("starting"); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// blendOpaque blends colours, and leaves the opacity as it is.
func blendOpaque() { gl.BlendFuncSeparate(gl.ONE, gl.SRC1_COLOR, gl.ZERO, gl.ONE) }

// Close deletes the backend's OpenGL objects.
func (b *Backend) Close() {
	gl.UseProgram(0) // a program in use would outlive its deletion
	gl.DeleteProgram(b.program.name)
	gl.DeleteTextures(1, &b.pages.texture)
	gl.DeleteBuffers(1, &b.quads.name)
	gl.DeleteBuffers(1, &b.shading.name)
	for _, t := range b.textures {
		t.free()
	}
	for _, m := range b.materials {
		m.free()
	}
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
	b.batches = b.batches[:0]
	return b.quads.mapRoom(n)
}

// Draw clears the view and draws the mapped quads, with one call for each batch.
func (b *Backend) Draw(background gpu.Color, batches []gpu.Batch) error {
	if !b.quads.unmap() {
		batches = nil
	}
	b.background = background
	b.batches = append(b.batches[:0], batches...)
	b.place = image.Rectangle{}
	b.drawBatches()
	return nil
}

func (b *Backend) drawBatches() {
	c := b.background.NRGBA()
	gl.Viewport(0, 0, b.pixelWidth, b.pixelHeight)
	gl.ClearColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	b.setSizes(&b.program, b.Pixels())
	for i := range b.batches {
		b.drawBatch(&b.program, &b.batches[i])
	}
}

// setSizes tells the program in use how large the viewport and the atlas are.
func (b *Backend) setSizes(p *program, viewport image.Point) {
	gl.Uniform2f(p.viewport, float32(viewport.X), float32(viewport.Y))
	gl.Uniform2f(p.texel, 1/float32(b.pages.size.X), 1/float32(b.pages.size.Y))
}

func (b *Backend) drawBatch(p *program, batch *gpu.Batch) {
	gl.UniformMatrix4fv(p.projection, 1, false, &batch.Projection[0])
	b.quads.bind()
	startAt(batch.First)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(batch.Count))
}

const attributes = 5 // one for each field of a gpu.Quad

// offsets says where in a quad each attribute starts.
var offsets = [attributes]uintptr{
	offsetOf[gpu.Quad]("Center"), offsetOf[gpu.Quad]("Right"), offsetOf[gpu.Quad]("Aspect"), offsetOf[gpu.Quad]("Tint"), offsetOf[gpu.Quad]("Fill"),
}

func offsetOf[T any](name string) uintptr {
	field, _ := reflect.TypeFor[T]().FieldByName(name)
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
