// Package scenery paints what never moves in the city. None of it is an entity: each frame paints
// the blocks in view from the plan, in as much detail as the zoom can show.
package scenery

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// Layers of the draw order. A canvas paints over the sprites of its layer, so trees and viaducts
// cover the street, and wires cover the trains.
const (
	groundLayer = -1
	streetLayer = 0 // where sprites are by default
	// TrainLayer is for sprites on the viaducts.
	TrainLayer = 1
	// RoofLayer is for what stands on those.
	RoofLayer = 2
)

// System returns the system "scenery". Traffic lights are shown late by a number of ticks, which
// should be as many as the traffic is.
func System(late int64) arche.System {
	return arche.System{Name: "scenery", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
		sc := &scenery{
			city: arche.ReadResource[plan.Plan](s), view: arche.ReadResource[gpu.View](s),
			canvas: arche.WriteResource[gpu.Canvas](s),
		}
		var err error
		if sc.spot, err = arche.WriteResource[gpu.Assets](s).Atlas.Region(art.Glow); err != nil {
			s.Fail(err)
		}
		return func(c *arche.Chunk) { sc.paint(max(c.Tick()-late, 0)) }
	}}
}

type scenery struct {
	brush
	city   *plan.Plan
	view   *gpu.View
	canvas *gpu.Canvas

	tick         int64
	near, middle bool // which details are large enough to see
	blocks       []plan.Block
}

func (s *scenery) paint(tick int64) {
	s.tick, s.near, s.middle = tick, s.view.Zoom > 3, s.view.Zoom > 0.9
	s.findBlocks()
	s.Painter = s.canvas.World(groundLayer)
	s.asphalt()
	s.each((*scenery).markings)
	s.each((*scenery).ground)
	s.each((*scenery).lamps)
	s.Painter = s.canvas.World(streetLayer)
	s.each((*scenery).trees)
	s.each((*scenery).viaductShadow)
	s.each((*scenery).viaduct)
	s.each((*scenery).tracks)
	s.Painter = s.canvas.World(RoofLayer)
	s.each((*scenery).wires)
}

func (s *scenery) findBlocks() {
	const overhang = 20 // of lamplight and shadows, beyond their block
	in := s.view.Bounds()
	left, top := plan.Cell(geom.XY(in.X-overhang, in.Y-overhang))
	right, bottom := plan.Cell(geom.XY(in.X+in.Width+overhang, in.Y+in.Height+overhang))
	s.blocks = s.blocks[:0]
	for row := max(top, 0); row <= min(bottom, s.city.Rows-1); row++ {
		for column := max(left, 0); column <= min(right, s.city.Columns-1); column++ {
			s.blocks = append(s.blocks, s.city.Block(column, row))
		}
	}
}

// each gives a pass every block in view. Each pass starts from the same random numbers, so that
// what one leaves out at some zoom does not change the next.
func (s *scenery) each(pass func(*scenery, *plan.Block)) {
	for i := range s.blocks {
		b := &s.blocks[i]
		rand := b.Rand
		pass(s, b)
		b.Rand = rand
	}
}

// A brush paints shapes by their centres.
type brush struct {
	gpu.Painter
	spot atlas.Region
}

func (b *brush) box(at geom.Vec3, halfX, halfY, radius float32, c gpu.Color) {
	b.Box(around(at, halfX, halfY), gpu.Style{Color: c, Radius: radius})
}

func (b *brush) frame(at geom.Vec3, halfX, halfY, radius, width float32, c gpu.Color) {
	b.Box(around(at, halfX, halfY), gpu.Style{Color: c, Radius: radius, Outline: width})
}

func (b *brush) disc(at geom.Vec3, radius float32, c gpu.Color) {
	b.Circle(at.Vec2(), radius, gpu.Style{Color: c})
}

func (b *brush) ring(at geom.Vec3, radius, width float32, c gpu.Color) {
	b.Circle(at.Vec2(), radius+width/2, gpu.Style{Color: c, Outline: width})
}

func (b *brush) line(from, to geom.Vec3, width float32, c gpu.Color) {
	b.Line(from.Vec2(), to.Vec2(), width, gpu.Style{Color: c})
}

// band paints a strip that reaches half its length each way along a heading, to the right of a point.
func (b *brush) band(at, heading geom.Vec3, half, right, width float32, c gpu.Color) {
	b.line(offset(at, heading, -half, right), offset(at, heading, half, right), width, c)
}

func (b *brush) glow(at geom.Vec3, radius float32, c gpu.Color) {
	b.Image(b.spot, around(at, radius, radius), gpu.Style{Color: c, Blend: gpu.Additive, Smooth: true})
}

func around(at geom.Vec3, halfX, halfY float32) gpu.Rect {
	return gpu.Rect{X: at.X - halfX, Y: at.Y - halfY, Width: 2 * halfX, Height: 2 * halfY}
}

// compass returns east, south, west and north.
func compass() [4]geom.Vec3 { return [4]geom.Vec3{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} }

// offset returns the point that lies some way ahead of another, and some way to the right.
func offset(from, heading geom.Vec3, ahead, right float32) geom.Vec3 {
	return from.Add(heading.Scale(ahead)).Add(plan.RightOf(heading).Scale(right))
}

func oneOf(r *arche.Rand, colours ...uint32) gpu.Color { return art.Hex(colours[r.IntN(len(colours))]) }
