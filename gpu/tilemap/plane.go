package tilemap

import (
	"image"
	"math"

	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A plane is one layer of a map, as one view sees it.
type plane struct {
	palette *palette
	grid    Layout
	tint    gpu.Color
	blend   gpu.Fill

	snap  snapGrid
	x, y  axis
	scale geom.Vec2
	// slowBits is as for a picture. It is anyCell if the tiles are scaled, or their cells lie off the
	// snapGrid.
	slowBits tile.Cell
}

// An axis places cells along X or Y.
type axis struct {
	origin float64 // of the bottom left corner of cell (0, 0), in the world
	step   float64 // half of the pitch, in the world
}

func (a axis) at(halves int32) float64 { return a.origin + float64(halves)*a.step }

// between returns the first and the last half step that lie between two places.
func (a axis) between(from, to float64) (first, last int) {
	return -floor((a.origin - from) / a.step), floor((to - a.origin) / a.step)
}

// A visibleCell is a cell in view, and its place in halves of the pitch.
type visibleCell struct {
	cell tile.Cell
	x, y int32
}

// place lays the plane out, and returns the half steps at which a tile may show in the view.
func (p *plane) place(origin, scale, cellSize geom.Vec2, view gpu.Rect) image.Rectangle {
	low, high := p.palette.low, p.palette.high
	if p.grid.Orientation == Hexagonal { // a turned tile's corners stick out, by less than half its size
		spare := high.Sub(low).Scale(0.5)
		low, high = low.Sub(spare), high.Add(spare)
	}
	low, high = low.Mul(scale), high.Mul(scale)
	left, top := float64(view.X), float64(view.Y)
	right, bottom := left+float64(view.Width), top+float64(view.Height)
	reach := high.Sub(low)
	p.snap = snapGridFor(max(-left, -top, right, bottom) + float64(max(reach.X, reach.Y)))

	pitch, round := p.grid.pitch(cellSize), p.snap.round
	p.x = axis{round(float64(origin.X)), float64(pitch.X) * float64(scale.X) / 2}
	p.y = axis{round(float64(origin.Y)) + float64(cellSize.Y)*float64(scale.Y), float64(pitch.Y) * float64(scale.Y) / 2}
	p.scale = scale
	if scale != (geom.Vec2{X: 1, Y: 1}) || round(p.x.step) != p.x.step || round(p.y.step) != p.y.step {
		p.slowBits = anyCell
	} else if p.grid.Orientation == Hexagonal {
		p.slowBits = tile.Transpose | tile.Turn120
	}

	var halves image.Rectangle
	halves.Min.X, halves.Max.X = p.x.between(left-float64(high.X), right-float64(low.X))
	halves.Min.Y, halves.Max.Y = p.y.between(top-float64(high.Y), bottom-float64(low.Y))
	halves.Max = halves.Max.Add(image.Pt(1, 1))
	return halves
}

// turns has what the three flips do to a quad, by their bits: where Right points, and the sign of Aspect.
var turns = [8]struct{ x, y, mirror float32 }{{1, 0, 1}, {0, 1, -1}, {1, 0, -1}, {0, -1, 1}, {-1, 0, -1}, {0, 1, 1}, {-1, 0, 1}, {0, -1, -1}}

// fill writes the quad of each cell. It is where the time goes, and flips cost it no branch.
func (p *plane) fill(out []gpu.Quad, visible []visibleCell) {
	// Measured from a cell in view, these sums are exact in a float32.
	first, pictures := visible[0], p.palette.pictures
	corner := geom.Vec2{X: float32(p.x.at(first.x)), Y: float32(p.y.at(first.y))}
	step := geom.Vec2{X: float32(p.x.step), Y: float32(p.y.step)}
	out = out[:len(visible)]
	for i := range visible {
		s, to := &visible[i], &out[i]
		from, turn := &pictures[s.cell.ID()], &turns[s.cell/tile.Transpose]
		if s.cell&(from.slowBits|p.slowBits) != 0 {
			*to = p.quad(*s)
			continue
		}
		to.Center.X = corner.X + float32(s.x-first.x)*step.X + from.quad.Center.X
		to.Center.Y = corner.Y + float32(s.y-first.y)*step.Y + from.quad.Center.Y
		to.Right, to.Aspect = geom.Vec2{X: turn.x * from.half.X, Y: turn.y * from.half.X}, turn.mirror*from.quad.Aspect
		to.Tint, to.Fill = p.tint, from.quad.Fill|p.blend
	}
}

// quad works out any tile, however it is flipped, tinted and scaled.
func (p *plane) quad(s visibleCell) gpu.Quad {
	picture := &p.palette.pictures[s.cell.ID()]
	hexagonal, size := p.grid.Orientation == Hexagonal, picture.size
	if s.cell&tile.Transpose != 0 && !hexagonal {
		size.X, size.Y = size.Y, size.X // it still stands on its cell's corner
	}
	part := picture.patch(flipsOf(s.cell, hexagonal))
	center, reach := part.center.Add(picture.offset).Add(geom.Vec2{X: size.X / 2, Y: -size.Y / 2}), part.reach()

	edge := func(a axis, halves int32, within, scale float32) float64 {
		return a.origin + (float64(halves)*a.step + float64(within)*float64(scale))
	}
	low, high := center.Sub(reach), center.Add(reach)
	var half geom.Vec2
	part.center.X, half.X = p.snap.span(edge(p.x, s.x, low.X, p.scale.X), edge(p.x, s.x, high.X, p.scale.X))
	part.center.Y, half.Y = p.snap.span(edge(p.y, s.y, low.Y, p.scale.Y), edge(p.y, s.y, high.Y, p.scale.Y))
	stretch := func(v geom.Vec2) geom.Vec2 { return geom.Vec2{X: v.X / reach.X * half.X, Y: v.Y / reach.Y * half.Y} }
	part.right, part.down = stretch(part.right), stretch(part.down)

	q := gpu.Quad{Tint: picture.quad.Tint.Mul(p.tint), Fill: picture.quad.Fill | p.blend}
	part.shape(&q)
	return q
}

// blendBits returns what a blend mode adds to a fill.
func blendBits(blend gpu.Blend) gpu.Fill {
	square := gpu.Rect{Width: 1, Height: 1}
	return gpu.BoxQuad(square, gpu.Style{Blend: blend}).Fill ^ gpu.BoxQuad(square, gpu.Style{}).Fill
}

func finite(r gpu.Rect) bool {
	return math.Abs(float64(r.X))+math.Abs(float64(r.Y))+float64(r.Width)+float64(r.Height) < math.MaxFloat32
}
