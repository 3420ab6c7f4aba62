package gpu

import (
	"image"
	"math/bits"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// maxPlacedSingly is the most rows of a strip that are quicker to place one by one than all together.
const maxPlacedSingly = stripRows / 4

// placeCropped is place for sprites that have crops. Working out a crop's picture costs more than placing
// it, so where few show they are first culled by their whole rectangles.
func (s *strip) placeCropped(k *Stack, rows *spriteRows, first int, in *cullRect) (shown uint64) {
	sprites, crops := stripOf(rows.sprites, first), stripOf(rows.crops, first)
	likely := uint64(1)<<len(crops) - 1
	if !s.mostlyShown {
		s.boundCrops(k, sprites, crops)
		likely = s.placePictures(rows, first, len(crops), in)
	}
	few := bits.OnesCount64(likely) <= maxPlacedSingly
	for ; likely != 0; likely &= likely - 1 {
		i := bits.TrailingZeros64(likely) % stripRows
		s.pictures[i] = crops[i].of(k.assets.image(k.scope, sprites[i].Image))
		if few {
			shown |= s.placePlain(rows, first, i, i+1, in)
		}
	}
	if !few {
		shown = s.placePictures(rows, first, len(crops), in)
	}
	s.mostlyShown = bits.OnesCount64(shown) > maxPlacedSingly
	return shown
}

// boundCrops gives each row a picture that covers its crop, with a little to spare for rounding. It
// also loads the images, which would otherwise wait until they came into view.
func (s *strip) boundCrops(k *Stack, sprites []Sprite, crops []Crop) {
	known := k.assets.images.entries()
	var last arche.Name
	for i := range sprites {
		if name := sprites[i].Image; name != last {
			last = name
			if known.get(name) == nil {
				k.assets.image(k.scope, name)
			}
		}
	}
	for i := range s.pictures[:len(crops)] {
		p := &s.pictures[i]
		p.size = geom.Vec2{X: float32(crops[i].Width), Y: float32(crops[i].Height)}
		p.half, p.shift = geom.Vec2{X: 0.51, Y: 0.51}, geom.Vec2{}
	}
}

func (c *Crop) of(m *namedImage) picture {
	r := &m.region
	x, y, width, height := int(c.X)-r.Offset.X, int(c.Y)-r.Offset.Y, int(c.Width), int(c.Height)
	if x < 0 || y < 0 || width <= 0 || height <= 0 || x+width > r.Texels.Dx() || y+height > r.Texels.Dy() {
		return c.clipped(m)
	}
	return picture{
		size: geom.Vec2{X: float32(width), Y: float32(height)}, half: geom.Vec2{X: 0.5, Y: 0.5},
		fill: texelFill(r.Page, r.Texels.Min.X+x, r.Texels.Min.Y+y, width, height),
	}
}

// clipped is of for any crop, also one that reaches past the image's texels.
func (c *Crop) clipped(m *namedImage) picture {
	if m.region.Size == (image.Point{}) {
		return picture{}
	}
	corner, size := image.Pt(int(c.X), int(c.Y)), image.Pt(int(max(c.Width, 0)), int(max(c.Height, 0)))
	return pictureOf(m.region.Sub(image.Rectangle{corner, corner.Add(size)}))
}
