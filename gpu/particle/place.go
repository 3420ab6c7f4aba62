package particle

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A place is where an emitter is drawn, in space and in the draw order.
type place struct {
	at, right, down geom.Vec2 // its position and its axes
	run             gpu.QuadRun
	hidden          bool
	jumped          bool // it was teleported since the last frame
}

// vector turns a vector of the emitter's own space into the world's.
func (p *place) vector(v geom.Vec2) geom.Vec2 { return p.right.Scale(v.X).Add(p.down.Scale(v.Y)) }

// scale returns what the emitter's scale does to sizes.
func (p *place) scale() float32 { return geom.Sqrt(geom.Abs(p.right.Cross(p.down))) }

// A locator finds the places of emitters.
type locator struct {
	family     sim.Family
	transforms arche.Finder[sim.Transform]
	poses      arche.Finder[interp.Pose]
	orders     arche.Finder[gpu.Order]
	screens    arche.Finder[gpu.Screen]
	visibility arche.Finder[gpu.Visibility]
	teleports  arche.Listener[sim.Teleport]
	jumped     buffer.Marks // by entity index
}

func newLocator(s *arche.Scope) locator {
	return locator{
		family: sim.NewFamily(s), transforms: arche.Lookup[sim.Transform](s), poses: arche.Lookup[interp.Pose](s),
		orders: arche.Lookup[gpu.Order](s), screens: arche.Lookup[gpu.Screen](s), visibility: arche.Lookup[gpu.Visibility](s),
		teleports: arche.Listen[sim.Teleport](s),
	}
}

// begin starts a frame.
func (l *locator) begin() {
	l.jumped.Clear()
	for _, teleport := range l.teleports.Events() {
		l.jumped.Add(teleport.Entity.Index())
	}
}

// place returns e's. An entity with no transform is at the origin.
func (l *locator) place(e arche.Entity) place {
	t := sim.At(0, 0)
	if own := l.transforms.Get(e); own != nil {
		t = *own
	}
	if pose := l.poses.Get(e); pose != nil {
		t.Position, t.Rotation = pose.Position, pose.Rotation
	}
	right := t.Rotation.OrNone().Rotate(geom.XY(1, 0)).Vec2().Unit()
	p := place{at: t.Position.Vec2(), right: right.Scale(t.Scale.X), down: geom.Vec2{X: -right.Y, Y: right.X}.Scale(t.Scale.Y)}

	order := gpu.Order{Inherit: true}
	for ; !e.IsZero(); e = l.family.Parent(e) {
		if order.Inherit {
			order = l.order(e)
		}
		visibility := l.visibility.Get(e)
		p.hidden = p.hidden || visibility != nil && visibility.Hidden
		p.run.Screen = p.run.Screen || l.screens.Get(e) != nil
		p.jumped = p.jumped || l.jumped.Has(e.Index())
	}
	p.run.Layer, p.run.YSort, p.run.Y = order.Layer, true, float32(math.Inf(1))
	if order.YSort {
		p.run.Y = p.at.Y + order.Offset
	}
	return p
}

func (l *locator) order(e arche.Entity) gpu.Order {
	if order := l.orders.Get(e); order != nil {
		return *order
	}
	return gpu.Order{}
}
