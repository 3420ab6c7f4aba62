//go:build cgo

package ui_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// photograph returns what OpenGL draws of a world in a 240×80 window.
func photograph(t *testing.T, build func(w *arche.World)) (picture *image.RGBA) {
	display.Do(t, func() {
		window, err := desktop.Open(desktop.Config{Width: 240, Height: 80})
		check(t, err)
		defer window.Close()
		a, err := app.New(app.Config{Window: window})
		check(t, err)
		defer a.Close()
		build(a.World)
		a.Update(0)
		picture, err = window.Screenshot()
		check(t, err)
	})
	return picture
}

func TestOpenGLShowsTextPixelForPixelWhereverItIsPlaced(t *testing.T) {
	const words = "Grüße, Привет 42"
	art := atlas.New(nil)
	font, err := art.Font("")
	check(t, err)
	var text atlas.Text
	check(t, font.Layout(&text, []byte(words), atlas.Style{Size: 24}))
	want := image.NewRGBA(image.Rect(0, 0, 240, 80))
	for _, g := range text.Glyphs {
		place := image.Rectangle{Max: g.Region.Size}.Add(image.Pt(10+int(g.X), 21+int(g.Y)))
		draw.DrawMask(want, place, image.NewUniform(ui.DefaultTheme().Text), image.Point{}, art.Page(g.Region.Page), g.Region.Texels.Min, draw.Over)
	}

	for name, build := range map[string]func(w *arche.World){
		"between pixels": func(w *arche.World) {
			ui.Spawn(w, screen, at(10.3, 20.6, 0, 0), arche.With(ui.Label{Text: words, Size: 24}))
		},
		"in zoomed screen space": func(w *arche.World) {
			arche.Resource[gpu.View](w).ScreenZoom = 1.5
			ui.Spawn(w, screen, at(6.7, 14, 0, 0), arche.With(ui.Label{Text: words, Size: 16}))
		},
		"in a zoomed world": func(w *arche.World) {
			arche.Resource[gpu.View](w).Zoom = 2
			w.Spawn(arche.With(sim.At(-55.1, -9.4)), arche.With(ui.Label{Text: words, Size: 12}))
		},
	} {
		got := photograph(t, build)
		for i := 0; i < len(want.Pix); i += 4 {
			if difference := int(got.Pix[i]) - int(want.Pix[i]); difference < -3 || difference > 3 {
				t.Fatalf("%s, pixel (%d, %d) is %d, want %d", name, i/4%240, i/4/240, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func TestOpenGLShowsEachWidgetsValue(t *testing.T) {
	theme := ui.DefaultTheme()
	picture := photograph(t, func(w *arche.World) {
		ui.Spawn(w, screen, at(0, 0, 200, 10), arche.With(ui.Progress{Value: 0.25}))
		ui.Spawn(w, screen, at(0, 20, 200, 20), arche.With(ui.Slider{Value: 0.5}))
		ui.Spawn(w, screen, at(0, 50, 20, 20), arche.With(ui.Checkbox{Checked: true}))
		ui.Spawn(w, screen, at(30, 50, 20, 20), arche.With(ui.Checkbox{}))
	})
	for p, want := range map[geom.Vec2]gpu.Color{
		{X: 45, Y: 5}: theme.Accent, {X: 55, Y: 5}: theme.Control,
		{X: 85, Y: 30}: theme.Accent, {X: 100, Y: 24}: theme.Text, {X: 115, Y: 30}: theme.Control,
		{X: 5, Y: 54}: theme.Accent, {X: 35, Y: 54}: theme.Control,
	} {
		if c := picture.RGBAAt(int(p.X), int(p.Y)); gpu.RGB(c.R, c.G, c.B) != want {
			t.Errorf("at %v the colour is %v, want %v", p, c, want)
		}
	}
}

func TestOpenGLStretchesOnlyTheMiddleOfANineSlice(t *testing.T) {
	art := image.NewRGBA(image.Rect(0, 0, 5, 5))
	part := []uint8{0, 0, 1, 2, 2}
	for y, row := range part {
		for x, column := range part {
			art.SetRGBA(x, y, color.RGBA{R: 100 * column, G: 100 * row, B: 255, A: 255})
		}
	}
	picture := photograph(t, func(w *arche.World) {
		check(t, arche.Resource[gpu.Assets](w).Atlas.AddImage("frame", art))
		ui.Spawn(w, screen, at(0, 0, 240, 80), arche.With(ui.NineSlice{Image: w.Name("frame"), Left: 2, Top: 2, Right: 2, Bottom: 2, Scale: 3}))
	})
	partAt := func(at, length int) uint8 { return uint8(min(at/6, 1) + at/(length-6)) }
	for y := range 80 {
		for x := range 240 {
			if got, want := picture.RGBAAt(x, y), (color.RGBA{R: 100 * partAt(x, 240), G: 100 * partAt(y, 80), B: 255, A: 255}); got != want {
				t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got, want)
			}
		}
	}
}
