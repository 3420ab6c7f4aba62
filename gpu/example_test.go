package gpu_test

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func Example() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	screen := &gpu.Headless{Width: 640, Height: 480}
	if err := w.AddSystems(gpu.Systems(gpu.Config{Backend: screen})...); err != nil {
		panic(err)
	}

	hero := w.Spawn(
		arche.With(sim.At(2000, 300)),
		arche.With(gpu.Sprite{Image: w.Name(atlas.White), Tint: gpu.RGB(255, 160, 0), Size: geom.Vec2{X: 16, Y: 24}}),
		arche.With(gpu.Order{Layer: 1, YSort: true}),
		arche.With(gpu.Camera{Zoom: 3}),
	)
	arche.Resource[gpu.View](w).Camera = hero

	w.Frame(1.0/60, 0)
	fmt.Println(screen.Quads[0].Tint, "at", screen.Quads[0].Center, "in", arche.Resource[gpu.View](w).Bounds().Height, "rows")
	// Output: #ffa000 at {2000 300} in 160 rows
}

func ExampleCanvas() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	sights := arche.System{Name: "sights", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
		canvas, view := arche.WriteResource[gpu.Canvas](s), arche.ReadResource[gpu.View](s)
		return func(*arche.Chunk) {
			middle := view.ScreenBounds().Center()
			canvas.Screen(0).Circle(middle, 12, gpu.Style{Color: gpu.RGB(255, 0, 0), Outline: 2})
		}
	}}
	if err := w.AddSystems(append(gpu.Systems(gpu.Config{}), sights)...); err != nil {
		panic(err)
	}

	w.Frame(1.0/60, 0)
	fmt.Println(arche.Resource[gpu.Stats](w).Quads, "quad")
	// Output: 1 quad
}
