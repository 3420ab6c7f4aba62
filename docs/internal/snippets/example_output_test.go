package snippets_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func spawnHero(w *arche.World) arche.Entity {
	hero := w.Spawn(
		arche.With(sim.At(2000, 300)),
		arche.With(gpu.Sprite{Image: w.Name(atlas.White), Tint: gpu.RGB(255, 160, 0), Size: geom.Vec2{X: 16, Y: 24}}),
		arche.With(gpu.Order{Layer: 1, YSort: true}),
		arche.With(gpu.Camera{Zoom: 3}),
	)
	arche.Resource[gpu.View](w).Camera = hero
	return hero
}

type fence struct {
	view     *gpu.View
	min, max geom.Vec2
}

func (f *fence) Aim(center geom.Vec2, zoom float32) (geom.Vec2, float32) {
	half := f.view.Size.Scale(0.5 / zoom)
	return center.Max(f.min.Add(half)).Min(f.max.Sub(half)), zoom
}

func Example_lens() {
	lens := &fence{}
	a := newApp(app.Config{Lens: lens})
	defer a.Close()
	*lens = fence{view: arche.Resource[gpu.View](a.World), max: geom.Vec2{X: 2100, Y: 1000}}
	a.World.Add(spawnHero(a.World), arche.With(gpu.Camera{Zoom: 2}))
	play(a, 1)
	fmt.Println(lens.view.Center.X, lens.view.Center.Y)
	// Output: 1780 300
}

var sights = arche.System{Name: "sights", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
	canvas, view := arche.WriteResource[gpu.Canvas](s), arche.ReadResource[gpu.View](s)
	return func(*arche.Chunk) {
		middle := view.ScreenBounds().Center()
		canvas.Screen(0).Circle(middle, 12, gpu.Style{Color: gpu.RGB(255, 0, 0), Outline: 2})
	}
}}

// printFrame sets up an app that has a hero, and prints what its first frame took.
func printFrame(setup func(w *arche.World, hero arche.Entity) error) {
	a := newApp(app.Config{Files: fstest.MapFS{"grey.glsl": {Data: []byte("vec4 shade(Fragment f) { return f.color * Amount; }")}}})
	defer a.Close()
	check(setup(a.World, spawnHero(a.World)))
	play(a, 1)
	stats := arche.Resource[gpu.Stats](a.World)
	fmt.Println("quads:", stats.Quads, "draw calls:", stats.DrawCalls)
}

func Example_drawing() {
	printFrame(func(w *arche.World, _ arche.Entity) error { return w.AddSystems(sights) })
	// Output: quads: 2 draw calls: 2
}

// splitScreen follows two entities, each of which has a gpu.Camera.
func splitScreen(w *arche.World, left, right arche.Entity) {
	arche.Resource[gpu.Pipeline](w).Passes = []gpu.Pass{
		{View: &gpu.View{Camera: left}, Area: gpu.Rect{Width: 0.5, Height: 1}, World: gpu.AllLayers()},
		{View: &gpu.View{Camera: right}, Area: gpu.Rect{X: 0.5, Width: 0.5, Height: 1}, World: gpu.AllLayers()},
		{Screen: gpu.AllLayers()}, // one HUD over both halves
	}
}

func Example_splitScreen() {
	printFrame(func(w *arche.World, hero arche.Entity) error {
		splitScreen(w, hero, w.Clone(hero, arche.With(sim.At(0, 0))))
		return nil
	})
	// Output: quads: 2 draw calls: 2
}

func addMinimap(w *arche.World) error {
	p := arche.Resource[gpu.Pipeline](w)
	p.Passes = []gpu.Pass{
		{View: &gpu.View{Zoom: 0.05}, Target: "minimap", World: gpu.AllLayers()},
		{World: gpu.AllLayers(), Screen: gpu.AllLayers()},
	}
	w.Spawn(arche.With(sim.At(110, 110)), arche.With(gpu.Screen{}), arche.With(gpu.Sprite{Image: w.Name("minimap")}))
	return p.AddTarget("minimap", gpu.Target{Width: 200, Height: 200})
}

func Example_minimap() {
	printFrame(func(w *arche.World, _ arche.Entity) error { return addMinimap(w) })
	// Output: quads: 3 draw calls: 3
}

