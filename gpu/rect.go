package gpu

import "example.com/throng/sim/geom"

// A Rect is an upright rectangle, given by its top left corner and its size.
type Rect struct{ X, Y, Width, Height float32 }

// Center returns the middle of r.
func (r Rect) Center() geom.Vec2 { return geom.Vec2{X: r.X + r.Width/2, Y: r.Y + r.Height/2} }

// Contains reports whether p is in r. The right and bottom edges belong to r's neighbours.
func (r Rect) Contains(p geom.Vec2) bool {
	return p.X >= r.X && p.X < r.X+r.Width && p.Y >= r.Y && p.Y < r.Y+r.Height
}
