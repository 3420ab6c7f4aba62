package atlas

import "image"

// mipAlignment is the largest block of texels that images are aligned to, which keeps their mipmaps
// exact down to a sixteenth of their size. Twice as much would waste twice the room round each.
const mipAlignment = 16

// SetMipmaps says whether images that are drawn below their size are averaged, so that they don't
// shimmer. It is off at first, since it takes a third more video memory and softens pixel art. Images
// that are added while it is on are placed to suit it, so switch it on before loading any.
func (a *Atlas) SetMipmaps(on bool) {
	if on != a.mipmaps {
		a.mipmaps = on
		for i := range a.pages {
			a.pages[i].changed = a.pages[i].pixels.Rect
		}
	}
}

// Mipmaps returns what SetMipmaps was last told.
func (a *Atlas) Mipmaps() bool { return a.mipmaps }

// alignment returns what the corner of an image must be a multiple of.
func (a *Atlas) alignment(size image.Point) int {
	align := 1
	for a.mipmaps && 2*align <= min(size.X, size.Y, mipAlignment) {
		align *= 2
	}
	return align
}
