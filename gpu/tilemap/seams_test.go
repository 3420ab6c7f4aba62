//go:build cgo

package tilemap_test

import (
	"image"
	"image/color"
	"testing"

	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim"
	"example.com/throng/sim/tile"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

// The layer is half transparent, so a gap, an overlap and a texel of the next tile would each show.
func TestOpenGLShowsNoSeamAtAnyZoom(t *testing.T) {
	display.Do(t, func() {
		window, err := desktop.Open(desktop.Config{Width: 256, Height: 192, NoVsync: true})
		must(t, err)
		defer window.Close()
		s, r := sceneOn(t, window.Backend()), arche.NewRand(1)
		defer s.Close()
		must(t, s.atlas.AddImage("sheet", painted(64, 64, func(x, y int) color.RGBA {
			if x/16 == 1 && y/16 == 1 {
				return color.RGBA{0, 255, 0, 255}
			}
			return color.RGBA{255, 0, 0, 255}
		})))
		m := s.filled(xy(16, 16), 1, image.Rect(-100, -100, 100, 100), func() tile.Cell { return 6 | tile.Cell(r.IntN(8)*r.IntN(2))<<29 })
		look := tilemap.Look{Layers: []tilemap.Layer{{Tint: gpu.Color{}.Fade(0.5)}}}
		e := s.Spawn(arche.With(m), arche.With(s.sixteen()), arche.With(look))
		for i := range 120 {
			s.atlas.SetMipmaps(i >= 60)
			at, scale := xy(r.Range(-1, 1), r.Range(-1, 1)).Scale([...]float32{10, 100_000}[i%2]), [...]float32{1, r.Range(0.3, 3)}[i/2%2]
			s.Add(e, arche.With(sim.At(at.X, at.Y).Scaled(scale, scale)))
			s.view.Center, s.view.Zoom = at.Add(xy(r.Range(-50, 50), r.Range(-50, 50))), r.Range(0.2, [...]float32{0.6, 2, 9}[i%3])/scale
			s.Frame(0, 0)
			shot, err := window.Screenshot()
			must(t, err)
			for p := 0; p < len(shot.Pix); p += 4 {
				if red, green := shot.Pix[p], shot.Pix[p+1]; red != 0 || green < 126 || green > 129 {
					t.Fatalf("at %v, scale %v and zoom %v, pixel %d is %v", at, scale, s.view.Zoom, p/4, shot.Pix[p:p+4])
				}
			}
		}
	})
}
