package city

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/scenery"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
)

const hint = "Click to follow someone  ·  drag to pan  ·  wheel to zoom  ·  0 shows the whole city"

// hud is the resource that knows the label which says who is being followed.
type hud struct{ Caption arche.Entity }

func addHUD(w *arche.World) {
	c := arche.Resource[census](w)
	panel := ui.Spawn(w, arche.Entity{},
		arche.With(ui.Box{X: 12, Y: -12, Width: 560, Height: 60, Anchor: geom.Vec2{Y: 1}}),
		arche.With(ui.Panel{Layout: ui.Vertical, Padding: 9, Framed: true}),
	)
	ui.Spawn(w, panel, arche.With(ui.Label{
		Text:   "{,} pedestrians   {,} animals   {,} cars   {,} trains",
		Values: [4]float64{float64(c.Pedestrians), float64(c.Animals), float64(c.Cars), float64(c.Trains)},
		Size:   17,
	}))
	arche.Resource[hud](w).Caption = ui.Spawn(w, panel, arche.With(ui.Label{Text: hint, Size: 14, Color: art.Hex(0xa9b2cc)}))
}

// setUpHUD rings the agent that is being followed, and says what it is doing.
func setUpHUD(s *arche.Scope) arche.Job {
	h, view, canvas := arche.ReadResource[hud](s), arche.ReadResource[gpu.View](s), arche.WriteResource[gpu.Canvas](s)
	agents, poses, statuses := arche.Lookup[agent](s), arche.Lookup[interp.Pose](s), arche.Lookup[interp.DrawnStatus](s)
	labels, manners := arche.LookupMut[ui.Label](s), allManners()
	radii := [kinds]float32{person: 1.3, dog: 1.4, pigeon: 1, car: 3.4, bus: 5.6, cab: 7, carriage: 7}
	return func(*arche.Chunk) {
		text := hint
		if a := agents.Get(view.Camera); a != nil {
			text = manners.of(a.Kind, interp.Status(*statuses.Get(view.Camera))).words
			at := poses.Get(view.Camera).Position
			ring := gpu.Style{Color: art.Hex(0xffffff), Outline: 2 / view.Zoom}
			canvas.World(scenery.RoofLayer+1).Circle(at.Vec2(), max(radii[a.Kind], 9/view.Zoom), ring)
		}
		if caption := labels.Edit(h.Caption); caption != nil {
			caption.Text = text
		}
	}
}
