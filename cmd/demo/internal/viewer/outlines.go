package viewer

import (
	"math"
	"slices"

	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// outlines is the resource that switches them.
type outlines struct{ Off bool }

func (outlines) Traits() arche.Traits { return arche.Unsaved }

// An outline shows an object that has no picture, in the manner of the Tiled editor.
type outline struct {
	points []geom.Vec2
	open   bool
	radius float32 // of a circle, which is smoother in one piece
	color  gpu.Color
	order  int8
}

const (
	lineWidth   = 2          // in screen units
	fillOpacity = 50.0 / 255 // as in Tiled
	markerSize  = 20         // of an object that has none
	curvePoints = 64
)

func outlineSystem(w *arche.World, l *level.Level) arche.System {
	var all []outline
	for _, o := range l.Objects {
		if points := pointsOf(w, o); len(points) > 0 && o.Color.NRGBA().A > 0 {
			shape := outline{points: points, open: o.Shape == "polyline", color: o.Color, order: o.Order}
			if o.Shape == "ellipse" && o.Size.X == o.Size.Y {
				shape.radius = o.Size.X / 2
			}
			all = append(all, shape)
		}
	}
	return arche.System{Name: "outlines", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
		canvas, switched := arche.WriteResource[gpu.Canvas](s), arche.ReadResource[outlines](s)
		p := outliner{view: arche.ReadResource[gpu.View](s)}
		p.white, _ = arche.WriteResource[gpu.Assets](s).Atlas.Region(atlas.White) // it is built in
		return func(*arche.Chunk) {
			for i := 0; i < len(all) && !switched.Off; i++ {
				p.paint(canvas.World(all[i].order), &all[i])
			}
		}
	}}
}

func pointsOf(w *arche.World, o level.Object) (points []geom.Vec2) {
	half := o.Size.Scale(0.5)
	if half == (geom.Vec2{}) {
		half = geom.Vec2{X: markerSize / 2, Y: markerSize / 2}
	}
	switch o.Shape {
	case "polygon", "polyline":
		path, _ := arche.Get[sim.Path](w, o.Entity)
		for _, p := range path.Waypoints {
			points = append(points, p.Vec2())
		}
		return points
	case "rectangle":
		points = []geom.Vec2{half.Scale(-1), {X: half.X, Y: -half.Y}, half, {X: -half.X, Y: half.Y}}
	case "ellipse":
		points = rounded(half, half)
	case "capsule":
		radius := min(half.X, half.Y)
		points = rounded(half, geom.Vec2{X: radius, Y: radius})
	case "point":
		points = pin()
	}
	at, _ := arche.Get[sim.Transform](w, o.Entity)
	for i, p := range points {
		points[i] = at.Point(p.Vec3()).Vec2()
	}
	return points
}

// rounded returns a rectangle about the origin, with corners of the given radii.
func rounded(half, radii geom.Vec2) (points []geom.Vec2) {
	for i := range curvePoints {
		way := geom.Heading((float32(i) + 0.5) * 2 * math.Pi / curvePoints)
		corner := geom.Vec2{X: way.X / geom.Abs(way.X), Y: way.Y / geom.Abs(way.Y)}.Mul(half.Sub(radii))
		points = append(points, corner.Add(way.Mul(radii)))
	}
	return points
}

// pin returns a map pin whose tip is at the origin.
func pin() []geom.Vec2 {
	const arc, steps = 4 * math.Pi / 3, 16
	points := []geom.Vec2{{}}
	for i := range steps + 1 {
		way := geom.Heading(-math.Pi/2 + arc*(float32(i)/steps-0.5))
		points = append(points, way.Scale(markerSize/2).Sub(geom.Vec2{Y: markerSize}))
	}
	return points
}

type outliner struct {
	view      *gpu.View
	white     atlas.Region
	crossings []float32
}

func (p *outliner) paint(to gpu.Painter, o *outline) {
	pixel := 1 / p.view.Zoom
	stroke := func(shift geom.Vec2, color gpu.Color) {
		if o.radius > 0 {
			center := o.points[0].Lerp(o.points[curvePoints/2], 0.5)
			to.Circle(center.Add(shift), o.radius+pixel*lineWidth/2, gpu.Style{Color: color, Outline: pixel * lineWidth})
			return
		}
		for i, from := range o.points {
			if i+1 < len(o.points) || !o.open {
				next := o.points[(i+1)%len(o.points)]
				past := next.Sub(from).Unit().Scale(pixel * lineWidth / 2) // so that the round ends join
				to.Line(from.Sub(past).Add(shift), next.Add(past).Add(shift), pixel*lineWidth, gpu.Style{Color: color, Radius: pixel * lineWidth / 2})
			}
		}
	}
	stroke(geom.Vec2{X: pixel, Y: pixel}, gpu.RGBA(0, 0, 0, o.color.NRGBA().A))
	if !o.open {
		p.fill(to, o, pixel)
	}
	stroke(geom.Vec2{}, o.color)
}

// fill paints a polygon one row of the screen at a time, by the even-odd rule.
func (p *outliner) fill(to gpu.Painter, o *outline, pixel float32) {
	low, high := o.points[0], o.points[0]
	for _, point := range o.points {
		low, high = low.Min(point), high.Max(point)
	}
	seen := p.view.Bounds()
	if high.X < seen.X || low.X > seen.X+seen.Width {
		return
	}
	first, end := max((low.Y-seen.Y)/pixel, 0), min((high.Y-seen.Y)/pixel, p.view.Size.Y)
	for row := int(first); float32(row) < end; row++ {
		y := seen.Y + (float32(row)+0.5)*pixel
		p.crossings = p.crossings[:0]
		for i, a := range o.points {
			if b := o.points[(i+1)%len(o.points)]; a.Y <= y != (b.Y <= y) {
				p.crossings = append(p.crossings, a.X+(b.X-a.X)*(y-a.Y)/(b.Y-a.Y))
			}
		}
		slices.Sort(p.crossings)
		for i := 1; i < len(p.crossings); i += 2 {
			strip := gpu.Rect{X: p.crossings[i-1], Y: y - pixel/2, Width: p.crossings[i] - p.crossings[i-1], Height: pixel}
			to.Image(p.white, strip, gpu.Style{Color: o.color.Fade(fillOpacity)})
		}
	}
}
