package atlas

import (
	"image"
	"image/draw"
)

type page struct {
	pixels  *image.RGBA
	changed image.Rectangle
}

// Pages returns the number of pages, which is at least 1 and never falls.
func (a *Atlas) Pages() int { return len(a.pages) }

// PageSize returns the width and height of every page: a power of two that
// grows, up to 8192, as images are added. Where square pages would not fit the
// atlas's limit they are all oblong, and this is their longer side.
func (a *Atlas) PageSize() int { return max(a.space.size.X, a.space.size.Y) }

// Page returns the premultiplied pixels of page i. They are for reading, until
// the atlas next changes.
func (a *Atlas) Page(i int) *image.RGBA { return a.pages[i].pixels }

// TakeChanged returns the part of page i that was written since the last call.
// That is all of it after the pages have grown in size or number.
func (a *Atlas) TakeChanged(i int) image.Rectangle {
	changed := a.pages[i].changed
	a.pages[i].changed = image.Rectangle{}
	return changed
}

// reserve finds room for an image, and notes it as its owner's if it has one.
func (a *Atlas) reserve(size image.Point, owner *asset) (Region, error) {
	if size.X <= 0 || size.Y <= 0 {
		return Region{}, nil
	}
	s, err := a.space.take(size, a.alignment(size), a.maxBytes)
	if err != nil {
		return Region{}, err
	}
	if owner != nil {
		owner.slots = append(owner.slots, s)
	}
	return Region{Page: s.page, Texels: image.Rectangle{s.rect.Min, s.rect.Min.Add(size)}, Size: size}, nil
}

// resize gives the pages the pixels that what has been reserved needs.
func (a *Atlas) resize() {
	bounds := image.Rectangle{Max: a.space.size}
	if len(a.pages) == len(a.space.pages) && a.pages[0].pixels.Rect == bounds {
		return
	}
	for len(a.pages) < len(a.space.pages) {
		a.pages = append(a.pages, page{pixels: image.NewRGBA(bounds)})
	}
	for i := range a.pages {
		p := &a.pages[i]
		p.changed = bounds
		if old := p.pixels; old.Rect != bounds {
			p.pixels = image.NewRGBA(bounds)
			draw.Draw(p.pixels, old.Rect, old, image.Point{}, draw.Src)
			// Borders that hung over the old edge now have texels to fill.
			end := old.Rect.Max
			repeat(p.pixels, image.Rect(end.X-1, 0, end.X, end.Y), image.Pt(1, 0))
			repeat(p.pixels, image.Rect(0, end.Y-1, end.X+1, end.Y), image.Pt(0, 1))
		}
	}
}

// paint fills a region and its border with the pixels of src that start at from.
func (a *Atlas) paint(region Region, src image.Image, from image.Point) {
	r := region.Texels
	if r.Empty() {
		return
	}
	a.resize()
	p := &a.pages[region.Page]
	draw.Draw(p.pixels, r, src, from, draw.Src)
	outer := r.Inset(-border).Intersect(p.pixels.Rect)
	repeat(p.pixels, image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), image.Pt(-1, 0))
	repeat(p.pixels, image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y), image.Pt(1, 0))
	repeat(p.pixels, image.Rect(outer.Min.X, r.Min.Y, outer.Max.X, r.Min.Y+1), image.Pt(0, -1))
	repeat(p.pixels, image.Rect(outer.Min.X, r.Max.Y-1, outer.Max.X, r.Max.Y), image.Pt(0, 1))
	p.changed = p.changed.Union(outer)
}

// repeat copies a strip of pixels one step along.
func repeat(pixels *image.RGBA, strip image.Rectangle, step image.Point) {
	draw.Draw(pixels, strip.Add(step), pixels, strip.Min, draw.Src) //nolint:gocritic // the copy is within one image
}

// pack copies src to a new region.
func (a *Atlas) pack(src image.Image, owner *asset) (Region, error) {
	region, err := a.reserve(src.Bounds().Size(), owner)
	if err == nil {
		a.paint(region, src, src.Bounds().Min)
	}
	return region, err
}

func (a *Atlas) packImage(img image.Image) (*asset, error) {
	packed := &asset{}
	region, err := a.pack(img, packed)
	packed.image = &region
	return packed, err
}

// instead builds an asset that may have the room of the one that it replaces, which may be nil. If
// that fails, the old one keeps it. So build must paint nothing until it is sure to succeed.
func (a *Atlas) instead(old *asset, build func() (*asset, error)) (*asset, error) {
	if old == nil || len(old.slots) == 0 {
		return build()
	}
	before := a.space.clone()
	a.space.release(old.slots)
	built, err := build()
	if err != nil {
		a.space = before
	}
	return built, err
}
