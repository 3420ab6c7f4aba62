package atlas

import (
	"fmt"
	"image"
	"image/draw"
)

const (
	firstPageSize = 256
	fullPageSize  = 2048 // pages grow beyond this only for an image that needs it

	// border is the ring of repeated edge texels that keeps linear filtering
	// from reaching a neighbour. At a page's edge the sampler's clamp does that,
	// so the ring may hang over it.
	border = 1
)

type page struct {
	pixels  *image.RGBA
	used    skyline
	changed image.Rectangle
}

// Pages returns the number of pages, which is at least 1 and never falls.
func (a *Atlas) Pages() int { return len(a.pages) }

// PageSize returns the width and height of every page: a power of two that
// grows, up to 8192, as images are added.
func (a *Atlas) PageSize() int { return a.pageSize }

// Page returns the premultiplied pixels of page i. They are for reading, until
// the atlas next changes.
func (a *Atlas) Page(i int) *image.RGBA { return a.pages[i].pixels }

// TakeChanged returns the part of page i that was written since the last call.
// That is all of it after Pages or PageSize has grown.
func (a *Atlas) TakeChanged(i int) image.Rectangle {
	changed := a.pages[i].changed
	a.pages[i].changed = image.Rectangle{}
	return changed
}

// reserve finds room for an image, and grows the atlas if there is none.
func (a *Atlas) reserve(size image.Point) (Region, error) {
	if size.X <= 0 || size.Y <= 0 {
		return Region{}, nil
	}
	side := max(size.X, size.Y)
	if side > maxPageSize {
		return Region{}, fmt.Errorf("%d×%d pixels exceed the largest page, %d×%[3]d; cut the image into a sheet", size.X, size.Y, maxPageSize)
	}
	padded := size.Add(image.Pt(2*border, 2*border))
	for {
		for i := range a.pages {
			p := &a.pages[i]
			if at, ok := p.used.find(padded, a.pageSize+2*border); ok {
				p.used = p.used.take(image.Rectangle{at, at.Add(padded)})
				return Region{Page: i, Texels: image.Rectangle{at, at.Add(size)}, Size: size}, nil
			}
		}
		pages, pageSize := len(a.pages)+1, a.pageSize
		if a.pageSize < max(side, fullPageSize) {
			pages, pageSize = len(a.pages), 2*a.pageSize
		}
		if int64(pages)*int64(pageSize*pageSize*4) > a.maxBytes {
			return Region{}, fmt.Errorf("the atlas is full at its limit of %d MiB; use fewer or smaller images", a.maxBytes>>20)
		}
		a.resize(pages, pageSize)
	}
}

func (a *Atlas) resize(pages, pageSize int) {
	bounds := image.Rect(0, 0, pageSize, pageSize)
	for len(a.pages) < pages {
		a.pages = append(a.pages, page{pixels: image.NewRGBA(bounds), used: skyline{{}}})
	}
	a.pageSize = pageSize
	for i := range a.pages {
		p := &a.pages[i]
		p.changed = bounds
		if old := p.pixels; old.Rect != bounds {
			p.pixels = image.NewRGBA(bounds)
			draw.Draw(p.pixels, old.Rect, old, image.Point{}, draw.Src)
			// Borders that hung over the old edge now have texels to fill.
			last := old.Rect.Max.X - 1
			repeat(p.pixels, image.Rect(last, 0, last+1, last+1), image.Pt(1, 0))
			repeat(p.pixels, image.Rect(0, last, last+2, last+1), image.Pt(0, 1))
		}
	}
}

// paint fills a region and its border with the pixels of src that start at from.
func (a *Atlas) paint(region Region, src image.Image, from image.Point) {
	r := region.Texels
	if r.Empty() {
		return
	}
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

// pack copies a rectangle of src to a new region.
func (a *Atlas) pack(src image.Image, rect image.Rectangle) (Region, error) {
	region, err := a.reserve(rect.Size())
	if err == nil {
		a.paint(region, src, rect.Min)
	}
	return region, err
}
