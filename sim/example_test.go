package sim_test

import (
	"fmt"
	"log"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func ExampleAttach() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	if err := w.AddSystems(sim.MotionSystem(), sim.HierarchySystem()); err != nil {
		log.Print(err)
		return
	}
	ship := w.Spawn(arche.With(sim.At(100, 0)), arche.With(sim.Velocity{Linear: geom.XY(60, 0)}))
	turret := w.Spawn(arche.With(sim.At(0, -8)))
	if err := sim.Attach(w, turret, ship, sim.KeepLocal); err != nil {
		log.Print(err)
		return
	}
	w.Step()
	fmt.Println(arche.Edit[sim.Transform](w, turret).Position)
	// Output: {101 -8 0}
}

func ExamplePath() {
	road := sim.Path{Waypoints: []geom.Vec3{geom.XY(0, 0), geom.XY(30, 0), geom.XY(30, 40)}, Closed: true}
	road.Build()
	position, heading := road.At(50)
	fmt.Println(road.Length(), position, heading)
	// Output: 120 {30 20 0} {0 1 0}
}
