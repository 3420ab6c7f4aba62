//go:build cgo

package opengl

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/internal/raw"
)

// Screenshot returns the last frame, ready for png.Encode. It draws the frame again off screen, so
// it also works after the buffers were swapped and while the window is hidden.
func (b *Backend) Screenshot() (*image.RGBA, error) {
	width, height := b.pixelWidth, b.pixelHeight
	if width <= 0 || height <= 0 {
		return nil, fmt.Errorf("opengl: cannot take a screenshot of a %d×%d view; restore the window first", width, height)
	}
	storage, target := generate(gl.GenRenderbuffers), generate(gl.GenFramebuffers)
	defer gl.DeleteRenderbuffers(1, &storage)
	defer gl.DeleteFramebuffers(1, &target) // which also makes the window the target again
	gl.BindRenderbuffer(gl.RENDERBUFFER, storage)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, height)
	gl.BindFramebuffer(gl.FRAMEBUFFER, target)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, storage)
	if err := check("making room for a screenshot"); err != nil {
		return nil, err
	}

	if b.place.Empty() {
		b.drawBatches()
	} else {
		b.show(target)
	}
	shot := image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	gl.ReadPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, raw.ForC(shot.Pix))
	if err := check("taking a screenshot"); err != nil {
		return nil, err
	}
	flipRows(shot)
	return shot, nil
}

// flipRows turns m upside down, as OpenGL's rows run from the bottom.
func flipRows(m *image.RGBA) {
	spare := make([]byte, m.Stride)
	for top, bottom := 0, len(m.Pix)-m.Stride; top < bottom; top, bottom = top+m.Stride, bottom-m.Stride {
		copy(spare, m.Pix[top:])
		copy(m.Pix[top:top+m.Stride], m.Pix[bottom:])
		copy(m.Pix[bottom:], spare)
	}
}
