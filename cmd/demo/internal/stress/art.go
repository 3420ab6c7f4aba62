package stress

import (
	"errors"
	"image"
	"image/color"
	"math"

	"example.com/throng/app"
	"example.com/throng/audio"
)

const (
	orbImage, sunImage = "stress-orb", "stress-sun"
	chimeSound         = "stress-chime"

	// An image is this many times as wide as its body, to hold the glow.
	orbExtent, sunExtent = 1.7, 6
)

func addArt(a *app.App) error {
	return errors.Join(
		a.Atlas.AddImage(orbImage, glowingDisc(64, orbExtent, 0.3, 0.25)),
		a.Atlas.AddImage(sunImage, glowingDisc(256, sunExtent, 0.06, 0.6)),
		a.Sounds.Add(chimeSound, chime()),
	)
}

// glowingDisc draws a white disc with a soft edge, in a glow that fades to nothing at the border.
func glowingDisc(side int, extent, softness, glow float64) image.Image {
	img := image.NewAlpha(image.Rect(0, 0, side, side))
	half := float64(side) / 2
	for y := range side {
		for x := range side {
			out := math.Hypot(float64(x)+0.5-half, float64(y)+0.5-half) / half // 1 at the border
			disc := min(max((1-out*extent)/(2*softness)+0.5, 0), 1)
			halo := glow * math.Pow(min(max(1-out, 0)/(1-1/extent), 1), extent/1.5)
			img.SetAlpha(x, y, color.Alpha{A: uint8(255 * (disc + (1-disc)*halo))})
		}
	}
	return img
}

// chime is a struck glass: three partials, of which the higher die sooner.
func chime() audio.Clip {
	const rate, pitch = 48_000, 523.25
	samples := make([]float32, rate*7/10)
	for i := range samples {
		t, sum := float64(i)/rate, 0.0
		for n, partial := range [...]float64{1, 2.76, 5.4} {
			sum += math.Sin(2*math.Pi*pitch*partial*t) * math.Exp(-t*9*partial) / float64(2+3*n)
		}
		samples[i] = float32(sum * min(t/0.002, 1))
	}
	return audio.Clip{Rate: rate, Samples: samples}
}
