package tilemap

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"sort"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/message"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A palette is a tileset whose images have been found in the atlas.
type palette struct {
	of         Tileset
	pictures   []picture // by id; an animated one is its current frame
	animations []animation
	// The tiles lie within these corners, measured from the bottom left corner of their cell, however
	// they are flipped.
	low, high geom.Vec2
	frame     int // in which it was last used
}

// A picture is one tile, ready to be moved into place.
type picture struct {
	quad   gpu.Quad  // as it lies when its cell's bottom left corner is at the origin; zero shows nothing
	half   geom.Vec2 // of the quad's size, which its aspect would round
	size   geom.Vec2 // with any margins that were trimmed off its image
	offset geom.Vec2
	// slowBits has the flips that the fast path in plane.fill cannot do for this tile. A cell that has
	// any of them goes through plane.quad.
	slowBits tile.Cell
}

// anyCell has a bit of every cell that holds a tile.
const anyCell = ^tile.Cell(0)

func slowBitsFor(part atlas.Region, size geom.Vec2, tint gpu.Color) tile.Cell {
	switch {
	case tint != gpu.Color{}:
		return anyCell
	case part.Texels.Size() != part.Size:
		return tile.FlipX | tile.FlipY | tile.Transpose
	case size.X != size.Y:
		return tile.Transpose
	}
	return 0
}

func (p *picture) shows() bool { return p.quad.Right.X != 0 }

// An animation is the frames of an animated tile, and when each ends.
type animation struct {
	id     int32
	frames []picture
	ends   []float64 // in seconds
}

func newPalette(s *arche.Scope, images *atlas.Atlas, t *Tileset) *palette {
	p := &palette{of: t.clone()}
	for i := range t.Sheets {
		if err := p.addSheet(s, images, &t.Sheets[i]); err != nil {
			s.Warn(message.Errorf("tilemap: the tiles of %q are not drawn: %w", s.Text(t.Sheets[i].Image), err))
		}
	}
	for _, a := range t.Animations {
		p.addAnimation(a)
	}
	return p
}

func (p *palette) addSheet(s *arche.Scope, images *atlas.Atlas, sheet *Sheet) error {
	first, count := int(sheet.First), max(int(sheet.Count), 1)
	if first < 1 || first > MaxID || count > MaxID+1-first {
		return fmt.Errorf("their ids start at %d and number %d, but must be from 1 to %d", first, count, MaxID)
	}
	if sheet.Image.IsZero() {
		return nil
	}
	region, err := images.Region(s.Text(sheet.Image))
	if err == nil && sheet.Keyed {
		region, err = keyOut(images, s.Text(sheet.Image), region, sheet.Key)
	}
	if err != nil {
		return err
	}
	corner, own := image.Pt(int(sheet.Tile.X), int(sheet.Tile.Y)), image.Pt(int(sheet.Tile.Width), int(sheet.Tile.Height))
	if own.X <= 0 || own.Y <= 0 {
		corner, own = image.Point{}, region.Size
	}
	size := sheet.Size.Abs()
	if size == (geom.Vec2{}) {
		size = geom.Vec2{X: float32(own.X), Y: float32(own.Y)}
	}
	if !size.Finite() || !sheet.Offset.Finite() {
		return fmt.Errorf("their size %v or offset %v is not finite", size, sheet.Offset)
	}
	spacing, columns := max(int(sheet.Spacing), 0), int(sheet.Columns)
	if columns <= 0 {
		columns = max((region.Size.X-corner.X+spacing)/max(own.X+spacing, 1), 1)
	}
	p.grow(first + count)
	place := gpu.Rect{X: sheet.Offset.X, Y: sheet.Offset.Y - size.Y, Width: size.X, Height: size.Y}
	for i := range count {
		at := corner.Add(image.Pt(i%columns*(own.X+spacing), i/columns*(own.Y+spacing)))
		part := region.Sub(image.Rectangle{at, at.Add(own)})
		quad := gpu.ImageQuad(part, place, gpu.Style{Color: sheet.Tint})
		half := geom.Vec2{X: quad.Right.X, Y: size.Y * (float32(part.Texels.Dy()) / float32(2*own.Y))}
		p.pictures[first+i] = picture{quad, half, size, sheet.Offset, slowBitsFor(part, size, sheet.Tint)}
	}
	side := max(size.X, size.Y)
	p.low = p.low.Min(sheet.Offset.Sub(geom.Vec2{Y: side}))
	p.high = p.high.Max(sheet.Offset.Add(geom.Vec2{X: side}))
	return nil
}

func (p *palette) grow(ids int) {
	p.pictures = append(p.pictures, make([]picture, max(ids-len(p.pictures), 0))...)
}

// keyOut adds a copy of an image to the atlas, with one colour made transparent.
func keyOut(images *atlas.Atlas, name string, r atlas.Region, key gpu.Color) (atlas.Region, error) {
	keyed, c := image.NewRGBA(image.Rectangle{Max: r.Size}), key.NRGBA()
	draw.Draw(keyed, r.Texels.Sub(r.Texels.Min).Add(r.Offset), images.Page(r.Page), r.Texels.Min, draw.Src)
	for y := range r.Size.Y {
		for x := range r.Size.X {
			if keyed.RGBAAt(x, y) == (color.RGBA{c.R, c.G, c.B, 255}) {
				keyed.SetRGBA(x, y, color.RGBA{})
			}
		}
	}
	name = fmt.Sprintf("tilemap: %x without %x", name, c) // in hexadecimal, it is no path and names no frame
	if err := images.AddImage(name, keyed); err != nil {
		return atlas.Region{}, err
	}
	return images.Region(name)
}

// addAnimation must come before any frame is shown, since animations may show each other's tiles.
func (p *palette) addAnimation(a Animation) {
	if a.ID < 1 || a.ID > MaxID || len(a.Frames) == 0 {
		return
	}
	c, end := animation{id: a.ID}, 0.0
	for _, f := range a.Frames {
		if f.Duration > 0 {
			end += float64(f.Duration)
		}
		c.frames = append(c.frames, p.picture(int(f.ID)))
		c.ends = append(c.ends, end)
	}
	p.grow(int(a.ID) + 1)
	p.animations = append(p.animations, c)
}

func (p *palette) picture(id int) picture {
	if uint(id) >= uint(len(p.pictures)) {
		return picture{}
	}
	return p.pictures[id]
}

// animate shows the frames of a moment, in seconds.
func (p *palette) animate(now float64) {
	// A tenth of a second is a little more than that as a float32, and would last a tick too long.
	const rounding = 1 + 1e-7
	for i := range p.animations {
		c := &p.animations[i]
		at := math.Mod(now*rounding, c.ends[len(c.ends)-1])
		frame := sort.Search(len(c.ends), func(i int) bool { return c.ends[i] > at })
		p.pictures[c.id] = c.frames[frame%len(c.frames)] // with no length at all, it shows the first
	}
}
