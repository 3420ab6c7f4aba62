package tilemap_test

import (
	"image"
	"image/color"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func xy(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A scene is a world with a white image of 64 by 64 pixels, called "sheet".
type scene struct {
	*arche.World
	t        testing.TB
	screen   *gpu.Headless
	atlas    *atlas.Atlas
	view     *gpu.View
	warnings []error
}

func newScene(t testing.TB) *scene {
	screen := &gpu.Headless{Width: 160, Height: 120}
	s := sceneOn(t, screen)
	s.screen = screen
	t.Cleanup(s.Close)
	return s
}

func sceneOn(t testing.TB, backend gpu.Backend) *scene {
	s := &scene{t: t, atlas: atlas.New(nil)}
	s.World = arche.NewWorld(arche.Config{Workers: 2, Warn: func(err error) { s.warnings = append(s.warnings, err) }})
	must(t, s.AddSystems(append(gpu.Systems(gpu.Config{Backend: backend, Atlas: s.atlas}), tilemap.System())...))
	must(t, s.atlas.AddImage("sheet", painted(64, 64, func(int, int) color.RGBA { return color.RGBA{255, 255, 255, 255} })))
	s.view = arche.Resource[gpu.View](s.World)
	return s
}

func painted(width, height int, at func(x, y int) color.RGBA) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		m.SetRGBA(i%width, i/width, at(i%width, i/width))
	}
	return m
}

// sixteen cuts the sheet into the ids from 1 to 16.
func (s *scene) sixteen() tilemap.Tileset {
	return tilemap.Tileset{Sheets: []tilemap.Sheet{{First: 1, Count: 16, Image: s.Name("sheet"), Tile: gpu.Crop{Width: 16, Height: 16}}}}
}

// fillOf returns the fill of a rectangle of the sheet.
func (s *scene) fillOf(x, y, width, height int, blend gpu.Blend) gpu.Fill {
	region, err := s.atlas.Region("sheet")
	must(s.t, err)
	return gpu.ImageQuad(region.Sub(image.Rect(x, y, x+width, y+height)), gpu.Rect{Width: 1, Height: 1}, gpu.Style{Blend: blend}).Fill
}

func (s *scene) fill(id int) gpu.Fill { return s.fillOf((id-1)%4*16, (id-1)/4*16, 16, 16, gpu.Alpha) }

func (s *scene) filled(size geom.Vec2, layers int, area image.Rectangle, cell func() tile.Cell) tile.Map {
	m, err := tile.New(tile.Spec{CellSize: size, Layers: make([]tile.Layer, layers)})
	must(s.t, err)
	cells := make([]tile.Cell, area.Dx()*area.Dy())
	for layer := range layers {
		for i := range cells {
			cells[i] = cell()
		}
		m.Write(layer, area, cells)
	}
	return m
}

// spawn makes a map at the origin, whose cells in an area all show tile 1 of sixteen.
func (s *scene) spawn(area image.Rectangle, layers ...tilemap.Layer) arche.Entity {
	m := s.filled(xy(16, 16), max(len(layers), 1), area, func() tile.Cell { return 1 })
	return s.Spawn(arche.With(sim.At(0, 0)), arche.With(m), arche.With(s.sixteen()), arche.With(tilemap.Look{Layers: layers}))
}

func (s *scene) draw() []gpu.Quad {
	s.Frame(1.0/60, 0)
	return s.screen.Quads
}

// corner works as the vertex shader does.
func corner(q gpu.Quad, x, y float32) geom.Vec2 {
	return q.Center.Add(q.Right.Scale(x)).Add(xy(-q.Right.Y, q.Right.X).Scale(q.Aspect).Scale(y))
}
