package inspect

import (
	"cmp"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// reach is how many screen units a click may be from an entity that has no sprite to hit.
const reach = 40

// A picker finds entities of the game, and marks the one that is selected.
type picker struct {
	stack       *gpu.Stack
	view        *gpu.View
	canvas      *gpu.Canvas
	all, placed *arche.Query
	transforms  arche.Reader[sim.Transform]
	places      arche.Finder[sim.Transform]
}

func newPicker(s *arche.Scope) picker {
	p := picker{
		stack: gpu.NewStack(s), view: arche.ReadResource[gpu.View](s), canvas: arche.WriteResource[gpu.Canvas](s),
		all: s.Query(), placed: s.Query(),
	}
	arche.MaybeRead[arche.Disabled](p.all)
	arche.Exclude[gpu.Screen](p.placed)
	p.transforms, p.places = arche.Read[sim.Transform](p.placed), arche.Lookup[sim.Transform](p.all)
	return p
}

// at returns the sprite at a point on screen or else, for triggers and a level's objects, the nearest entity.
func (p *picker) at(screen geom.Vec2) arche.Entity {
	found := p.stack.Pick(screen)
	if !found.IsZero() {
		return found
	}
	point, least := p.view.ToWorld(screen), p.toWorld(reach)
	for c := range p.placed.Chunks {
		for i, t := range p.transforms.In(c) {
			if distance := geom.XY(t.Position.X-point.X, t.Position.Y-point.Y).Len(); distance < least {
				found, least = c.Entities()[i], distance
			}
		}
	}
	return found
}

// toWorld converts a length on screen.
func (p *picker) toWorld(length float32) float32 { return length / cmp.Or(p.view.Zoom, 1) }

// from returns the entity that has an index or, if none has, the next above it.
func (p *picker) from(index uint32) (found arche.Entity) {
	for c := range p.all.Chunks {
		for _, e := range c.Entities() {
			if e.Index() >= index && (found.IsZero() || e.Index() < found.Index()) {
				found = e
			}
		}
	}
	return found
}

func (p *picker) mark(e arche.Entity) {
	painter, unit := p.canvas.World(topLayer), p.toWorld(1)
	if p.stack.OnScreen(e) {
		painter, unit = p.canvas.Screen(topLayer-1), 1
	}
	style := gpu.Style{Color: gpu.RGB(255, 60, 160), Outline: 2 * unit}
	if r, drawn := p.stack.SpriteRect(e); drawn {
		painter.Box(r, style)
	} else if t := p.places.Get(e); t != nil {
		painter.Circle(geom.Vec2{X: t.Position.X, Y: t.Position.Y}, unit*reach*2/3, style)
	}
}
