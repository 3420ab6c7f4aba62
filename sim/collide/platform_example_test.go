package collide_test

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func ExamplePlatform() {
	w := physicsWorld()
	defer w.Close()

	w.Spawn(arche.With(sim.At(0, 10)), arche.With(collide.Box(geom.XY(80, 4))),
		arche.With(sim.Velocity{Linear: geom.XY(60, 0)}), arche.With(collide.Platform{OneWay: true}))
	hero := w.Spawn(arche.With(sim.At(0, 0)), arche.With(collide.Box(geom.XY(16, 16))),
		arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}))
	for range 60 {
		w.Step()
	}
	pose, _ := arche.Get[sim.Transform](w, hero)
	fmt.Printf("carried to x = %.0f\n", pose.Position.X)

	w.Add(hero, arche.With(collide.DropThrough{})) // the player presses Down
	w.Step()
	w.Remove(hero, arche.TypeOf[collide.DropThrough]())
	w.Step()
	fmt.Println("contacts:", len(arche.Resource[collide.Contacts](w).Of(hero)))
	// Output:
	// carried to x = 59
	// contacts: 0
}
