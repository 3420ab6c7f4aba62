package stress

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
)

const sliderHandler = "entities"

// The slider has ten stops for each power of ten from fewest to most.
const stops = 40

// panel is the resource that finds the widgets again, also after a load.
type panel struct{ Count, Slider arche.Entity }

func countAt(stop int) int {
	n := [...]int{100, 125, 160, 200, 250, 320, 400, 500, 640, 800}[stop%10]
	for range stop / 10 {
		n *= 10
	}
	return n
}

func spawnPanel(w *arche.World) {
	frame := ui.Spawn(w, arche.Entity{},
		arche.With(ui.Box{X: 12, Y: 12, Width: 232, Height: 84}),
		arche.With(ui.Panel{Layout: ui.Vertical, Padding: 12, Framed: true}))
	*arche.Resource[panel](w) = panel{
		Count:  ui.Spawn(w, frame, arche.With(ui.Label{Text: "{,} entities", Size: 20})),
		Slider: ui.Spawn(w, frame, arche.With(ui.Slider{Max: stops, Step: 1, Handler: w.Name(sliderHandler)})),
	}
	ui.Spawn(w, arche.Entity{}, arche.With(ui.Box{Y: -10, Anchor: geom.Vec2{X: 0.5, Y: 1}}), arche.With(ui.Label{
		Text: "+ − entities   ·   hold R rewind   ·   P pause   ·   S slow motion   ·   I interpolation   ·   drag and wheel   ·   F3 profiler",
		Size: 13, Color: gpu.RGB(150, 160, 200), Shadow: true,
	}))
}

func slide(w *arche.World, slider arche.Entity) {
	s, _ := arche.Get[ui.Slider](w, slider)
	resize(w, countAt(min(max(int(s.Value), 0), stops)))
}

func showCount(w *arche.World, n int) {
	p, stop := arche.Resource[panel](w), 0
	for stop < stops && countAt(stop) < n {
		stop++
	}
	arche.Edit[ui.Label](w, p.Count).Values[0] = float64(n)
	arche.Edit[ui.Slider](w, p.Slider).Value = float32(stop)
}
