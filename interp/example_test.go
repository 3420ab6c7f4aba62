package interp_test

import (
	"fmt"
	"log"

	"example.com/throng/arche"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A walker that is simulated on one tick in sixteen is still drawn a little further on every frame.
func Example() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	if err := w.AddSystems(append(interp.Systems(), sim.MotionSystem())...); err != nil {
		log.Print(err)
		return
	}
	walker := w.Spawn(
		arche.With(sim.At(100, 0)), arche.With(sim.Velocity{Linear: geom.XY(60, 0)}),
		arche.With(interp.History{}), arche.With(w.Deal(16)),
	)
	for range 3 {
		w.Step()
		w.Frame(1.0/60, 0)
		transform, _ := arche.Get[sim.Transform](w, walker)
		pose, _ := arche.Get[interp.Pose](w, walker)
		fmt.Printf("simulated at %.0f, drawn at %.0f\n", transform.Position.X, pose.Position.X)
	}
	// Output:
	// simulated at 100, drawn at 77
	// simulated at 100, drawn at 78
	// simulated at 100, drawn at 79
}
