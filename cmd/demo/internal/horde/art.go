package horde

import (
	"errors"
	"image"
	"math"

	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
)

const seekerImage, heroImage, glowImage = "horde-seeker", "horde-hero", "horde-glow"

func addArt(a *atlas.Atlas) error {
	return errors.Join(
		a.AddImage(seekerImage, picture(48, creature(gpu.RGB(255, 255, 255), gpu.RGB(135, 135, 160)))),
		a.AddImage(heroImage, picture(128, creature(gpu.RGB(255, 245, 170), gpu.RGB(255, 165, 30)))),
		a.AddImage(glowImage, picture(128, func(x, y float64) gpu.Color {
			return gpu.Color{}.Fade(float32(math.Pow(max(1-math.Hypot(x, y), 0), 2.5)))
		})),
	)
}

// picture makes an image from its colour at each x and y from −1 to 1.
func picture(side int, color func(x, y float64) gpu.Color) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	at := func(i int) float64 { return float64(2*i+1)/float64(side) - 1 }
	for y := range side {
		for x := range side {
			img.SetNRGBA(x, y, color(at(x), at(y)).NRGBA())
		}
	}
	return img
}

// creature is a ball with two eyes, which looks to the right.
func creature(top, rim gpu.Color) func(x, y float64) gpu.Color {
	const softness = 0.08
	disc := func(x, y, radius float64) float32 { return float32(min(max((radius-math.Hypot(x, y))/softness, 0), 1)) }
	return func(x, y float64) gpu.Color {
		skin := top.Lerp(rim, float32(min(math.Pow(math.Hypot(x, y), 3), 1)))
		eyes := disc((x-0.45)*0.8, math.Abs(y)-0.3, 0.21)
		return skin.Lerp(gpu.RGB(20, 18, 40), eyes).Fade(disc(x, y, 1))
	}
}
