// Package art makes the dungeon's pictures: figures from the text in sprites.txt, and stonework and
// effects from formulas.
package art

import (
	_ "embed"
	"errors"
	"image"
	"image/color"

	"golang.org/x/image/font/gofont/gomonobold"

	"example.com/throng/gpu/atlas"
)

//go:embed sprites.txt
var sprites string

// Add puts every picture, and the font "lettering", into an atlas.
func Add(to *atlas.Atlas) error {
	drawn, err := parse(sprites)
	errs := []error{err, to.AddFont("lettering", gomonobold.TTF)}
	for _, s := range drawn {
		errs = append(errs, s.formula().addTo(to))
	}
	for _, f := range append(stonework(), effects()...) {
		errs = append(errs, f.addTo(to))
	}
	return errors.Join(errs...)
}

// A formula is a sprite sheet given as the colour of each pixel of each frame.
type formula struct {
	name   string
	grid   atlas.Grid
	frames int
	pixel  func(frame, x, y int) color.NRGBA
}

func (f formula) addTo(to *atlas.Atlas) error {
	strip := image.NewNRGBA(image.Rect(0, 0, f.grid.Width*f.frames, f.grid.Height))
	for y := range f.grid.Height {
		for x := range strip.Rect.Dx() {
			strip.SetNRGBA(x, y, f.pixel(x/f.grid.Width, x%f.grid.Width, y))
		}
	}
	return to.AddSheet(f.name, strip, f.grid)
}

// Noise returns a number from 0 to 255 that looks random, and is always the same for one place.
func Noise(x, y, salt int) int {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b ^ uint32(salt)*0xc2b2ae35
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return int(h >> 24)
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func lighten(c color.NRGBA, by int) color.NRGBA {
	add := func(v uint8) uint8 { return uint8(min(max(int(v)+by, 0), 255)) }
	return color.NRGBA{add(c.R), add(c.G), add(c.B), c.A}
}

func white(opacity float64) color.NRGBA {
	return color.NRGBA{255, 255, 255, uint8(255 * min(max(opacity, 0), 1))}
}
