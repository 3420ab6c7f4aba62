package gallery

import (
	"errors"
	"image"
	"image/color"
	"io/fs"
	"math"
	"os"
	"slices"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/gpu/ui"
)

// The names of the effects' assets.
const (
	sepiaShader     = "art/sepia.glsl"
	rippleShader    = "art/ripple.glsl"
	rippleMaterial  = "ripple"
	paletteMaterial = "other clothes"
	paletteImage    = "hero's colours"
	ringsImage      = "rings"
	glitterPreset   = "glitter"
)

const ringsSide = 192

// artFiles returns the art in the source tree if the demo is run from the root of one, so that it can
// be edited while it is shown.
func artFiles() fs.FS {
	source := os.DirFS("cmd/demo/internal/gallery")
	if _, err := fs.Stat(source, rippleShader); err == nil {
		return source
	}
	return art
}

// reloadSystem is the engine's, run only while its box is checked.
func reloadSystem() arche.System {
	system := gpu.ReloadSystem()
	setUp := system.Setup
	system.Setup = func(s *arche.Scope) arche.Job {
		reload, g, checks := setUp(s), arche.ReadResource[gallery](s), arche.Lookup[ui.Checkbox](s.Query())
		return func(c *arche.Chunk) {
			if checked(checks, g.Reload) {
				reload(c)
			}
		}
	}
	return system
}

func addEffects(a *app.App) error {
	pipeline := arche.Resource[gpu.Pipeline](a.World)
	glitter := particle.Emitter{
		Lifetime: particle.Between(0.3, 0.7), Spread: 2 * math.Pi, Speed: particle.Between(20, 90), Size: particle.Between(1, 2.5),
		SpeedCurve: []float32{1, 0}, SizeCurve: []float32{1, 1, 0}, Colors: []gpu.Color{{}, gold()},
	}
	hero, err := a.Atlas.Region(heroSheet)
	return errors.Join(err,
		a.Atlas.AddImage(paletteImage, palette(a.Atlas, hero)), a.Atlas.AddImage(ringsImage, rings()),
		gpu.AddMaterial(pipeline, paletteMaterial, gpu.PaletteSwap, &gpu.Palette{Colors: paletteImage}),
		gpu.AddMaterial(pipeline, rippleMaterial, rippleShader, &struct{ Height, Waves float32 }{1.5, 2}),
		arche.Resource[particle.Presets](a.World).Set(a.World.Name(glitterPreset), glitter, lightLayer),
	)
}

// palette returns an image's colours, each over itself with red and blue swapped.
func palette(art *atlas.Atlas, of atlas.Region) image.Image {
	var colors []color.RGBA
	for y := of.Texels.Min.Y; y < of.Texels.Max.Y; y++ {
		for x := of.Texels.Min.X; x < of.Texels.Max.X; x++ {
			if c := art.Page(of.Page).RGBAAt(x, y); c.A == 255 && !slices.Contains(colors, c) {
				colors = append(colors, c)
			}
		}
	}
	rows := image.NewRGBA(image.Rect(0, 0, len(colors), 2))
	for x, c := range colors {
		rows.SetRGBA(x, 0, c)
		rows.SetRGBA(x, 1, color.RGBA{c.B, c.G, c.R, c.A})
	}
	return rows
}

// rings returns a zone plate, whose rings get finer outwards. Any others that are seen in it are aliases.
func rings() image.Image {
	const radius = ringsSide / 2
	plate := image.NewNRGBA(image.Rect(0, 0, ringsSide, ringsSide))
	for i := range ringsSide * ringsSide {
		x, y := i%ringsSide, i/ringsSide
		if r := math.Hypot(float64(x-radius), float64(y-radius)); r < radius {
			grey := uint8(128 + 127*math.Cos(r*r*math.Pi/ringsSide))
			plate.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 255})
		}
	}
	return plate
}
