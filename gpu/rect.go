package gpu

import (
	"math"

	"example.com/throng/sim/geom"
)

// A Rect is an upright rectangle, given by its top left corner and its size.
type Rect struct{ X, Y, Width, Height float32 }

// Center returns the middle of r.
func (r Rect) Center() geom.Vec2 { return geom.Vec2{X: r.X + r.Width/2, Y: r.Y + r.Height/2} }

// Contains reports whether p is in r. The right and bottom edges belong to r's neighbours.
func (r Rect) Contains(p geom.Vec2) bool {
	return p.X >= r.X && p.X < r.X+r.Width && p.Y >= r.Y && p.Y < r.Y+r.Height
}

func (r Rect) intersection(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.X+r.Width, s.X+s.Width)-x), max(0, min(r.Y+r.Height, s.Y+s.Height)-y)}
}

func (r Rect) union(s Rect) Rect {
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.X+r.Width, s.X+s.Width) - x, max(r.Y+r.Height, s.Y+s.Height) - y}
}

// A cullRect is the part of a space in which quads are kept.
type cullRect struct{ left, top, right, bottom float32 }

func cullRectOf(r Rect) cullRect { return cullRect{r.X, r.Y, r.X + r.Width, r.Y + r.Height} }

// everywhere is the cullRect that culls only what is not finite.
func everywhere() cullRect {
	return cullRect{-math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
}

// shows reports whether a box of the given reach around (x, y) meets w. It is false for NaN.
func (w *cullRect) shows(x, y, reachX, reachY float32) bool {
	return x+reachX >= w.left && x-reachX <= w.right && y+reachY >= w.top && y-reachY <= w.bottom
}
