package input_test

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

func Example() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	arche.Resource[input.Bindings](w).Bind("jump", input.KeySpace, input.PadA)
	jump := arche.System{Name: "jump", Setup: func(s *arche.Scope) arche.Job {
		in := arche.ReadResource[input.State](s)
		return func(c *arche.Chunk) {
			if in.Action("jump").Pressed {
				fmt.Println("jump on tick", c.Tick())
			}
		}
	}}
	if err := w.AddSystems(append(input.Systems(), jump)...); err != nil {
		panic(err)
	}

	w.Step()
	arche.Resource[input.Latch](w).Set(input.PadA, 1) // a window does this
	w.Step()
	w.Step()
	// Output: jump on tick 2
}
