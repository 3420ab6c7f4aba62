package app_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// Effect is a game's own component, whose name the engine has since taken too.
type Effect struct{ Poison int }

func TestANewerTypeOfTheEngineLeavesItsShortNameToTheGames(t *testing.T) {
	g := newGame(t, 1)
	g.World.Register(arche.TypeOf[Effect]())
	g.files[playFile].Data = []byte(`{"entities": [{"components": {
		"Hero": {}, "Effect": {"poison": 3}, "Clip": {"rect": [1, 2, 3, 4]},
		"gpu.Effect": {"material": "flash", "color": "#ff0000", "values": [1, 0, 0, 0]}}}]}`)
	g.must(g.load())
	e, _ := g.hero()
	wantComponent(g, e, Effect{Poison: 3})
	wantComponent(g, e, gpu.Clip{Rect: gpu.Rect{X: 1, Y: 2, Width: 3, Height: 4}})
	wantComponent(g, e, gpu.Effect{Material: g.World.Name(gpu.Flash), Color: gpu.RGB(255, 0, 0), Values: [4]float32{1}})
}
