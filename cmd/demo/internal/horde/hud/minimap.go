package hud

import (
	"image"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/look"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

const (
	minimapImage = "minimap"
	minimapSide  = 190
	// chartEvery is the ticks from one chart to the next.
	chartEvery = 6
	// breachWarning is how long before it falls a wall is marked, in seconds.
	breachWarning = 15
)

// minimap is an image with a pixel for each cell. A second view of the world would draw every foe and every
// tile again, to show no more than this.
type minimap struct {
	chart    *image.RGBA
	cells    []tile.Cell
	charted  int64 // the tick that it shows
	cracking bool  // a wall is about to fall
}

func (h *HUD) setUpMinimap(s *arche.Scope) arche.Job {
	canvas, view, assets := arche.WriteResource[gpu.Canvas](s), arche.WriteResource[gpu.View](s), arche.WriteResource[gpu.Assets](s)
	maps, horde, walls := arche.Lookup[tile.Map](s), s.Query(), s.Query()
	arche.Require[rules.Foe](horde)
	foes, breaches, places := arche.Read[sim.Transform](horde), arche.Read[rules.Breach](walls), arche.Read[sim.Transform](walls)
	m := &h.minimap
	s.OnRewind(func() { m.chart = nil })
	return func(c *arche.Chunk) {
		view.ScreenZoom, m.cracking = screenZoom(view), false
		if h.Hidden {
			return
		}
		if m.chart == nil || c.Tick() >= m.charted+chartEvery {
			m.charted = c.Tick()
			m.drawLand(*maps.Get(h.field.Map), h.field)
			for chunk := range horde.Chunks {
				m.drawFoes(foes.In(chunk))
			}
			if err := assets.Atlas.AddImage(minimapImage, m.chart); err != nil {
				s.Warn(err)
			}
		}
		f := h.frame(canvas, view, assets)
		for chunk := range walls.Chunks {
			for i, breach := range breaches.In(chunk) {
				if left := (breach.At - h.night.Progress) * float32(h.settings.Seconds); left > 0 && left < breachWarning && h.night.Outcome == rules.Undecided {
					m.cracking = true
					at, pulse := places.In(chunk)[i].Position, float32(c.Tick()%30)/30
					f.Circle(f.place(at), 3+9*pulse, gpu.Style{Color: alarm, Outline: 2})
					canvas.World(look.MarkLayer).Circle(at.Vec2(), 20+30*pulse, gpu.Style{Color: alarm.Fade(1 - pulse), Outline: 2})
				}
			}
		}
	}
}

func (m *minimap) drawLand(land tile.Map, field *rules.Field) {
	if m.chart == nil {
		m.chart, m.cells = image.NewRGBA(field.Cells), make([]tile.Cell, field.Cells.Dx()*field.Cells.Dy())
	}
	pixels := m.chart.Pix
	land.Read(field.Walls, field.Cells, m.cells)
	for i, cell := range m.cells {
		pixel := (*[4]byte)(pixels[4*i:])
		*pixel = [4]byte{20, 30, 34, 255}
		if cell != 0 {
			*pixel = [4]byte{84, 104, 118, 255}
		}
	}
	land.Read(field.Works, field.Cells, m.cells)
	for i, cell := range m.cells {
		if cell != 0 {
			*(*[4]byte)(pixels[4*i:]) = [4]byte{255, 205, 90, 255}
		}
	}
}

// drawFoes makes a cell more violet for each foe in it. About four fill one.
func (m *minimap) drawFoes(poses []sim.Transform) {
	for i := range poses {
		at := &poses[i].Position
		if cell := image.Pt(int(at.X/rules.CellSize), int(at.Y/rules.CellSize)); cell.In(m.chart.Rect) {
			pixel := m.chart.Pix[m.chart.PixOffset(cell.X, cell.Y):]
			pixel[0], pixel[1], pixel[2] = pixel[0]/2+100, pixel[1]/2+40, pixel[2]/2+120
		}
	}
}

// A frame paints on the minimap.
type frame struct {
	gpu.Painter
	corner geom.Vec2
	scale  float32
}

func (f frame) place(world geom.Vec3) geom.Vec2 { return f.corner.Add(world.Vec2().Scale(f.scale)) }

// frame paints the chart in the bottom right corner, with the view, the beacon and the heroes on it.
func (h *HUD) frame(canvas *gpu.Canvas, view *gpu.View, assets *gpu.Assets) frame {
	screen, theme := view.ScreenBounds(), Theme()
	r := gpu.Rect{X: screen.Width - margin - minimapSide, Y: screen.Height - margin - minimapSide, Width: minimapSide, Height: minimapSide}
	f := frame{canvas.Screen(-1), geom.Vec2{X: r.X, Y: r.Y}, minimapSide / float32(max(h.field.Cells.Dx(), h.field.Cells.Dy())*rules.CellSize)}
	f.Box(gpu.Rect{X: r.X - 2, Y: r.Y - 2, Width: r.Width + 4, Height: r.Height + 4}, gpu.Style{Color: theme.Border, Radius: 3})
	if chart, err := assets.Region(minimapImage); err == nil {
		f.Image(chart, r, gpu.Style{Smooth: true})
	}
	seen := view.Bounds()
	from := f.place(geom.XY(seen.X, seen.Y)).Max(f.corner)
	to := f.place(geom.XY(seen.X+seen.Width, seen.Y+seen.Height)).Min(geom.Vec2{X: r.X + r.Width, Y: r.Y + r.Height})
	f.Box(gpu.Rect{X: from.X, Y: from.Y, Width: to.X - from.X, Height: to.Y - from.Y}, gpu.Style{Color: gpu.Color{}.Fade(0.45), Outline: 1})
	f.Circle(f.place(h.field.Home), 3, gpu.Style{Color: gpu.RGB(255, 130, 40)})
	for seat := range h.night.Players {
		if p := &h.night.Players[seat]; p.Standing() {
			f.Circle(f.place(p.At), 2.5, gpu.Style{Color: look.PlayerColor(seat)})
		}
	}
	return f
}
