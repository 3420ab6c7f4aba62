package gpu

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
)

// An overlay outlines colliders while [View.ShowColliders] is set.
type overlay struct {
	query      *arche.Query
	colliders  arche.Reader[collide.Collider]
	transforms arche.Reader[sim.Transform]
}

func newOverlay(s *arche.Scope) overlay {
	q := s.Query()
	return overlay{q, arche.Read[collide.Collider](q), arche.Read[sim.Transform](q)}
}

func (o *overlay) paint(canvas *Canvas, view *View, pipeline *Pipeline) {
	if !view.ShowColliders {
		return
	}
	for c := range o.query.Chunks {
		outline(canvas.World(math.MaxInt8), view, pipeline.Bounds(view), o.colliders.In(c), o.transforms.In(c))
	}
}

func outline(p Painter, view *View, bounds Rect, colliders []collide.Collider, transforms []sim.Transform) {
	in, unit := cullRectOf(bounds), 1/orOne(view.Zoom)
	for i := range colliders {
		if colliders[i].Off {
			continue
		}
		shape := colliders[i].Shape(&transforms[i])
		center, size := shape.Center(), shape.Size()
		width, height := max(size.X, unit), max(size.Y, unit) // a flat box shows as a line
		if in.shows(center.X, center.Y, width/2, height/2) {
			style := Style{Color: colliderColor(&colliders[i]), Outline: unit, Radius: shape.Radius()}
			p.Box(Rect{center.X - width/2, center.Y - height/2, width, height}, style)
		}
	}
}

func colliderColor(c *collide.Collider) Color {
	switch {
	case c.Solid != 0:
		return RGB(0, 255, 0)
	case c.Trigger != 0:
		return RGB(255, 255, 0)
	}
	return RGB(128, 128, 128)
}
