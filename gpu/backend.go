package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/throng/internal/buffer"
)

// A Backend puts quads on a screen. Package opengl has the real one, and [Headless] stands in where
// there is no screen. Each frame calls Upload if the atlas changed, Map and then Draw, all on the
// goroutine that runs the frame. One that is also a [Renderer] can draw passes and materials.
type Backend interface {
	// Size returns the size of the view in screen units, which are pixels except on HiDPI screens.
	Size() (width, height int)
	// Density returns the number of pixels to a screen unit.
	Density() float32
	// Upload brings the backend's copy of the atlas up to date. The pages are equally large, and
	// changed[i] covers what is new in pages[i].
	Upload(pages []*image.RGBA, changed []image.Rectangle) error
	// Map returns room for n quads, which any goroutine may write until Draw. It may be video
	// memory, which is very slow to read.
	Map(n int) ([]Quad, error)
	// Draw clears the view and draws the mapped quads in order, a batch after the other.
	Draw(background Color, batches []Batch) error
}

// A Batch is a run of mapped quads that one draw call covers.
type Batch struct {
	First, Count int
	Projection   mgl32.Mat4 // from the quads' space to clip space
}

// Headless is a [Renderer] that keeps the last frame in memory, for servers, tests and benchmarks.
type Headless struct {
	Width, Height int
	Quads         []Quad // in draw order
	Batches       []Batch

	// These are of the last frame that needed a [Renderer].
	Passes  []RenderPass
	Shading []Shading // for each quad, if any had a material

	slack, shadingSlack buffer.Slack
}

// Size returns Width and Height.
func (h *Headless) Size() (width, height int) { return h.Width, h.Height }

// Density returns 1.
func (h *Headless) Density() float32 { return 1 }

// Upload does nothing.
func (h *Headless) Upload([]*image.RGBA, []image.Rectangle) error { return nil }

// Map returns Quads, resized to n.
func (h *Headless) Map(n int) ([]Quad, error) {
	if h.slack.Excessive(n, cap(h.Quads)) {
		h.Quads = nil
	}
	h.Quads = buffer.Resized(h.Quads, n)
	return h.Quads, nil
}

// Draw keeps the batches.
func (h *Headless) Draw(_ Color, batches []Batch) error {
	h.Batches = append(h.Batches[:0], batches...)
	return nil
}
