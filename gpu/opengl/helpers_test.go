//go:build cgo

package opengl_test

import (
	"image"
	"image/color"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/opengl"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

const side = 128 // of the window

var (
	display xvfb.Display
	window  *glfw.Window // shared, because a context is slow to make

	// The letters in which tests draw images and expect pixels.
	palette = map[rune]color.NRGBA{
		'.': {0, 0, 0, 255}, 'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255}, 'W': {255, 255, 255, 255},
		'Y': {255, 255, 0, 255}, 'g': {128, 128, 128, 255}, '_': {}, 'h': {255, 255, 255, 128},
	}
)

func TestMain(m *testing.M) { display.Main(m) }

func makeContext(t *testing.T) {
	if window == nil {
		must(t, glfw.Init())
		glfw.WindowHint(glfw.ContextVersionMajor, 4)
		glfw.WindowHint(glfw.ContextVersionMinor, 1)
		glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
		glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
		var err error
		window, err = glfw.CreateWindow(side, side, "opengl test", nil, nil)
		must(t, err)
	}
	window.MakeContextCurrent()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A scene is a world that draws through real OpenGL. Its origin starts at the top left pixel.
type scene struct {
	*arche.World
	t       *testing.T
	backend *opengl.Backend
	files   fstest.MapFS
	atlas   *atlas.Atlas
	view    *gpu.View
	canvas  *gpu.Canvas
	expect  string // part of the one warning that may come
}

func (s *scene) warn(err error) {
	if s.expect == "" || !strings.Contains(err.Error(), s.expect) {
		s.t.Error(err)
	}
	s.expect = ""
}

func (s *scene) wantWarned() {
	s.t.Helper()
	if s.expect != "" {
		s.t.Errorf("no warning said %q", s.expect)
	}
}

// inScene runs test on the main thread.
func inScene(t *testing.T, test func(s *scene)) {
	display.Do(t, func() {
		makeContext(t)
		backend, err := opengl.New()
		must(t, err)
		defer backend.Close()
		backend.Resize(side, side, side, side)
		files := fstest.MapFS{}
		s := &scene{t: t, backend: backend, files: files, atlas: atlas.New(files)}
		w := arche.NewWorld(arche.Config{Workers: 3, Warn: s.warn})
		defer w.Close()
		s.World, s.view, s.canvas = w, arche.Resource[gpu.View](w), arche.Resource[gpu.Canvas](w)
		must(t, w.AddSystems(gpu.Systems(gpu.Config{Backend: backend, Atlas: s.atlas})...))
		s.view.Center = xy(side/2, side/2)
		test(s)
	})
}

// drawing returns an image, given as rows of palette letters with spaces between them.
func drawing(art string) image.Image {
	rows := strings.Fields(art)
	m := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			m.SetNRGBA(x, y, palette[letter])
		}
	}
	return m
}

// image adds a drawing under its own text.
func (s *scene) image(art string) arche.Name {
	must(s.t, s.atlas.AddImage(art, drawing(art)))
	return s.Name(art)
}

func (s *scene) spawn(sprite gpu.Sprite, at sim.Transform, more ...arche.Value) arche.Entity {
	return s.Spawn(append(more, arche.With(sprite), arche.With(at))...)
}

func (s *scene) shoot() shot {
	s.Frame(0, 0)
	m, err := s.backend.Screenshot()
	must(s.t, err)
	return shot{m, s.t}
}

type shot struct {
	*image.RGBA
	t *testing.T
}

func (m shot) is(x, y int, r, g, b uint8) bool {
	c := m.RGBAAt(x, y)
	like := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	return like(c.R, r) && like(c.G, g) && like(c.B, b) && c.A == 255
}

func (m shot) wantColor(x, y int, r, g, b uint8) {
	m.t.Helper()
	if !m.is(x, y, r, g, b) {
		m.t.Errorf("pixel (%d, %d) is %v, want %v", x, y, m.RGBAAt(x, y), color.RGBA{r, g, b, 255})
	}
}

// wantArt compares the pixels from (left, top) on with rows of palette letters.
func (m shot) wantArt(left, top int, art string) {
	m.t.Helper()
	for y, row := range strings.Fields(art) {
		for x, letter := range row {
			c := palette[letter]
			m.wantColor(left+x, top+y, c.R, c.G, c.B)
		}
	}
}

// area returns how many pixels are lit in red, counting each by its brightness.
func (m shot) area() (sum float64) {
	for i := 0; i < len(m.Pix); i += 4 {
		sum += float64(m.Pix[i]) / 255
	}
	return sum
}

func xy(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }
