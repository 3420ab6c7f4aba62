//go:build cgo

package opengl

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/internal/raw"
)

// pages is the array texture that holds the atlas, a layer for each page.
type pages struct {
	texture uint32
	size    image.Point
	layers  int
	levels  int // of mipmaps

	maxSize, maxLayers int32
}

// create starts with a blank texture, in place of any other.
func (p *pages) create() {
	gl.DeleteTextures(1, &p.texture)
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &p.maxSize)
	gl.GetIntegerv(gl.MAX_ARRAY_TEXTURE_LAYERS, &p.maxLayers)
	p.texture = generate(gl.GenTextures)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.texture)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	if p.levels > 0 {
		gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
	}
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, int32(p.levels))
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	p.allocate(image.Pt(1, 1), 1) // some drivers complain of an empty texture even if it is not read
}

func (p *pages) allocate(size image.Point, layers int) {
	p.size, p.layers = size, layers
	for level := range p.levels + 1 {
		width, height := int32(max(size.X>>level, 1)), int32(max(size.Y>>level, 1))
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), gl.RGBA8, width, height, int32(layers), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
}

// Upload copies the changed parts of the atlas to the texture, or all of it if the atlas has grown.
func (b *Backend) Upload(images []*image.RGBA, changed []image.Rectangle) error {
	if len(images) == 0 {
		return nil
	}
	p, size := &b.pages, images[0].Rect.Size()
	if max(size.X, size.Y) > int(p.maxSize) || len(images) > int(p.maxLayers) {
		return fmt.Errorf("opengl: %d atlas pages of %d×%d exceed the driver's limit of %d pages of %d×%[5]d; use fewer or smaller images",
			len(images), size.X, size.Y, p.maxLayers, p.maxSize)
	}
	grown := size != p.size || len(images) != p.layers
	if grown {
		p.allocate(size, len(images))
		if err := check("making room for the atlas"); err != nil {
			p.create() // so that the next upload asks for the memory again
			return err
		}
	}
	for layer, page := range images {
		part := page.Rect
		if !grown {
			part = part.Intersect(changed[layer])
		}
		if !part.Empty() {
			uploadPart(layer, page, part)
			p.updateMipmaps(layer, part.Sub(page.Rect.Min))
		}
	}
	return check("uploading the atlas")
}

func uploadPart(layer int, page *image.RGBA, part image.Rectangle) {
	at := part.Min.Sub(page.Rect.Min)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(page.Stride/4))
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(at.X), int32(at.Y), int32(layer), int32(part.Dx()), int32(part.Dy()), 1,
		gl.RGBA, gl.UNSIGNED_BYTE, raw.ForC(page.Pix[page.PixOffset(part.Min.X, part.Min.Y):]))
}
