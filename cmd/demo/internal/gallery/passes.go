package gallery

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// The targets.
const (
	viewsTarget    = "views"
	minimapTarget  = "minimap"
	exploredTarget = "explored"
	ringsTarget    = "rings without mipmaps"
)

const sightRadius = 130

// passes is the system that puts the frame together.
type passes struct {
	g        *gallery
	pipeline *gpu.Pipeline
	view     *gpu.View
	canvas   *gpu.Canvas
	checks   arche.Finder[ui.Checkbox]
	places   arche.Finder[sim.Transform]

	occluders *arche.Query
	colliders arche.Reader[collide.Collider]

	day, dusk []gpu.Pass
	window    gpu.View // on the meadow, between the cards
	closeUp   gpu.View // on the hero, in the left half of a card
}

func setUpPasses(s *arche.Scope) arche.Job {
	q := s.Query()
	arche.Exclude[light](q)
	p := &passes{
		g: arche.ReadResource[gallery](s), pipeline: arche.WriteResource[gpu.Pipeline](s),
		view: arche.WriteResource[gpu.View](s), canvas: arche.WriteResource[gpu.Canvas](s),
		checks: arche.Lookup[ui.Checkbox](q), places: arche.Lookup[sim.Transform](q),
		occluders: q, colliders: arche.Read[collide.Collider](q),
	}
	s.Fail(p.plan())
	return p.frame
}

func (p *passes) plan() error {
	meadow := gpu.LayerRange(groundLayer, lightLayer)
	whole, fire := &gpu.View{Zoom: 0.33}, &gpu.View{Zoom: 2}
	cards := []gpu.Pass{
		{View: &p.closeUp, Target: viewsTarget, Area: gpu.Rect{Width: 0.49, Height: 1}, World: meadow},
		{View: fire, Target: viewsTarget, Area: gpu.Rect{X: 0.51, Width: 0.49, Height: 1}, World: meadow, Material: sepiaShader},
		{View: whole, Target: exploredTarget, World: gpu.Layers{}.With(sightLayer)},
		{View: whole, Target: minimapTarget, World: meadow},
		{Target: minimapTarget, Image: exploredTarget, Style: gpu.Style{Blend: gpu.Multiply}},
		{Target: ringsTarget, Image: ringsImage},
	}
	scene := []gpu.Pass{{View: &p.window, World: meadow}}
	overlays := []gpu.Pass{{World: gpu.LayerRange(sightLayer+1, math.MaxInt8).With(calloutLayer), Screen: gpu.AllLayers()}}
	lighting := &gpu.Lighting{Ambient: gpu.RGB(140, 140, 190)}
	lights, err := lighting.Passes(p.pipeline, scene[0], gpu.Layers{}.With(beamLayer), gpu.Layers{}.With(occluderLayer))
	p.day, p.dusk = slices.Concat(cards, scene, overlays), slices.Concat(cards, scene, lights, overlays)

	card := gpu.Target{Width: 2 * stageWidth, Height: 2 * stageHeight} // sharp in a large window too
	fog := card
	fog.Background, fog.Keep = gpu.RGB(84, 84, 130), true
	return cmp.Or(err,
		p.pipeline.AddTarget(viewsTarget, card), p.pipeline.AddTarget(minimapTarget, card), p.pipeline.AddTarget(exploredTarget, fog),
		p.pipeline.AddTarget(ringsTarget, gpu.Target{Width: ringsSide, Height: ringsSide}))
}

// checked takes a checkbox that an older save lacks to be clear.
func checked(checks arche.Finder[ui.Checkbox], e arche.Entity) bool {
	box := checks.Get(e)
	return box != nil && box.Checked
}

func (p *passes) frame(c *arche.Chunk) {
	p.pipeline.Passes, p.pipeline.Resolution, p.view.Angle = p.day, image.Point{}, 0
	if checked(p.checks, p.g.Lights) {
		p.pipeline.Passes = p.dusk
		p.paintOccluders()
	}
	if checked(p.checks, p.g.Coarse) {
		p.pipeline.Resolution = image.Pt(viewWidth/2, viewHeight/2)
	}
	sway := float32(math.Sin((float64(c.Tick()) + float64(c.Fraction())) / 90))
	if checked(p.checks, p.g.Turn) {
		p.view.Angle = 0.4 * sway
	}
	p.fitWindow()
	if hero := p.places.Get(p.g.Hero); hero != nil {
		p.closeUp.Center, p.closeUp.Zoom, p.closeUp.Angle = hero.Position.Vec2().Sub(geom.Vec2{Y: 11}), 3, sway
		p.canvas.World(sightLayer).Circle(hero.Position.Vec2(), sightRadius, gpu.Style{})
	}
}

// fitWindow has the meadow drawn and lit only where no card will cover it, just as the main view sees it.
func (p *passes) fitWindow() {
	screen := p.view.ScreenBounds()
	area := gpu.Rect{
		X: sideWidth / screen.Width, Width: 1 - 2*sideWidth/screen.Width,
		Y: gap / screen.Height, Height: 1 - (gap+bottomHeight)/screen.Height,
	}
	for i := range p.pipeline.Passes {
		if pass := &p.pipeline.Passes[i]; pass.View == &p.window {
			pass.Area = area
		}
	}
	fromMiddle := geom.Vec2{Y: (gap - bottomHeight) / 2 * p.view.ScreenZoom / p.view.Zoom}
	p.window.Center, p.window.Zoom, p.window.Angle = p.view.Center.Add(fromMiddle.Turned(p.view.Angle)), p.view.Zoom, p.view.Angle
}

// paintOccluders has whatever is solid cast a shadow from its feet.
func (p *passes) paintOccluders() {
	for c := range p.occluders.Chunks {
		for i, collider := range p.colliders.In(c) {
			if feet := p.places.Get(c.Entities()[i]); feet != nil && collider.Solid != 0 {
				p.canvas.World(occluderLayer).Circle(feet.Position.Add(collider.Offset).Vec2(), collider.Size.X/2, gpu.Style{})
			}
		}
	}
}