func addNight(w *arche.World) error {
	const ground, walls, lights = 0, 1, 2 // draw layers
	torch := gpu.Sprite{Image: w.Name(atlas.White), Size: geom.Vec2{X: 400}, Tint: gpu.RGB(255, 200, 120)}
	w.Spawn(arche.With(sim.At(0, 0)), arche.With(torch), arche.With(gpu.Order{Layer: lights}))

	p, night := arche.Resource[gpu.Pipeline](w), &gpu.Lighting{Ambient: gpu.RGB(30, 30, 60)}
	lighting, err := night.Passes(p, gpu.Pass{}, gpu.Layers{}.With(lights), gpu.Layers{}.With(walls))
	if err != nil {
		return err
	}
	scene, hud := gpu.Pass{World: gpu.LayerRange(ground, walls)}, gpu.Pass{Screen: gpu.AllLayers()}
	p.Passes = slices.Concat([]gpu.Pass{scene}, lighting, []gpu.Pass{hud})
	return nil
}

func Example_lights() {
	printFrame(func(w *arche.World, _ arche.Entity) error { return addNight(w) })
	// Output: quads: 3 draw calls: 3
}

func flashRed(w *arche.World, e arche.Entity) {
	w.Add(e, arche.With(gpu.Effect{Material: w.Name(gpu.Flash), Color: gpu.RGB(255, 0, 0), Values: [4]float32{1}}))
}

type Grey struct{ Amount float32 }

func turnToStone(w *arche.World, statue arche.Entity) error {
	w.Add(statue, arche.With(gpu.Effect{Material: w.Name("grey")}))
	return gpu.AddMaterial(arche.Resource[gpu.Pipeline](w), "grey", "grey.glsl", &Grey{Amount: 0.8})
}

// greyWorld needs the material "grey". It leaves the HUD in colour.
func greyWorld(w *arche.World) error {
	p := arche.Resource[gpu.Pipeline](w)
	p.Passes = []gpu.Pass{
		{Target: "scene", World: gpu.AllLayers()},
		{Image: "scene", Material: "grey"},
		{Screen: gpu.AllLayers()},
	}
	return p.AddTarget("scene", gpu.Target{})
}

func Example_materials() {
	printFrame(func(w *arche.World, hero arche.Entity) error {
		flashRed(w, w.Clone(hero))
		check(turnToStone(w, hero))
		return greyWorld(w)
	})
	// Output: quads: 3 draw calls: 3
}

func addSparks(w *arche.World) error {
	sparks := particle.Emitter{Spread: 2 * math.Pi, Speed: particle.Between(50, 150), SpeedCurve: []float32{1, 0}}
	return arche.Resource[particle.Presets](w).Set(w.Name("sparks"), sparks, 1) // on draw layer 1
}

func explode(w *arche.World, at geom.Vec2) {
	arche.Send(w, particle.Burst{Preset: w.Name("sparks"), Count: 30, At: at})
}

func Example_burst() {
	a := newApp(app.Config{})
	defer a.Close()
	check(a.World.AddSystems(particle.System()))
	check(addSparks(a.World))
	explode(a.World, geom.Vec2{X: 100})
	play(a, 1)
	fmt.Println(arche.Resource[particle.Stats](a.World).Particles)
	// Output: 30
}

func click(w *arche.World) {
	arche.Send(w, audio.Play{Sound: w.Name("click.wav")})
}

func startEngine(w *arche.World, car arche.Entity) {
	hum := audio.NewSource(w.Name("engine.wav"))
	hum.Loop, hum.Volume = true, 0.5
	w.Add(car, arche.With(hum))
}

func Example_audio() {
	var speaker audio.Memory
	a := newApp(app.Config{Sound: &speaker})
	defer a.Close()
	check(a.Sounds.Add("click.wav", audio.Clip{Samples: []float32{0.5}}))
	check(a.Sounds.Add("engine.wav", audio.Clip{Samples: []float32{0.25}}))
	click(a.World)
	startEngine(a.World, a.World.Spawn())
	play(a, 1)
	stereo := make([]float32, 4)
	speaker.Render(stereo)
	fmt.Println(stereo)
	// Output: [0.625 0.625 0.125 0.125]
}

type Chest struct{ Gold int }

func loadTown(a *app.App) (*level.Level, error) {
	chest := a.World.Spawn(
		arche.With(arche.Disabled{}), arche.With(Chest{}),
		arche.With(collide.Collider{Solid: collide.All}), // with no Size, it takes the object's shape
	)
	return level.Load(a, "maps/town.tmx", level.Config{
		Prefabs: map[string]arche.Entity{"Chest": chest},
		Kinds:   map[string]tile.Kind{"Wall": tile.Solid()},
	})
}

func Example_level() {
	a, err := app.New(app.Config{Files: os.DirFS("../../../app/level/testdata"), World: arche.Config{Warn: func(error) {}}})
	check(err)
	defer a.Close()
	town, err := loadTown(a)
	check(err)
	rich, err := town.Object("rich")
	check(err)
	fmt.Println(arche.Edit[Chest](a.World, rich.Entity).Gold)
	// Output: 99
}
