package viewer

import (
	"errors"
	"image"
	"io/fs"
	"slices"

	"example.com/throng/app"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// Picture draws all of a level, one pixel to a pixel, as Tiled saves one: on nothing, and with each layer
// in its own place. It needs no display. allow is asked before the memory is taken.
func Picture(files fs.FS, name string, config arche.Config, allow func(size image.Point) error) (*image.RGBA, error) {
	easel := new(easel)
	a, err := app.New(app.Config{World: config, Files: files, Window: easel})
	if err != nil {
		return nil, err
	}
	defer a.Close()
	shown, err := level.Load(a, name, level.Config{})
	if err != nil {
		return nil, err
	}
	if shown.PictureBounds.Empty() {
		return nil, errors.New("the level has no size, so there is nothing to draw")
	}
	if err := allow(shown.PictureBounds.Size()); err != nil {
		return nil, err
	}
	if err := a.World.AddSystems(outlineSystem(a.World, shown)); err != nil {
		return nil, err
	}
	stopParallax(a.World)
	easel.picture = image.NewRGBA(shown.PictureBounds)
	view := arche.Resource[gpu.View](a.World)
	for y := shown.PictureBounds.Min.Y; y < shown.PictureBounds.Max.Y; y += panelSide {
		for x := shown.PictureBounds.Min.X; x < shown.PictureBounds.Max.X; x += panelSide {
			easel.panel = image.Rect(x, y, x+panelSide, y+panelSide).Intersect(shown.PictureBounds)
			view.Center = geom.Vec2{X: float32(x + panelSide/2), Y: float32(y + panelSide/2)}
			a.World.Frame(0, 0)
		}
	}
	return easel.picture, nil
}

func stopParallax(w *arche.World) {
	maps, stamped := w.Query(), w.Query()
	looks, stamps := arche.Write[tilemap.Look](maps), arche.Write[tilemap.Stamp](stamped)
	for c := range maps.Chunks {
		for _, look := range looks.In(c) {
			for i := range look.Layers {
				look.Layers[i].Parallax = tilemap.Parallax{}
			}
		}
	}
	for c := range stamped.Chunks {
		for i := range stamps.In(c) {
			stamps.In(c)[i].Parallax = tilemap.Parallax{}
		}
	}
}

// panelSide is how much of the picture one frame draws, which bounds the memory for its quads.
const panelSide = 1024

// An easel is a window, and its backend, that draws into a picture in software.
type easel struct {
	quads   []gpu.Quad
	pages   []*image.RGBA
	picture *image.RGBA // in the world's coordinates
	panel   image.Rectangle
}

func (e *easel) Backend() gpu.Backend      { return e }
func (e *easel) Poll(*input.Latch) bool    { return true }
func (e *easel) Density() float32          { return 1 }
func (e *easel) Present()                  {}
func (e *easel) Size() (width, height int) { return panelSide, panelSide }

func (e *easel) Upload(pages []*image.RGBA, _ []image.Rectangle) error {
	e.pages = append(e.pages[:0], pages...)
	return nil
}

func (e *easel) Map(n int) ([]gpu.Quad, error) {
	e.quads = slices.Grow(e.quads[:0], n)[:n]
	return e.quads, nil
}

func (e *easel) Draw(gpu.Color, []gpu.Batch) error {
	for i := range e.quads {
		e.draw(&e.quads[i])
	}
	return nil
}
