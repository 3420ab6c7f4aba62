package gpu_test

import (
	"fmt"
	"image"
	"io/fs"
	"slices"
	"testing/fstest"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func drawingWorld(files fs.FS) *arche.World {
	w := arche.NewWorld(arche.Config{Warn: func(err error) { fmt.Println(err) }})
	if err := w.AddSystems(gpu.Systems(gpu.Config{Atlas: atlas.New(files)})...); err != nil {
		panic(err)
	}
	return w
}

func spawnDot(w *arche.World, x float32) arche.Entity {
	return w.Spawn(arche.With(sim.At(x, 0)), arche.With(gpu.Sprite{Image: w.Name(atlas.White)}), arche.With(gpu.Camera{}))
}

func printFrame(w *arche.World) {
	w.Frame(1.0/60, 0)
	fmt.Println("draw calls:", arche.Resource[gpu.Stats](w).DrawCalls)
}

func ExamplePipeline() {
	w := drawingWorld(nil)
	defer w.Close()
	ann, bob := spawnDot(w, -5000), spawnDot(w, 5000)

	p := arche.Resource[gpu.Pipeline](w)
	left, right := &gpu.View{Camera: ann}, &gpu.View{Camera: bob}
	p.Passes = []gpu.Pass{
		{View: left, Area: gpu.Rect{Width: 0.5, Height: 1}, World: gpu.AllLayers()},
		{View: right, Area: gpu.Rect{X: 0.5, Width: 0.5, Height: 1}, World: gpu.AllLayers()},
		{Screen: gpu.AllLayers()},
	}

	printFrame(w)
	// Output: draw calls: 2
}

func ExamplePipeline_AddTarget() {
	w := drawingWorld(nil)
	defer w.Close()
	p := arche.Resource[gpu.Pipeline](w)
	spawnDot(w, 0)

	err := p.AddTarget("minimap", gpu.Target{Width: 200, Height: 200})
	p.Passes = []gpu.Pass{
		{View: &gpu.View{Zoom: 0.05}, Target: "minimap", World: gpu.AllLayers()},
		{World: gpu.AllLayers(), Screen: gpu.AllLayers()},
	}
	w.Spawn(arche.With(sim.At(110, 110)), arche.With(gpu.Screen{}), arche.With(gpu.Sprite{Image: w.Name("minimap")}))
	if err != nil {
		panic(err)
	}

	printFrame(w)
	// Output: draw calls: 3
}

func ExamplePipeline_resolution() {
	w := drawingWorld(nil)
	defer w.Close()
	p := arche.Resource[gpu.Pipeline](w)

	p.Resolution = image.Pt(320, 180)

	w.Frame(1.0/60, 0)
	fmt.Println(arche.Resource[gpu.View](w).Size)
	// Output: {320 180}
}

func ExampleClip() {
	w := drawingWorld(nil)
	defer w.Close()
	list := spawnDot(w, 0)
	spawnDot(w, 10)

	w.Add(list, arche.With(gpu.Clip{Rect: gpu.Rect{X: 20, Y: 20, Width: 200, Height: 300}}))

	printFrame(w)
	// Output: draw calls: 2
}

func ExampleLighting() {
	w := drawingWorld(nil)
	defer w.Close()
	p := arche.Resource[gpu.Pipeline](w)
	spawnDot(w, 0)

	const ground, walls, lights = 0, 1, 2
	night := &gpu.Lighting{Ambient: gpu.RGB(30, 30, 60)}
	lit, err := night.Passes(p, gpu.Pass{}, gpu.Layers{}.With(lights), gpu.Layers{}.With(walls))
	p.Passes = slices.Concat([]gpu.Pass{{World: gpu.LayerRange(ground, walls)}}, lit, []gpu.Pass{{Screen: gpu.AllLayers()}})

	torch := gpu.Sprite{Image: w.Name(atlas.White), Size: geom.Vec2{X: 400}, Tint: gpu.RGB(255, 200, 120)}
	w.Spawn(arche.With(sim.At(0, 0)), arche.With(torch), arche.With(gpu.Order{Layer: lights}))
	if err != nil {
		panic(err)
	}

	printFrame(w)
	// Output: draw calls: 3
}

func ExampleEffect() {
	w := drawingWorld(nil)
	defer w.Close()
	hero := spawnDot(w, 0)
	spawnDot(w, 10)

	w.Add(hero, arche.With(gpu.Effect{Material: w.Name(gpu.Flash), Color: gpu.RGB(255, 0, 0), Values: [4]float32{1}}))

	printFrame(w)
	// Output: draw calls: 1
}

func ExamplePalette() {
	w := drawingWorld(nil)
	defer w.Close()
	p := arche.Resource[gpu.Pipeline](w)
	if err := arche.Resource[gpu.Assets](w).Atlas.AddImage("teams.png", image.NewRGBA(image.Rect(0, 0, 16, 3))); err != nil {
		panic(err)
	}

	err := gpu.AddMaterial(p, "teams", gpu.PaletteSwap, &gpu.Palette{Colors: "teams.png"})
	if err != nil {
		panic(err)
	}
	w.Add(spawnDot(w, 0), arche.With(gpu.Effect{Material: w.Name("teams"), Values: [4]float32{2}}))

	printFrame(w)
	// Output: draw calls: 1
}

const greyShader = `vec4 shade(Fragment f) {
	float grey = dot(f.color.rgb, vec3(0.3, 0.6, 0.1));
	return vec4(mix(f.color.rgb, vec3(grey), Amount), f.color.a);
}
`

func ExampleAddMaterial() {
	w := drawingWorld(fstest.MapFS{"grey.glsl": {Data: []byte(greyShader)}})
	defer w.Close()
	p := arche.Resource[gpu.Pipeline](w)
	statue := spawnDot(w, 0)

	grey := &struct{ Amount float32 }{Amount: 0.8}
	err := gpu.AddMaterial(p, "grey", "grey.glsl", grey)
	w.Add(statue, arche.With(gpu.Effect{Material: w.Name("grey")}))
	if err != nil {
		panic(err)
	}

	err = p.AddTarget("scene", gpu.Target{})
	p.Passes = []gpu.Pass{
		{Target: "scene", World: gpu.AllLayers()},
		{Image: "scene", Material: "grey", Screen: gpu.AllLayers()},
	}
	if err != nil {
		panic(err)
	}

	printFrame(w)
	// Output: draw calls: 2
}
