// A first program: ten thousand sparks chase the pointer.
package main

import (
	"log"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

func main() {
	if err := desktop.Run(desktop.Config{Title: "Sparks"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(a *app.App) error {
	w, random := a.World, a.World.Rand()
	spark := gpu.Sprite{Image: w.Name(atlas.White), Tint: gpu.RGB(255, 110, 30), Blend: gpu.Additive}
	for range 10_000 {
		at := sim.At(random.Range(-600, 600), random.Range(-340, 340)).Scaled(2, 2)
		w.Spawn(arche.With(at), arche.With(sim.Velocity{}), arche.With(interp.History{}), arche.With(spark))
	}
	return w.AddSystems(arche.System{Name: "chase", Setup: chase})
}

// chase asks for what it needs, and its job then runs on chunks of entities, on every core.
func chase(s *arche.Scope) arche.Job {
	transforms, velocities := arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	in := arche.ReadResource[input.State](s)
	return func(c *arche.Chunk) {
		pointer, v := in.World.Vec3(), velocities.In(c)
		for i, t := range transforms.In(c) {
			v[i].Linear = v[i].Linear.Lerp(pointer.Sub(t.Position).Unit().Scale(2000), 0.3*c.Dt())
		}
	}
}
