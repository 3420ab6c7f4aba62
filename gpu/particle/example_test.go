package particle_test

import (
	"fmt"
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/particle"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func addFountain(w *arche.World) error {
	w.Spawn(arche.With(sim.At(0, 200)), arche.With(particle.Emitter{
		Rate: 400, Lifetime: particle.Between(1, 2),
		Direction: -math.Pi / 2, Spread: 0.4, Speed: particle.Between(200, 300), Gravity: geom.Vec2{Y: 300},
		SizeCurve: []float32{1, 2}, Colors: []gpu.Color{gpu.RGB(200, 230, 255), gpu.RGBA(40, 90, 255, 0)},
	}))
	return w.AddSystems(particle.System())
}

func Example() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	fmt.Println(w.AddSystems(gpu.Systems(gpu.Config{})...), addFountain(w))

	sparks := particle.Emitter{Spread: 2 * math.Pi, Speed: particle.Between(50, 150), SpeedCurve: []float32{1, 0}}
	err := arche.Resource[particle.Presets](w).Set(w.Name("sparks"), sparks, 1)
	arche.Send(w, particle.Burst{Preset: w.Name("sparks"), Count: 30, At: geom.Vec2{X: 100}})

	w.Frame(0.25, 0)
	fmt.Println(err, arche.Resource[particle.Stats](w).Particles)
	// Output:
	// <nil> <nil>
	// <nil> 130
}
