// Command scout has a minimap, fog of war and a shader of its own. The scout follows the pointer.
package main

import (
	"embed"
	"errors"
	"log"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

//go:embed water.glsl
var files embed.FS

// The layers.
const (
	land = iota
	fog
	figures
	sight
)

const worldSide, mapSide = 3000, 200

// Water holds the uniforms of water.glsl.
type Water struct {
	Current geom.Vec2
	Foam    gpu.Color
}

func main() {
	if err := desktop.Run(desktop.Config{Title: "Scout", App: app.Config{Files: files}}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(a *app.App) error {
	w := a.World
	populate(w)

	p := arche.Resource[gpu.Pipeline](w)
	whole, shown := &gpu.View{Zoom: 1.0 * mapSide / worldSide}, gpu.LayerRange(land, figures)
	p.Passes = []gpu.Pass{
		{View: whole, Target: "explored", World: gpu.LayerRange(sight, sight)},
		{View: whole, Target: "minimap", World: shown},
		{World: shown, Screen: gpu.AllLayers()},
	}
	return errors.Join(
		p.AddTarget("explored", gpu.Target{Width: mapSide, Height: mapSide, Background: gpu.RGB(56, 60, 96), Keep: true}),
		p.AddTarget("minimap", gpu.Target{Width: mapSide, Height: mapSide}),
		gpu.AddMaterial(p, "water", "water.glsl", &Water{Current: geom.Vec2{X: 12}, Foam: gpu.RGB(220, 240, 255)}),
		w.AddSystems(arche.System{Name: "walk", Setup: walk}, arche.System{Name: "look", Phase: arche.Output, Setup: look}),
	)
}

func populate(w *arche.World) {
	square := func(x, y, side float32, tint gpu.Color, layer int8) arche.Entity {
		return w.Spawn(arche.With(sim.At(x, y).Scaled(side, side)), arche.With(gpu.Order{Layer: layer}),
			arche.With(gpu.Sprite{Image: w.Name(atlas.White), Tint: tint}))
	}
	square(0, 0, worldSide, gpu.RGB(104, 160, 84), land)
	random := w.Rand()
	for range 900 {
		square(random.Range(-1480, 1480), random.Range(-1480, 1480), random.Range(14, 36), gpu.RGB(40, 96, 60), land)
	}
	lake := square(300, 100, 420, gpu.RGB(50, 110, 200), land)
	w.Add(lake, arche.With(gpu.Effect{Material: w.Name("water")}))

	// The fog is what has been explored, stretched over the land and multiplied with it.
	w.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Order{Layer: fog}),
		arche.With(gpu.Sprite{Image: w.Name("explored"), Size: geom.Vec2{X: worldSide}, Blend: gpu.Multiply, Smooth: true}))

	const middle = 16 + mapSide/2
	frame := square(middle, middle, mapSide+4, gpu.RGB(230, 220, 190), land)
	w.Add(frame, arche.With(gpu.Screen{}))
	w.Spawn(arche.With(sim.At(middle, middle)), arche.With(gpu.Screen{}), arche.With(gpu.Order{Layer: figures}),
		arche.With(gpu.Sprite{Image: w.Name("minimap")}))

	scout := square(0, 0, 40, gpu.RGB(255, 80, 60), figures)
	w.Add(scout, arche.With(sim.Velocity{}), arche.With(interp.History{}), arche.With(gpu.Camera{Smoothing: 5}))
	arche.Resource[gpu.View](w).Camera = scout
}

func walk(s *arche.Scope) arche.Job {
	transforms, velocities := arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	in := arche.ReadResource[input.State](s)
	return func(c *arche.Chunk) {
		for i, t := range transforms.In(c) {
			velocities.In(c)[i].Linear = in.World.Vec3().Sub(t.Position).Unit().Scale(250)
		}
	}
}

// look paints what the scout can see. The target that it ends up in keeps it.
func look(s *arche.Scope) arche.Job {
	arche.Serial(s)
	poses, canvas := arche.Read[interp.Pose](s), arche.WriteResource[gpu.Canvas](s)
	return func(c *arche.Chunk) {
		for _, pose := range poses.In(c) {
			canvas.World(sight).Circle(pose.Position.Vec2(), 220, gpu.Style{})
		}
	}
}
