package tile_test

import (
	"fmt"
	"image"
	"log"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func Example() {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	if err := w.AddSystems(append(collide.Systems(), sim.GravitySystem(), sim.MotionSystem())...); err != nil {
		log.Panic(err)
	}

	const rock = 1 // id 0 is no tile
	cells, err := tile.New(tile.Spec{
		CellSize: geom.Vec2{X: 16, Y: 16},
		Layers:   []tile.Layer{{Name: "ground"}},
		Kinds:    []tile.Kind{rock: tile.Solid()},
	})
	if err != nil {
		log.Panic(err)
	}
	cells.Write(0, image.Rect(0, 5, 4, 6), []tile.Cell{rock, rock, rock, rock})
	pose := sim.At(0, 0)
	level := w.Spawn(arche.With(pose), arche.With(cells))
	drill := w.Spawn(arche.With(sim.At(40, 0)), arche.With(collide.Box(geom.XY(10, 10))),
		arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}))

	for range 60 {
		w.Step()
		for _, contact := range arche.Resource[collide.Contacts](w).Of(drill) {
			m := arche.Edit[tile.Map](w, level)
			at := m.Grid(pose).CellAt(contact.Point)
			m.Set(0, at, 0)
			fmt.Println("dug out", at)
		}
	}
	// Output: dug out (2,5)
}
