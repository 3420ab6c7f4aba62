package atlas

import "image"

// Region says where an image is in an atlas. It stays valid as the atlas grows,
// until its asset is replaced or reloaded.
//
// A frame that its sheet stored trimmed keeps its full Size, and only the part
// at Offset has texels. For any other image Offset is zero and Size is that of
// Texels. Rotated frames are stored upright.
type Region struct {
	Page   int
	Texels image.Rectangle // on the page
	Offset image.Point     // of Texels within the image
	Size   image.Point     // of the image
}

// Sub returns the region of a rectangle of the image. Whatever lies outside the
// image is empty, as trimmed margins are.
func (r Region) Sub(rect image.Rectangle) Region {
	toPage := r.Texels.Min.Sub(r.Offset)
	sub := Region{Page: r.Page, Texels: rect.Add(toPage).Intersect(r.Texels), Size: rect.Size()}
	if !sub.Texels.Empty() {
		sub.Offset = sub.Texels.Min.Sub(toPage).Sub(rect.Min)
	}
	return sub
}
