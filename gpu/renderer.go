package gpu

import (
	"image"
	"image/color"

	"example.com/throng/internal/buffer"
)

// A Renderer is a [Backend] that can also draw passes, targets, materials and clips. A frame that uses
// any of them calls Map and MapShading, and then Render in place of Draw.
type Renderer interface {
	Backend
	// Pixels returns the size of the window in pixels.
	Pixels() image.Point
	// SetMipmaps says whether to average images that are drawn below their size, in Draw and Render
	// alike. All of the atlas is uploaded after it.
	SetMipmaps(on bool) error
	// SetTarget makes a texture that can be drawn into, or resizes it and stretches what it holds.
	SetTarget(id TextureID, size image.Point) error
	// SetImage makes a texture that holds a copy of an image, and repeats beyond its edges.
	SetImage(id TextureID, content *image.RGBA) error
	// FreeTexture frees a texture of either kind.
	FreeTexture(id TextureID)
	// SetShader compiles a shader. If that fails, any earlier one with the same ID stays, and the error
	// starts with the shader's File and the line.
	SetShader(id ShaderID, shader Shader) error
	// MapShading returns room for the shading of each of the n mapped quads, under the rules of Map.
	MapShading(n int) ([]Shading, error)
	// Render draws the passes in order. Then it copies [WindowTexture] to a part of the window, unfiltered
	// and with black round it.
	Render(passes []RenderPass, place image.Rectangle) error
}

// A TextureID names a texture of a [Renderer]. Textures hold premultiplied colours, top row first.
type TextureID int

const (
	// WindowTexture is the target that passes draw into in place of the window.
	WindowTexture TextureID = 0
	// NoTexture reads as transparent.
	NoTexture TextureID = -1
)

// A ShaderID names a shader of a [Renderer]. Zero is the built-in one, which shades nothing.
type ShaderID int

// A Shader is a material's code as a [Renderer] is given it. shaders.Material makes a program of it.
type Shader struct {
	File     string   // for messages
	Code     string   // declarations, and then the file's text, with its own line numbers
	Textures []string // the samplers that it declares
}

// A RenderPass is a [Pass] as a [Renderer] is given it: a list of draw calls into one part of one target.
type RenderPass struct {
	Target TextureID
	// Clear fills all of the target with Background first.
	Clear      bool
	Background color.RGBA
	Area       image.Rectangle // the pixels that clip space covers
	Time       float32         // in seconds, for shaders
	Calls      []DrawCall
}

// A DrawCall is a [Batch] for a [Renderer], with the clip, the shader and the textures that its quads share.
type DrawCall struct {
	Batch
	Clipped bool
	Clip    Rect // in the quads' space
	// Image takes the place of the atlas for quads whose Fill has a page of 128 or more. That is how a
	// target is drawn as a sprite.
	Image TextureID

	Shader   ShaderID
	Uniforms []byte      // the shader's block, in the layout std140
	Textures []TextureID // for its samplers
}

// A Shading holds the values of one quad's [Effect], as a [Renderer] is given them. Only draw calls that
// have a Shader read it.
type Shading struct {
	Values [4]float32
	Color  Color
	Margin float32 // as in Effect; negative for a quad that the material leaves alone
}

// Pixels returns Width and Height.
func (h *Headless) Pixels() image.Point { return image.Pt(h.Width, h.Height) }

// SetMipmaps does nothing.
func (h *Headless) SetMipmaps(bool) error { return nil }

// SetTarget does nothing.
func (h *Headless) SetTarget(TextureID, image.Point) error { return nil }

// SetImage does nothing.
func (h *Headless) SetImage(TextureID, *image.RGBA) error { return nil }

// FreeTexture does nothing.
func (h *Headless) FreeTexture(TextureID) {}

// SetShader accepts any shader, since there is no compiler to ask.
func (h *Headless) SetShader(ShaderID, Shader) error { return nil }

// MapShading returns Shading, resized to n.
func (h *Headless) MapShading(n int) ([]Shading, error) {
	if h.shadingSlack.Excessive(n, cap(h.Shading)) {
		h.Shading = nil
	}
	h.Shading = buffer.Resized(h.Shading, n)
	return h.Shading, nil
}

// Render keeps the passes, and the batches of them all.
func (h *Headless) Render(passes []RenderPass, _ image.Rectangle) error {
	h.Passes, h.Batches = passes, h.Batches[:0]
	for i := range passes {
		for j := range passes[i].Calls {
			h.Batches = append(h.Batches, passes[i].Calls[j].Batch)
		}
	}
	return nil
}
