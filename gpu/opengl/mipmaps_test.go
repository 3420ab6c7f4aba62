//go:build cgo

package opengl_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
)

// tiled returns a drawing that repeats a smaller one.
func tiled(art string, across, down int) image.Image {
	var rows string
	for row := range strings.FieldsSeq(art) {
		rows += strings.Repeat(row, across) + " "
	}
	return drawing(strings.Repeat(rows, down))
}

// redRange returns the least and the most red in a square.
func (m shot) redRange(from, to int) (least, most uint8) {
	least = 255
	for y := from; y < to; y++ {
		for x := from; x < to; x++ {
			least, most = min(least, m.RGBAAt(x, y).R), max(most, m.RGBAAt(x, y).R)
		}
	}
	return least, most
}

func TestMipmapsKeepAFineImageFromShimmering(t *testing.T) {
	inScene(t, func(s *scene) {
		must(t, s.atlas.AddImage("chess", tiled("W. .W", 128, 128)))
		e := s.spawn(gpu.Sprite{Image: s.Name("chess")}, sim.At(0, 0))
		contrast := func() (worst uint8) {
			for i, scale := range []float32{0.5, 0.37, 0.11, 0.03} {
				*arche.Edit[sim.Transform](s.World, e) = sim.At(64+0.3*float32(i), 64).Scaled(scale, scale)
				least, most := s.shoot().redRange(61, 67)
				worst = max(worst, max(most, 128)-128, 128-min(least, 128))
			}
			return worst
		}
		if got := contrast(); got < 120 {
			t.Errorf("without mipmaps a pixel is only %d from grey", got)
		}
		s.atlas.SetMipmaps(true)
		if got := contrast(); got > 3 {
			t.Errorf("a pixel is %d from grey", got)
		}
		memtest.Steady(t, 3, func() { s.Frame(0, 0) })
		s.Add(e, s.effect(gpu.Flash, gpu.Effect{Margin: 1}))
		if got := contrast(); got > 3 {
			t.Errorf("with a material a pixel is %d from grey", got)
		}
		s.atlas.SetMipmaps(false)
		if got := contrast(); got < 120 {
			t.Errorf("with mipmaps off again a pixel is only %d from grey", got)
		}
	})
}

func TestMipmapsNeverBleedAndFollowTheAtlas(t *testing.T) {
	inScene(t, func(s *scene) {
		random := arche.NewRand(2)
		for i := range 64 {
			s.atlas.SetMipmaps(i >= 32) // the images before that are not placed to suit
			must(t, s.atlas.AddImage(fmt.Sprint("red", i), tiled("R", 1+random.IntN(70), 1+random.IntN(70))))
			must(t, s.atlas.AddImage(fmt.Sprint(i), tiled("G", 1+random.IntN(70), 1+random.IntN(70))))
			s.spawn(gpu.Sprite{Image: s.Name(fmt.Sprint(i)), Size: xy(8, 8)}, sim.At(float32(i%8*8+36), float32(i/8*8+36)))
			if i%20 == 15 {
				s.Frame(0, 0) // so that later ones are uploaded as parts
			}
		}
		must(t, s.atlas.AddImage("framed", drawing(strings.Repeat("RRR"+strings.Repeat("G", 37)+"RRR ", 40))))
		s.spawn(gpu.Sprite{Image: s.Name("framed"), Size: xy(9, 9)}, sim.At(64, 64), arche.With(gpu.Crop{X: 3, Width: 37, Height: 40}))
		for _, zoom := range []float32{2, 0.7, 0.25, 0.125, 1.0 / 32} {
			s.view.Zoom = zoom
			m := s.shoot()
			if _, most := m.redRange(0, side); most > 0 {
				t.Errorf("at zoom %v a neighbour shows, by %d", zoom, most)
			}
			reach := int(32 * zoom)
			m.wantArt(64-reach, 64-reach, strings.Repeat(strings.Repeat("G", 2*reach)+" ", 2*reach))
		}
	})
}

func TestMipmapsLeaveAloneWhatIsNotReduced(t *testing.T) {
	inScene(t, func(s *scene) {
		paint := s.clutter(3)
		s.spawn(gpu.Sprite{Image: s.image("RGB BWY")}, sim.At(9.3, 7))
		paint()
		before := s.shoot()
		s.atlas.SetMipmaps(true)
		paint()
		wantAlike(t, s.shoot(), before, 0)
	})
}
