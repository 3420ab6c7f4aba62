package stress

import (
	"errors"
	"image"
	"math"
	"strconv"

	"example.com/throng/app"
	"example.com/throng/audio"
	"example.com/throng/gpu"
)

const (
	orbImage   = "stress-orb"
	mistImage  = "stress-mist"
	chimeSound = "stress-chime"

	// An image is this many times as wide as its body, to hold the glow.
	orbExtent, sunExtent, mistExtent = 1.7, 6, 24
)

func addArt(a *app.App) error {
	errs := []error{
		a.Atlas.AddImage(orbImage, glowingDisc(64, orbExtent, 0.45, 0.3, gpu.Color{})),
		a.Atlas.AddImage(mistImage, glowingDisc(256, mistExtent, 0.45, 0.3, gpu.Color{})),
		a.Sounds.Add(chimeSound, chime()),
	}
	for i, glow := range sunColors {
		errs = append(errs, a.Atlas.AddImage(sunImage(i), glowingDisc(192, sunExtent, 0.3, 0.95, glow)))
	}
	return errors.Join(errs...)
}

func sunImage(i int) string { return "stress-sun-" + strconv.Itoa(i) }

// glowingDisc draws a white disc with a soft edge, in a coloured glow that fades to nothing at the border.
func glowingDisc(side int, extent, softness, glow float64, hue gpu.Color) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	half := float64(side) / 2
	for y := range side {
		for x := range side {
			out := math.Hypot(float64(x)+0.5-half, float64(y)+0.5-half) / half // 1 at the border
			disc := min(max((1-out*extent)/(2*softness)+0.5, 0), 1)
			halo := glow * math.Pow(min(max(1-out, 0)/(1-1/extent), 1), min(extent/1.5, 3.5))
			img.SetNRGBA(x, y, hue.Lerp(gpu.Color{}, float32(disc*0.85)).Fade(float32(disc+(1-disc)*halo)).NRGBA())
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
