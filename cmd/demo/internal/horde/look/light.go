package look

import (
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// lights puts the engine's light pass between the figures and what glows, and paints the steady lights.
type lights struct {
	options *Options
	sky     gpu.Lighting
}

func (l *lights) setUp(s *arche.Scope) arche.Job {
	pipeline := arche.WriteResource[gpu.Pipeline](s)
	lighting, err := l.sky.Passes(pipeline, gpu.Pass{}, gpu.Layers{}.With(lightLayer), gpu.Layers{})
	s.Fail(err)
	lit := slices.Concat([]gpu.Pass{{World: gpu.LayerRange(math.MinInt8, figureLayer)}}, lighting,
		[]gpu.Pass{{World: gpu.LayerRange(figureLayer+1, MarkLayer), Screen: gpu.AllLayers()}})
	flat := []gpu.Pass{{World: gpu.AllLayers().Without(lightLayer), Screen: gpu.AllLayers()}}

	night, field, canvas := arche.ReadResource[rules.Night](s), arche.ReadResource[rules.Field](s), arche.WriteResource[gpu.Canvas](s)
	torches, lairs := lamps[rules.Torch](s, 95, gpu.RGB(255, 95, 25)), lamps[rules.Lair](s, 240, gpu.RGB(210, 20, 90))
	return func(c *arche.Chunk) {
		if !l.options.Lights {
			pipeline.Passes = flat
			return
		}
		pipeline.Passes, l.sky.Ambient = lit, skyAt(night.Progress)
		p := canvas.World(lightLayer)
		torches(p, c.Tick())
		lairs(p, c.Tick())
		reach := 460 * geom.Sqrt(max(night.Beacon, 0)/rules.BeaconHealth)
		p.Circle(field.Home.Vec2(), reach*flicker(c.Tick(), 0), gpu.Style{Color: gpu.RGB(255, 160, 70)})
		for i := range night.Players {
			if hero := &night.Players[i]; hero.Standing() {
				p.Circle(hero.At.Vec2(), 150, gpu.Style{Color: gpu.RGB(170, 160, 120)})
			}
		}
	}
}

// lamps returns a function that paints a light at every entity that has a T.
func lamps[T any](s *arche.Scope, radius float32, color gpu.Color) func(p gpu.Painter, tick int64) {
	q := s.Query()
	arche.Require[T](q)
	places := arche.Read[sim.Transform](q)
	return func(p gpu.Painter, tick int64) {
		for c := range q.Chunks {
			for i, place := range places.In(c) {
				p.Circle(place.Position.Vec2(), radius*flicker(tick, i), gpu.Style{Color: color})
			}
		}
	}
}

// flicker returns a number near 1, from two waves that never quite repeat.
func flicker(tick int64, lamp int) float32 {
	t := float64(tick) + 40*float64(lamp)
	return float32(1 + 0.025*math.Sin(t*0.21) + 0.02*math.Sin(t*0.53))
}

// skyAt returns the ambient light: dusk, a long night, and dawn.
func skyAt(progress float32) gpu.Color {
	const twilight = 0.12 // of the night, at each end
	dusk, dark, dawn := gpu.RGB(150, 120, 160), gpu.RGB(112, 110, 168), gpu.RGB(255, 225, 205)
	if progress < twilight {
		return dusk.Lerp(dark, progress/twilight)
	}
	rise := max(progress-(1-twilight), 0) / twilight
	return dark.Lerp(dawn, min(rise*rise*rise, 1))
}
