//go:build cgo

package opengl

import (
	"errors"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/shaders"
)

// SetMipmaps says whether to average images that are drawn below their size. It forgets the atlas, and
// links every program anew, so that a game without mipmaps runs none of their code.
func (b *Backend) SetMipmaps(on bool) error {
	next := program{mipmaps: on}
	if err := next.build(); err != nil {
		return err
	}
	gl.DeleteProgram(b.program.name)
	b.program, b.pages.levels = next, 0
	if on {
		b.pages.levels = shaders.MipLevels
	}
	b.pages.create()
	var err error
	for id, m := range b.materials {
		err = errors.Join(err, b.SetShader(id, m.shader))
	}
	return err
}

// updateMipmaps brings the mipmaps of a part of one page up to date. GenerateMipmap would redo every page.
func (p *pages) updateMipmaps(layer int, part image.Rectangle) {
	if p.levels == 0 {
		return
	}
	from, to := generate(gl.GenFramebuffers), generate(gl.GenFramebuffers)
	defer gl.DeleteFramebuffers(1, &from)
	defer gl.DeleteFramebuffers(1, &to) // which also makes the window the target again
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	x0, y0, x1, y1 := int32(part.Min.X), int32(part.Min.Y), int32(part.Max.X), int32(part.Max.Y)
	for level := int32(1); level <= int32(p.levels) && max(p.size.X, p.size.Y)>>level > 0; level++ {
		x0, y0, x1, y1 = x0/2, y0/2, (x1+1)/2, (y1+1)/2
		gl.FramebufferTextureLayer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, p.texture, level-1, int32(layer))
		gl.FramebufferTextureLayer(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, p.texture, level, int32(layer))
		// At exactly half the size, linear filtering takes the mean of four texels.
		gl.BlitFramebuffer(2*x0, 2*y0, 2*x1, 2*y1, x0, y0, x1, y1, gl.COLOR_BUFFER_BIT, gl.LINEAR)
	}
}
