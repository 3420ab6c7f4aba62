package level

import (
	"cmp"
	"slices"

	"example.com/throng/app/level/internal/model"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func ratio(a, b geom.Vec2) geom.Vec2 { return geom.Vec2{X: a.X / b.X, Y: a.Y / b.Y} }

// turnedSize returns the size of the upright box around a turned one, and whether they are the same.
func turnedSize(size geom.Vec2, angle float32) (turned geom.Vec2, exact bool) {
	const slack = 1e-4 // a right angle's cosine is not quite 0
	axis := geom.Heading(angle).Abs()
	switch {
	case axis.Y < slack:
		return size, true
	case axis.X < slack:
		return geom.Vec2{X: size.Y, Y: size.X}, true
	}
	return geom.Vec2{X: size.Dot(axis), Y: size.Dot(geom.Vec2{X: axis.Y, Y: axis.X})}, false
}

// boundsOf returns the upright box around a shape, and whether that is the shape.
func boundsOf(o *model.Object) (low, high geom.Vec2, exact bool) {
	if len(o.Points) == 0 {
		size, exact := turnedSize(o.Size, o.Angle)
		half := size.Scale(0.5)
		return o.Center.Sub(half), o.Center.Add(half), exact && o.Shape != model.Ellipse && o.Shape != model.Capsule
	}
	low, high = o.Points[0], o.Points[0]
	for _, p := range o.Points {
		low, high = low.Min(p), high.Max(p)
	}
	has := func(x, y float32) bool { return slices.Contains(o.Points, geom.Vec2{X: x, Y: y}) }
	return low, high, o.Shape == model.Polygon && len(o.Points) == 4 && has(low.X, low.Y) && has(low.X, high.Y) && has(high.X, low.Y) && has(high.X, high.Y)
}

// isMarker reports whether a tile's shape only notes something, such as where a gun is.
func isMarker(o *model.Object) bool {
	return o.Size == geom.Vec2{} || o.Shape == model.Point || o.Shape == model.Text
}

// outlineOf names a shape that is no upright box.
func outlineOf(o *model.Object) string {
	if o.Shape == model.Rectangle {
		return "turned rectangle"
	}
	return o.Shape.String()
}

// fit gives a collider the shape of an object, or of its tile's collision shapes if that has any.
func (p *plan) fit(c *collide.Collider, o *model.Object) {
	low, high, exact := boundsOf(o)
	size, offset, outline := high.Sub(low), low.Add(high).Scale(0.5).Sub(o.Center).Turned(-o.Angle), outlineOf(o)
	if len(o.Points) == 0 {
		size, _ = turnedSize(o.Size, o.Angle) // without the rounding of its place
		offset = geom.Vec2{}
	}
	round := o.Shape == model.Ellipse && o.Size.X == o.Size.Y
	if round {
		size = o.Size
	}
	if hull, shapes := hullOf(o.Portrait); len(shapes) > 0 {
		_, _, exact = boundsOf(shapes[0])
		var upright bool
		size, upright = turnedSize(hull.Max.Sub(hull.Min).Mul(o.Size), o.Angle)
		offset = hull.Min.Lerp(hull.Max, 0.5).Sub(model.XY[float32](0.5, 0.5)).Mul(o.Size)
		exact, outline = exact && upright && len(shapes) == 1, "collision shape"
		round = len(shapes) == 1 && shapes[0].Shape == model.Ellipse && size.X == size.Y && upright
	}
	c.Size, c.Offset, c.Round = size.Vec3(), c.Offset.Add(offset.Vec3()), c.Round || round
	if !exact && !round {
		p.Warn(o.Place, "the %s of %v collides as the box around it", outline, o)
	}
}

// hullOf returns the part of a tile that its collision shapes span, and those shapes.
func hullOf(portrait *model.Portrait) (hull tile.Box, shapes []*model.Object) {
	if portrait == nil || portrait.Tileset.Tiles[portrait.Cell.ID()] == nil {
		return hull, nil
	}
	_, crop := portrait.Tileset.Find(portrait.Cell.ID())
	size := model.XY(cmp.Or(crop.Width, 1), cmp.Or(crop.Height, 1))
	for _, shape := range portrait.Tileset.Tiles[portrait.Cell.ID()].Shapes {
		if isMarker(shape) {
			continue
		}
		low, high, _ := boundsOf(shape)
		box := tile.Box{Min: ratio(low, size), Max: ratio(high, size)}
		if len(shapes) > 0 {
			box = tile.Box{Min: box.Min.Min(hull.Min), Max: box.Max.Max(hull.Max)}
		}
		hull = box
		shapes = append(shapes, shape)
	}
	return hull.Flipped(portrait.Cell), shapes
}
