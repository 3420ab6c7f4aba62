package geom

// Box is an axis-aligned box that includes its faces. It is flat where Min equals Max on an axis.
type Box struct{ Min, Max Vec3 }

// BoxAt returns the box of the given size around center.
func BoxAt(center, size Vec3) Box {
	half := size.Scale(0.5)
	return Box{center.Sub(half), center.Add(half)}
}

// Center returns the middle of b.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the extent of b on each axis.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Overlaps reports whether b and c share a point. Touching counts.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Contains reports whether p is in b or on its surface.
func (b Box) Contains(p Vec3) bool { return b.Overlaps(Box{p, p}) }

// Union returns the smallest box around both b and c.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }
