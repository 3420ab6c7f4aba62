package flow

import (
	"image"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// wallTolerance is how far a body may reach into a wall and count as clear of it, in cells. With none,
// rounding would blind a body that slides along one.
const wallTolerance = 1.0 / 256

// Span returns how many cells a box with these half sides covers. It is above [MaxSpan] if that is too many.
func Span(half, cell geom.Vec2) image.Point {
	return image.Pt(int(clamp(2*half.X/cell.X-wallTolerance, 0, MaxSpan))+1, int(clamp(2*half.Y/cell.Y-wallTolerance, 0, MaxSpan))+1)
}

// Margin returns how near the centre of a box may come to that of a wall's cell, in cells. It is over a
// half even for a point, which would otherwise slip between two walls that meet at a corner.
func Margin(half, cell geom.Vec2) geom.Vec2 {
	margin := func(half, cell float32) float32 {
		return 0.5 + clamp(half/cell-wallTolerance, wallTolerance, tile.Reach)
	}
	return geom.Vec2{X: margin(half.X, cell.X), Y: margin(half.Y, cell.Y)}
}

// A Body is a box on a lattice. It maps the world to places, in which nodes have whole coordinates.
type Body struct {
	origin, cell geom.Vec2
	offset       geom.Vec2 // in cells, from the grid's origin to place (0, 0)
	margin       geom.Vec2 // how near it may come to a node that is a wall
}

// Body returns a box with these half sides, whose [Span] must be the lattice's.
func (l *Lattice) Body(g tile.Grid, half geom.Vec2) Body {
	span := vec(l.Span).Scale(0.5)
	margin := Margin(half, g.CellSize).Sub(span)
	margin.X, margin.Y = clamp(margin.X+0.5, 0.5+wallTolerance/2, MaxSpan), clamp(margin.Y+0.5, 0.5+wallTolerance/2, MaxSpan)
	return Body{g.Origin.Vec2(), g.CellSize, vec(l.corner()).Add(span), margin}
}

func (b *Body) place(p geom.Vec2) geom.Vec2 {
	const far = 4 * tile.Reach
	return geom.Vec2{
		X: clamp((p.X-b.origin.X)/b.cell.X-b.offset.X, -far, far),
		Y: clamp((p.Y-b.origin.Y)/b.cell.Y-b.offset.Y, -far, far),
	}
}

func (b *Body) world(place geom.Vec2) geom.Vec2 {
	return geom.Vec2{
		X: b.origin.X + float32((place.X+b.offset.X)*b.cell.X),
		Y: b.origin.Y + float32((place.Y+b.offset.Y)*b.cell.Y),
	}
}

// toward returns the place nearest to a goal at which the body covers no cell but those of a node.
func (b *Body) toward(node image.Point, goal geom.Vec2) geom.Vec2 {
	at, slackX, slackY := vec(node), max(1-b.margin.X-wallTolerance, 0), max(1-b.margin.Y-wallTolerance, 0)
	return geom.Vec2{X: clamp(goal.X, at.X-slackX, at.X+slackX), Y: clamp(goal.Y, at.Y-slackY, at.Y+slackY)}
}

// Length returns a distance in the world's units.
func (b *Body) Length(distance uint32) float32 {
	return float32(float32(distance) / Unit * min(b.cell.X, b.cell.Y))
}

func round(place geom.Vec2) image.Point { return image.Pt(floor(place.X+0.5), floor(place.Y+0.5)) }

// escapeRange is how far a body that is in a wall looks for a way out, in cells beyond its own span.
const escapeRange = 8

// escapeArea returns the columns and rows in which nearestOpen looks for a body's node.
func (l *Lattice) escapeArea(place geom.Vec2) image.Rectangle {
	size, reach := l.Area.Size(), l.Span.Add(image.Pt(escapeRange, escapeRange))
	at := round(geom.Vec2{X: clamp(place.X, 1, float32(size.X)), Y: clamp(place.Y, 1, float32(size.Y))})
	return image.Rectangle{at.Sub(reach), at.Add(reach).Add(image.Pt(1, 1))}.Intersect(image.Rect(1, 1, size.X+1, size.Y+1))
}

// under returns the node that a place rounds to, or 0 if that is a wall or outside.
func (c *Chart) under(place geom.Vec2) Node {
	at := round(place)
	if uint(at.X-1) >= uint(c.Area.Dx()) || uint(at.Y-1) >= uint(c.Area.Dy()) {
		return 0
	}
	if n := Node(at.Y*c.stride() + at.X); c.cost[n] != wall {
		return n
	}
	return 0
}

// nearestOpen returns the open node nearest to a place, or 0 if none is near.
func (c *Chart) nearestOpen(place geom.Vec2) Node {
	best := c.under(place)
	if best != 0 {
		return best
	}
	around, least := c.escapeArea(place), float32(0)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			if n := Node(y*c.stride() + x); c.cost[n] != wall {
				gap := geom.XY(float32(x), float32(y)).Sub(place.Vec3())
				if squared := gap.Dot(gap); best == 0 || squared < least {
					best, least = n, squared
				}
			}
		}
	}
	return best
}

// Stand returns the open node nearest to a point of the world, or 0 if none is near.
func (c *Chart) Stand(b *Body, p geom.Vec2) Node { return c.nearestOpen(b.place(p)) }

// Walkable reports whether a point of the world rounds to an open node.
func (c *Chart) Walkable(b *Body, p geom.Vec2) bool { return c.under(b.place(p)) != 0 }
