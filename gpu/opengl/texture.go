//go:build cgo

package opengl

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/gpu"
	"example.com/throng/internal/raw"
)

// The texture units. The atlas has the first, which is also the active one between calls.
const (
	shownUnit    = 1
	materialUnit = 2 // and those after it
)

// A texture is a target, or an image for a material.
type texture struct {
	name        uint32
	framebuffer uint32 // of a target
	size        image.Point
}

// newTexture copies pixels, unless they are nil.
func (b *Backend) newTexture(size image.Point, pixels *image.RGBA, wrap int32) (texture, error) {
	if min(size.X, size.Y) <= 0 || max(size.X, size.Y) > int(b.pages.maxSize) {
		return texture{}, fmt.Errorf("opengl: a texture can't measure %d×%d; this driver takes 1 to %d pixels a side", size.X, size.Y, b.pages.maxSize)
	}
	t := texture{name: generate(gl.GenTextures), size: size}
	gl.ActiveTexture(gl.TEXTURE0 + shownUnit)
	defer gl.ActiveTexture(gl.TEXTURE0)
	gl.BindTexture(gl.TEXTURE_2D, t.name)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap)
	if pixels == nil {
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	} else {
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(pixels.Stride/4))
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, raw.ForC(pixels.Pix))
	}
	if err := check(fmt.Sprintf("making a texture of %d×%d", size.X, size.Y)); err != nil {
		t.free()
		return texture{}, err
	}
	return t, nil
}

func (t texture) free() {
	gl.DeleteFramebuffers(1, &t.framebuffer)
	gl.DeleteTextures(1, &t.name)
}

// SetTarget makes a texture that can be drawn into, or resizes it and stretches what it holds.
func (b *Backend) SetTarget(id gpu.TextureID, size image.Point) error {
	t, err := b.newTexture(size, nil, gl.CLAMP_TO_EDGE)
	if err != nil {
		return err
	}
	t.framebuffer = generate(gl.GenFramebuffers)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	defer gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.name, 0)
	if old := b.textures[id]; old.framebuffer != 0 {
		old.blit(0, 0, size.X, size.Y, gl.LINEAR)
	}
	b.setTexture(id, t)
	return nil
}

// blit stretches a target between two corners of the framebuffer that is being drawn into.
func (t texture) blit(x0, y0, x1, y1 int, filter uint32) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.BlitFramebuffer(0, 0, int32(t.size.X), int32(t.size.Y), int32(x0), int32(y0), int32(x1), int32(y1), gl.COLOR_BUFFER_BIT, filter)
}

// SetImage makes a texture that holds a copy of an image.
func (b *Backend) SetImage(id gpu.TextureID, content *image.RGBA) error {
	t, err := b.newTexture(content.Rect.Size(), content, gl.REPEAT)
	if err == nil {
		b.setTexture(id, t)
	}
	return err
}

func (b *Backend) setTexture(id gpu.TextureID, t texture) {
	b.FreeTexture(id)
	b.textures[id] = t
}

// FreeTexture frees a target or an image.
func (b *Backend) FreeTexture(id gpu.TextureID) {
	if t, found := b.textures[id]; found {
		t.free()
		delete(b.textures, id)
	}
}

// sample binds a texture to a unit. Reading the one that is being drawn into would be undefined.
func (b *Backend) sample(unit int, id, target gpu.TextureID) {
	t, found := b.textures[id]
	if !found || id == target {
		t = b.textures[gpu.NoTexture]
	}
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(gl.TEXTURE_2D, t.name)
}
