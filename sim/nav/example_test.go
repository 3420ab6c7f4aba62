package nav_test

import (
	"fmt"
	"image"
	"log"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

func Example() {
	w := arche.NewWorld(arche.Config{})
	if err := w.AddSystems(append(collide.Systems(), sim.MotionSystem(), nav.System())...); err != nil {
		log.Fatal(err)
	}
	m := drawn(`
		############
		#....#.....#
		#....#.....#
		#..........#
		############`)

	level := w.Spawn(arche.With(sim.At(0, 0)), arche.With(m))
	flag := w.Spawn(arche.With(sim.At(140, 35)), arche.With(nav.Goal{Map: level}))
	unit := w.Spawn(arche.With(sim.At(24, 24)), arche.With(sim.Velocity{}),
		arche.With(collide.Circle(6)), arche.With(sim.RigidBody{Mass: 1}),
		arche.With(nav.Agent{Goal: flag, Speed: 120}))

	report := func() {
		for range 120 {
			w.Step()
		}
		agent, _ := arche.Get[nav.Agent](w, unit)
		fmt.Println(agent.State())
	}
	report()

	arche.Edit[tile.Map](w, level).Set(0, image.Pt(5, 3), wall)   // shut the door
	arche.Edit[sim.Transform](w, flag).Position = geom.XY(24, 24) // and call the unit back
	report()
	w.Close()
	// Output:
	// arrived
	// stranded
}

func ExampleFinder() {
	m := drawn(`
		.#.
		.#.
		...`)
	from, to := geom.XY(8, 8), geom.XY(40, 8)

	cells := m.Grid(sim.At(0, 0)) // where the map's entity is
	var finder nav.Finder
	path, err := finder.Find(m, cells, from, to, 6)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path.Waypoints, path.Reaches, nav.LineOfSight(m, cells, from, to, 0))
	// Output: [{8 8 0} {8 40 0} {40 40 0} {40 8 0}] true false
}
