package ui

import (
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
)

// The measures of the profiler's chart, in units of screen space.
const (
	chartWidth   = 272
	chartMargin  = 12
	chartPadding = 14
	titleHeight  = 24
	graphHeight  = 44
	countsHeight = 46
	rowHeight    = 14
	minRowHeight = 10 // where the view is too low for them all
	nameWidth    = 100
	costWidth    = 36
	smallText    = 11

	budget = 1000.0 / 60 // milliseconds a frame
)

// A chart paints a profile over everything else.
type chart struct {
	typesetter
	view   *gpu.View
	stats  *gpu.Stats
	canvas *gpu.Canvas
	theme  Theme

	space    space
	brush    brush
	captions []caption // in the order in which they are written
	written  int
}

func newChart(s *arche.Scope) *chart {
	return &chart{
		typesetter: newTypesetter(s), theme: DefaultTheme(),
		view: arche.ReadResource[gpu.View](s), stats: arche.ReadResource[gpu.Stats](s), canvas: arche.WriteResource[gpu.Canvas](s),
	}
}

func (c *chart) paint(p *profile, settings *Profiler) {
	c.space, c.written = screenSpace(c.view), 0
	c.brush = brush{c.canvas.Screen(math.MaxInt8), &c.space}
	rows, longest := 0, float32(0)
	for i := range p.systems {
		if s := &p.systems[i]; s.listed() {
			rows, longest = rows+1, max(longest, s.mean)
		}
	}
	room := inset(c.space.view, chartMargin)
	anchor, network := settings.Anchor, &settings.Network
	fixed := float32(2*chartPadding + titleHeight + graphHeight + countsHeight)
	if network.Active {
		fixed += countsHeight
	}
	row := clamp((room.Height-fixed)/float32(rows), minRowHeight, rowHeight)
	height := fixed + float32(rows)*row
	frame := gpu.Rect{X: room.X + (room.Width-chartWidth)*anchor.X, Y: room.Y + max(room.Height-height, 0)*anchor.Y, Width: chartWidth, Height: height}
	c.brush.framed(frame, panelRounding*c.theme.Radius, c.theme.Panel, c.theme.Border)

	rest := inset(frame, chartPadding)
	c.paintTitle(cutTop(&rest, titleHeight), p)
	c.paintGraph(cutTop(&rest, graphHeight), p)
	c.paintCounts(cutTop(&rest, countsHeight), [...]count{{"entities", c.scope.Entities()}, {"sprites", c.stats.Sprites}, {"draw calls", c.stats.DrawCalls}})
	if network.Active {
		ping := int(network.Ping.Milliseconds())
		c.paintCounts(cutTop(&rest, countsHeight), [...]count{{"ping, ms", ping}, {"rolled back", network.Rollback}, {"stalls", int(network.Stalls)}})
	}
	for i := range p.systems {
		if s := &p.systems[i]; s.listed() {
			c.paintSystem(cutTop(&rest, row), s, longest)
		}
	}
}

// listed leaves out the systems that are off, or have never had anything to do.
func (s *systemCost) listed() bool { return s.Enabled && s.Total > 0 }

func cutTop(r *gpu.Rect, height float32) gpu.Rect {
	top := gpu.Rect{X: r.X, Y: r.Y, Width: r.Width, Height: height}
	r.Y, r.Height = r.Y+height, r.Height-height
	return top
}

func (c *chart) caption(size float32, text string, values ...float64) *caption {
	if c.written == len(c.captions) {
		c.captions = append(c.captions, caption{})
	}
	next := &c.captions[c.written]
	c.written++
	var fixed [4]float64
	copy(fixed[:], values)
	c.set(next, text, fixed, arche.Name{}, atlas.Style{Size: size, Density: c.space.density})
	return next
}

func (c *chart) muted() gpu.Color { return c.theme.Text.Fade(0.62) }

func (c *chart) paintTitle(r gpu.Rect, p *profile) {
	var rate, inSystems float64
	for i := range p.systems {
		inSystems += float64(p.systems[i].mean)
	}
	if p.mean > 0 {
		rate = 1000 / float64(p.mean)
	}
	r.Height -= 6
	c.brush.text(c.caption(15, "Frame {.1} ms", float64(p.mean)), r, 0, 0.5, c.theme.Text)
	c.brush.text(c.caption(smallText, "{.1} in systems  ·  {} fps", inSystems, rate), r, 1, 0.8, c.muted())
}

func (c *chart) paintGraph(r gpu.Rect, p *profile) {
	c.brush.box(r, gpu.Style{Color: c.theme.Control.Fade(0.45), Radius: 3})
	r = inset(r, 2)
	top, step := max(2*budget, 2*p.mean), r.Width/graphFrames
	for i := range graphFrames {
		ms := p.history[(p.frames+i)%graphFrames]
		color := gpu.RGB(92, 214, 150)
		if ms > 1.1*budget { // a frame that waits for the display may be a little late
			color = gpu.RGB(255, 184, 92)
		}
		height := r.Height * min(ms/top, 1)
		c.brush.box(gpu.Rect{X: r.X + float32(i)*step, Y: r.Y + r.Height - height, Width: step, Height: height}, gpu.Style{Color: color.Fade(0.85)})
	}
	c.brush.box(gpu.Rect{X: r.X, Y: r.Y + r.Height*(1-budget/top), Width: r.Width, Height: 1}, gpu.Style{Color: c.theme.Text.Fade(0.35)})
	c.brush.text(c.caption(smallText, " worst {.1} ms", float64(slices.Max(p.history[:]))), r, 0, 0, c.muted())
}

type count struct {
	name string
	n    int
}

func (c *chart) paintCounts(r gpu.Rect, counts [3]count) {
	r.Y, r.Width, r.Height = r.Y+6, r.Width/3, r.Height-14
	for _, count := range counts {
		c.brush.text(c.caption(15, "{,}", float64(count.n)), r, 0, 0, c.theme.Text)
		c.brush.text(c.caption(smallText, count.name), r, 0, 1, c.muted())
		r.X += r.Width
	}
}

func (c *chart) paintSystem(r gpu.Rect, s *systemCost, longest float32) {
	color := c.theme.Accent
	if s.Phase == arche.Output {
		color = gpu.RGB(186, 140, 255)
	}
	bar := gpu.Rect{X: r.X + nameWidth, Y: r.Center().Y - 3, Width: r.Width - nameWidth - costWidth, Height: 6}
	c.brush.box(bar, gpu.Style{Color: c.theme.Control.Fade(0.45), Radius: 2})
	bar.Width = max(bar.Width*clamp(s.mean/longest, 0, 1), 2)
	c.brush.box(bar, gpu.Style{Color: color, Radius: 2})
	c.brush.text(c.caption(smallText, s.Name), r, 0, 0.5, c.muted())
	c.brush.text(c.caption(smallText, "{.2}", float64(s.mean)), r, 1, 0.5, c.theme.Text)
}
