package tween_test

import (
	"fmt"

	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func Example() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	err := w.AddSystems(tween.System(), sim.LifetimeSystem())
	coin := w.Spawn(
		arche.With(sim.At(0, 0)),
		arche.With(tween.Move{To: geom.XY(0, -40), Timer: tween.Timer{Seconds: 0.5, Ease: tween.OutBack}}),
		arche.With(sim.Lifetime{Seconds: 1}),
	)

	for range 30 {
		w.Step()
	}
	fmt.Println(err, arche.Edit[sim.Transform](w, coin).Position.Y)
	for range 30 {
		w.Step()
	}
	fmt.Println(w.Alive(coin))
	// Output:
	// <nil> -40
	// false
}
