//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/gpu"
	"example.com/throng/internal/raw"
)

var _ gpu.Renderer = (*Backend)(nil)

// Pixels returns the size of the view in pixels.
func (b *Backend) Pixels() image.Point { return image.Pt(int(b.pixelWidth), int(b.pixelHeight)) }

// MapShading returns room for the shading of n quads, in a second vertex buffer.
func (b *Backend) MapShading(n int) ([]gpu.Shading, error) {
	if b.shading.name == 0 {
		b.shading.name = generate(gl.GenBuffers)
	}
	return b.shading.mapRoom(n)
}

// Render draws the passes into their targets, and then copies the picture to a place in the window.
func (b *Backend) Render(passes []gpu.RenderPass, place image.Rectangle) error {
	quadsIntact, shadingIntact := b.quads.unmap(), b.shading.unmap()
	if err := b.prepareToRender(); err != nil {
		return err
	}
	b.frame++
	defer b.restore()
	for i := range passes {
		pass := &passes[i]
		target := b.textures[pass.Target]
		if target.framebuffer == 0 {
			return fmt.Errorf("opengl: pass %d draws into texture %d, which SetTarget has not made", i, pass.Target)
		}
		beginPass(pass, target)
		for j := 0; j < len(pass.Calls) && quadsIntact && shadingIntact; j++ {
			b.call(pass, &pass.Calls[j], target.size)
		}
	}
	b.place = place
	b.show(0)
	return nil
}

// prepareToRender makes what all passes need, so that a game with none does without.
func (b *Backend) prepareToRender() error {
	if b.materials[0] != nil {
		return nil
	}
	if err := b.SetImage(gpu.NoTexture, image.NewRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		return err
	}
	if err := b.SetShader(0, gpu.Shader{File: "opengl: the built-in shader"}); err != nil {
		return errors.Join(err, errors.New(upgradeAdvice))
	}
	return nil
}

func beginPass(pass *gpu.RenderPass, target texture) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, target.framebuffer)
	c := pass.Background
	if pass.Clear {
		gl.ClearColor(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, float32(c.A)/255)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	gl.Viewport(int32(pass.Area.Min.X), int32(pass.Area.Min.Y), int32(pass.Area.Dx()), int32(pass.Area.Dy()))
	if pass.Target == gpu.WindowTexture {
		blendOpaque()
	} else {
		gl.BlendFuncSeparate(gl.ONE, gl.SRC1_COLOR, gl.ONE, gl.SRC1_ALPHA)
	}
}

func (b *Backend) call(pass *gpu.RenderPass, call *gpu.DrawCall, size image.Point) {
	m := b.materials[call.Shader]
	if m == nil {
		m = b.materials[0]
	}
	gl.UseProgram(m.name)
	b.setSizes(&m.program, pass.Area.Size())
	c := call.Clip
	if call.Clipped {
		gl.Uniform4f(m.clip, c.X, c.Y, c.X+c.Width, c.Y+c.Height)
	} else {
		gl.Uniform4f(m.clip, -math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32)
	}
	b.sample(shownUnit, call.Image, pass.Target)

	shaded := m != b.materials[0]
	enableShading(shaded)
	if shaded {
		b.setUniforms(m, pass, call, size)
		b.shading.bind()
		startShadingAt(call.First)
	}
	b.drawBatch(&m.program, &call.Batch)
}

func (b *Backend) setUniforms(m *material, pass *gpu.RenderPass, call *gpu.DrawCall, size image.Point) {
	width, height, area := float32(size.X), float32(size.Y), pass.Area
	gl.Uniform2f(m.targetSize, width, height)
	gl.Uniform4f(m.area, float32(area.Min.X)/width, float32(area.Min.Y)/height, float32(area.Max.X)/width, float32(area.Max.Y)/height)
	gl.Uniform1f(m.seconds, pass.Time)
	for i, id := range call.Textures {
		b.sample(materialUnit+i, id, pass.Target)
	}
	if len(call.Uniforms) == 0 {
		return
	}
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, m.block)
	if m.frame != b.frame {
		m.frame = b.frame
		gl.BufferData(gl.UNIFORM_BUFFER, len(call.Uniforms), raw.ForC(call.Uniforms), gl.STREAM_DRAW)
	}
}

// show copies the picture into a framebuffer of the window's size, whose first row is its bottom.
func (b *Backend) show(framebuffer uint32) {
	window := b.Pixels()
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	if b.place != (image.Rectangle{Max: window}) {
		gl.ClearColor(0, 0, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	b.textures[gpu.WindowTexture].blit(b.place.Min.X, window.Y-b.place.Min.Y, b.place.Max.X, window.Y-b.place.Max.Y, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
}

// restore leaves the state as Draw and Upload expect it.
func (b *Backend) restore() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.ActiveTexture(gl.TEXTURE0)
	gl.UseProgram(b.program.name)
	enableShading(false)
	blendOpaque()
}

// The attributes of a gpu.Shading follow those of a quad.
var shadingOffsets = [...]uintptr{offsetOf[gpu.Shading]("Values"), offsetOf[gpu.Shading]("Color"), offsetOf[gpu.Shading]("Margin")}

func enableShading(on bool) {
	for i := range uint32(len(shadingOffsets)) {
		if on {
			gl.EnableVertexAttribArray(attributes + i)
			gl.VertexAttribDivisor(attributes+i, 1)
		} else {
			gl.DisableVertexAttribArray(attributes + i)
		}
	}
}

func startShadingAt(first int) {
	stride := raw.SizeOf[gpu.Shading]()
	base := uintptr(first) * stride
	gl.VertexAttribPointerWithOffset(attributes, 4, gl.FLOAT, false, int32(stride), base+shadingOffsets[0])
	gl.VertexAttribPointerWithOffset(attributes+1, 4, gl.UNSIGNED_BYTE, true, int32(stride), base+shadingOffsets[1])
	gl.VertexAttribPointerWithOffset(attributes+2, 1, gl.FLOAT, false, int32(stride), base+shadingOffsets[2])
}
