package atlas

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
)

const (
	firstPageSize = 256
	fullPageSize  = 2048 // pages grow beyond this only for an image that needs it

	// border is the ring of repeated edge texels that keeps linear filtering
	// from reaching a neighbour. At a page's edge the sampler's clamp does that,
	// so the ring may hang over it.
	border = 1
)

// A space deals out room on pages. It holds no pixels, so room can be asked for
// and refused before any memory is taken.
type space struct {
	size  image.Point // of every page
	pages []pageSpace
	free  map[image.Point][]slot // that were given back, by size
}

type pageSpace struct {
	used  skyline
	slots int // in use
}

// A slot is room for an image at its corner, and for that image's border.
type slot struct {
	page int
	rect image.Rectangle
}

func (s *space) clone() space {
	c := space{s.size, slices.Clone(s.pages), maps.Clone(s.free)}
	for i := range c.pages {
		c.pages[i].used = slices.Clone(c.pages[i].used)
	}
	for size, slots := range c.free {
		c.free[size] = slices.Clone(slots)
	}
	return c
}

// take finds room for an image at a multiple of align. A failure changes nothing.
func (s *space) take(size image.Point, align int, maxBytes int64) (slot, error) {
	if max(size.X, size.Y) > maxPageSize {
		return slot{}, fmt.Errorf("%d×%d pixels exceed the largest page, %d×%[3]d; cut the image into a sheet", size.X, size.Y, maxPageSize)
	}
	found, ok := s.reuse(size, align)
	if !ok {
		found, ok = s.grow(size, align, maxBytes, squarePages)
	}
	if !ok {
		found, ok = s.grow(size, align, maxBytes, oblongPages)
	}
	if !ok {
		return slot{}, fmt.Errorf("the atlas is full at its limit of %d MiB; use fewer or smaller images", maxBytes>>20)
	}
	s.pages[found.page].slots++
	return found, nil
}

// reuse takes the smallest free slot that will do.
func (s *space) reuse(size image.Point, align int) (slot, bool) {
	var best image.Point
	for room, slots := range s.free {
		at := slots[len(slots)-1].rect.Min
		if room.X < size.X || room.Y < size.Y || at.X%align != 0 || at.Y%align != 0 {
			continue
		}
		if best.X == 0 || cmp.Or(room.X*room.Y-best.X*best.Y, room.X-best.X) < 0 {
			best = room
		}
	}
	slots := s.free[best]
	if len(slots) == 0 {
		return slot{}, false
	}
	s.setFree(best, slots[:len(slots)-1])
	return slots[len(slots)-1], true
}

func (s *space) setFree(size image.Point, slots []slot) {
	if len(slots) == 0 {
		delete(s.free, size)
	} else {
		s.free[size] = slots
	}
}

// release gives slots back, so that asking for the same again gets the same.
func (s *space) release(slots []slot) {
	for _, given := range slices.Backward(slots) {
		size, page := given.rect.Size(), &s.pages[given.page]
		s.free[size] = append(s.free[size], given)
		page.slots--
		if page.slots > 0 {
			continue
		}
		page.used = skyline{{}} // an empty page can be cut anew, for images of any size
		for size, free := range s.free {
			s.setFree(size, slices.DeleteFunc(free, func(f slot) bool { return f.page == given.page }))
		}
	}
}

// A growth returns the next larger size of page to try for an image, or else the same.
type growth func(page, img image.Point) image.Point

func squarePages(page, img image.Point) image.Point {
	if page.X == page.Y && page.X < max(img.X, img.Y, fullPageSize) {
		return page.Mul(2)
	}
	return page
}

// oblongPages grows only the side that is too short, since every page pays for it.
func oblongPages(page, img image.Point) image.Point {
	if page.X < img.X {
		page.X *= 2
	}
	if page.Y < img.Y {
		page.Y *= 2
	}
	return page
}

// grow takes new room, with larger or more pages if it must and the limit allows.
func (s *space) grow(size image.Point, align int, maxBytes int64, larger growth) (slot, bool) {
	borders, pageSize, pages := image.Pt(2*border, 2*border), s.size, slices.Clip(s.pages)
	for tried := 0; int64(len(pages))*int64(pageSize.X*pageSize.Y*4) <= maxBytes; {
		for i := tried; i < len(pages); i++ {
			if at, ok := pages[i].used.find(size.Add(borders), pageSize.Add(borders), align); ok {
				pages[i].used = pages[i].used.take(image.Rectangle{at, at.Add(size).Add(borders)})
				s.size, s.pages = pageSize, pages
				return slot{i, image.Rectangle{at, at.Add(size)}}, true
			}
		}
		if next := larger(pageSize, size); next != pageSize {
			pageSize, tried = next, 0
		} else {
			pages, tried = append(pages, pageSpace{used: skyline{{}}}), len(pages)
		}
	}
	return slot{}, false
}
