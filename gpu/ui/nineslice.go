package ui

import (
	"image"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
)

// A NineSlice is a picture that serves as the background of a box, a panel or a button of any size: its
// corners keep their shape, and its edges and middle stretch. The box's Color tints it.
type NineSlice struct {
	Image                    arche.Name // a name in the atlas, or a path
	Left, Top, Right, Bottom int32      // the borders that don't stretch, in the image's pixels
	Scale                    float32    // units to one of those pixels; 0 means 1
}

// Traits implements [arche.Traited].
func (NineSlice) Traits() arche.Traits { return arche.Presentation }

// Companions implements [arche.Accompanied].
func (NineSlice) Companions() []arche.Type { return needsBox() }

// A backdrop is a nine-slice whose image has been found.
type backdrop struct {
	NineSlice
	region atlas.Region
}

func (l *layouter) findBackdrop(d *backdrop) {
	var err error
	d.region, err = l.assets.Region(l.scope.Text(d.Image))
	if err != nil {
		l.warnOnce("a nine-slice is not shown", err)
	}
}

func (d *backdrop) present() bool { return d.region.Size != image.Point{} }

func (d *backdrop) paint(b brush, r gpu.Rect, tint gpu.Color) {
	scale := positive(d.Scale)
	u, x := slice(d.region.Size.X, int(d.Left), int(d.Right), r.X, r.Width, scale)
	v, y := slice(d.region.Size.Y, int(d.Top), int(d.Bottom), r.Y, r.Height, scale)
	for row := range 3 {
		for column := range 3 {
			// Neighbours snap to the same corners, so no seam shows.
			from, to := b.space.snap(x[column], y[row]), b.space.snap(x[column+1], y[row+1])
			part := d.region.Sub(image.Rect(u[column], v[row], u[column+1], v[row+1]))
			if !part.Texels.Empty() {
				b.Image(part, gpu.Rect{X: from.X, Y: from.Y, Width: to.X - from.X, Height: to.Y - from.Y}, gpu.Style{Color: tint})
			}
		}
	}
}

// slice returns the four cuts along one axis, in the image and in the box. The borders shrink alike
// in a box that is too small for them.
func slice(size, before, after int, start, length, scale float32) (texels [4]int, edges [4]float32) {
	before = min(max(before, 0), size)
	after = min(max(after, 0), size-before)
	if borders := float32(before + after); borders*scale > length {
		scale = length / borders
	}
	end := start + length
	return [4]int{0, before, size - after, size}, [4]float32{start, start + float32(before)*scale, end - float32(after)*scale, end}
}
