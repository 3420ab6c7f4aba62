package hud

import (
	"image"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Minimap tags the ui.Box in which the level is painted.
type Minimap struct{}

// Traits implements arche.Traited.
func (Minimap) Traits() arche.Traits { return arche.Presentation }

// MinimapSystem returns the system "minimap".
func MinimapSystem() arche.System {
	return arche.System{Name: "minimap", Phase: arche.Output, After: []string{"ui-paint"}, Before: []string{"draw"}, Setup: setUpMinimap}
}

func setUpMinimap(s *arche.Scope) arche.Job {
	arche.Serial(s)
	arche.Require[Minimap](s)
	boxes, places, canvas := arche.Read[ui.Box](s), arche.Lookup[sim.Transform](s), arche.WriteResource[gpu.Canvas](s)
	m, run := arche.ReadResource[level.Map](s), arche.ReadResource[rules.Run](s)
	return func(c *arche.Chunk) {
		for i, box := range boxes.In(c) {
			if len(run.Rooms) == 0 {
				return
			}
			chart := fit(canvas.For(c.Entities()[i]), m, box.Rect())
			chart.paint(m, run.Rooms)
			if hero := places.Get(run.Hero); hero != nil {
				chart.Circle(chart.locate(hero.Position), 3, gpu.Style{})
			}
		}
	}
}

// A chart paints tiles small.
type chart struct {
	gpu.Painter
	tiles  image.Rectangle // that hold all the rooms
	center geom.Vec2
	scale  float32
}

func fit(p gpu.Painter, m *level.Map, in gpu.Rect) chart {
	c := chart{Painter: p, center: in.Center()}
	for _, room := range m.Rooms {
		c.tiles = c.tiles.Union(room)
	}
	size := level.Area(c.tiles).Size()
	c.scale = min(in.Width/size.X, in.Height/size.Y)
	return c
}

func (c chart) locate(p geom.Vec3) geom.Vec2 {
	p = p.Sub(level.Area(c.tiles).Center()).Scale(c.scale)
	return geom.Vec2{X: c.center.X + p.X, Y: c.center.Y + p.Y}
}

func (c chart) paint(m *level.Map, states []rules.Room) {
	for _, room := range m.Rooms {
		// Corridors are straight, and join the middles of rooms.
		middle := level.Area(room).Center()
		for _, way := range [...]image.Point{{1, 0}, {0, 1}} {
			end := level.TileOf(middle)
			for m.At(end.Add(way)).Open() {
				end = end.Add(way)
			}
			c.Line(c.locate(middle), c.locate(level.Center(end)), 3, gpu.Style{Color: gpu.RGB(90, 84, 120)})
		}
	}
	for i, room := range m.Rooms {
		from, to := c.locate(level.Area(room).Min), c.locate(level.Area(room).Max)
		r := gpu.Rect{X: from.X, Y: from.Y, Width: to.X - from.X, Height: to.Y - from.Y}
		fills := [...]gpu.Color{rules.Waiting: gpu.RGB(45, 39, 66), rules.Locked: gpu.RGB(190, 56, 72), rules.Cleared: gpu.RGB(120, 116, 156)}
		c.Box(r, gpu.Style{Color: fills[states[i].State], Radius: 2})
		if i == len(m.Rooms)-1 {
			c.Box(r, gpu.Style{Color: gpu.RGB(255, 200, 87), Radius: 2, Outline: 2})
		}
	}
}
