package model

import "example.com/throng/sim/geom"

// Bounds are the limits of the world. The zero value limits nothing.
type Bounds struct {
	Box      geom.Box // huge on an axis that is not limited
	Response Response
	Limited  bool
}

// Reaches reports whether b touches or crosses a face of limits.
func Reaches(b, limits *geom.Box) bool {
	return b.Min.X <= limits.Min.X || b.Min.Y <= limits.Min.Y || b.Min.Z <= limits.Min.Z ||
		b.Max.X >= limits.Max.X || b.Max.Y >= limits.Max.Y || b.Max.Z >= limits.Max.Z
}
