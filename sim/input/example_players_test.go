package input_test

import (
	"fmt"
	"log"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

type March struct {
	Units []arche.Entity
	To    geom.Vec2
}

func ExampleIssue() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	if err := w.AddSystems(append(input.Systems(), arche.System{Name: "obey", Setup: obey})...); err != nil {
		log.Print(err)
	}
	arche.Resource[input.Bindings](w).Bind("jump", input.KeySpace)
	latch := arche.Resource[input.Latch](w)
	latch.Rebind(1, "jump", input.KeyEnter) // a second player at this keyboard
	latch.Set(input.KeyEnter, 1)

	squad := []arche.Entity{w.Spawn(), w.Spawn()}
	if err := input.Issue(latch, 1, March{Units: squad, To: geom.Vec2{X: 40}}); err != nil {
		log.Print(err)
	}
	w.Step()
	// Output:
	// jumps: false true
	// player 1 sends 2 units to 40
}

func obey(s *arche.Scope) arche.Job {
	in := arche.ReadResource[input.State](s)
	return func(*arche.Chunk) {
		fmt.Println("jumps:", in.Player(0).Action("jump").Pressed, in.Player(1).Action("jump").Pressed)
		for player, march := range input.Commands[March](in) {
			fmt.Println("player", player, "sends", len(march.Units), "units to", march.To.X)
		}
	}
}
