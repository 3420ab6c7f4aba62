package snippets_test

import (
	"fmt"
	"image"
	"slices"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

func dropCrate(w *arche.World) arche.Entity {
	floor := collide.Box(geom.XY(200, 20))
	floor.Silent = true // walls need not report each other
	w.Spawn(arche.With(sim.At(0, 110)), arche.With(floor))

	return w.Spawn(
		arche.With(sim.At(0, 0)), arche.With(collide.Box(geom.XY(16, 16))),
		arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}),
	)
}

func onGround(contacts *collide.Contacts, e arche.Entity) bool {
	for _, contact := range contacts.Of(e) {
		if contact.Kind&collide.Solid != 0 && contact.Normal.Y < 0 { // the way out is upwards
			return true
		}
	}
	return false
}

func Example_collision() {
	a := newApp(app.Config{})
	defer a.Close()
	crate, contacts := dropCrate(a.World), arche.Resource[collide.Contacts](a.World)
	play(a, 1)
	fmt.Println(onGround(contacts, crate))
	play(a, 60)
	fmt.Println(onGround(contacts, crate))
	// Output:
	// false
	// true
}

type Lookout struct{ Neighbours int }

func countNeighbours(s *arche.Scope) arche.Job {
	space := collide.NewSpace(s)
	transforms, lookouts := arche.Read[sim.Transform](s), arche.Write[Lookout](s)
	arche.Grain(s, 64) // there are few lookouts, and each is costly
	return func(c *arche.Chunk) {
		for i, transform := range transforms.In(c) {
			found := 0
			space.InRadius(transform.Position, 25, collide.All, func(arche.Entity) bool {
				found++
				return true // go on looking
			})
			lookouts.In(c)[i].Neighbours = found
		}
	}
}

func Example_space() {
	a := newApp(app.Config{})
	defer a.Close()
	w := a.World
	check(w.AddSystems(arche.System{Name: "count", Setup: countNeighbours}))
	dropCrate(w)
	tower := w.Spawn(arche.With(sim.At(10, 0)), arche.With(Lookout{}))
	play(a, 1)
	fmt.Println(arche.Edit[Lookout](w, tower).Neighbours)
	// Output: 1
}

const grass, rock = 1, 2 // id 0 is no tile

// buildField makes a field of 20 by 10 cells, with a wall part of the way across it.
func buildField(w *arche.World) (arche.Entity, error) {
	cells, err := tile.New(tile.Spec{
		CellSize: geom.Vec2{X: 16, Y: 16},
		Layers:   []tile.Layer{{Name: "ground"}},
		Kinds:    []tile.Kind{rock: tile.Solid()},
	})
	if err != nil {
		return arche.Entity{}, err
	}
	cells.Write(0, image.Rect(0, 0, 20, 10), slices.Repeat([]tile.Cell{grass}, 20*10))
	cells.Write(0, image.Rect(10, 0, 11, 7), slices.Repeat([]tile.Cell{rock}, 7))
	return w.Spawn(arche.With(sim.At(0, 0)), arche.With(cells)), nil
}

// drawField shows grass as the first tile of tiles.png, and rock as the second.
func drawField(w *arche.World, field arche.Entity) error {
	sheet := tilemap.Sheet{First: grass, Count: 2, Image: w.Name("tiles.png"), Tile: gpu.Crop{Width: 16, Height: 16}}
	w.Add(field,
		arche.With(tilemap.Tileset{Sheets: []tilemap.Sheet{sheet}}),
		arche.With(tilemap.Look{Layers: []tilemap.Layer{{Order: -1}}}),
	)
	return w.AddSystems(tilemap.System())
}

// dig turns the cell at a point of the world into grass.
func dig(w *arche.World, field arche.Entity, point geom.Vec3) {
	transform, _ := arche.Get[sim.Transform](w, field)
	cells := arche.Edit[tile.Map](w, field)
	cells.Set(0, cells.Grid(transform).CellAt(point), grass)
}

func Example_tileMap() {
	a := newApp(app.Config{})
	defer a.Close()
	w := a.World
	check(a.Atlas.AddImage("tiles.png", image.NewRGBA(image.Rect(0, 0, 32, 16))))
	field, err := buildField(w)
	check(err)
	check(drawField(w, field))
	dig(w, field, geom.XY(165, 20))
	play(a, 1)
	cells, _ := arche.Get[tile.Map](w, field)
	fmt.Println(arche.Resource[gpu.Stats](w).Quads, cells.At(0, image.Pt(10, 0)), cells.At(0, image.Pt(10, 1)))
	// Output: 200 2 1
}

// march sends twenty units to a flag. The entity field has a tile.Map.
func march(w *arche.World, field arche.Entity) error {
	flag := w.Spawn(arche.With(sim.At(260, 60)), arche.With(nav.Goal{Map: field}))
	for i := range 20 {
		w.Spawn(
			arche.With(sim.At(float32(20+i%5*14), float32(20+i/5*14))),
			arche.With(collide.Circle(6)), arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1}),
			arche.With(nav.Agent{Goal: flag, Speed: 120}),
		)
	}
	return w.AddSystems(nav.System())
}

func Example_navigation() {
	a := newApp(app.Config{})
	defer a.Close()
	field, err := buildField(a.World)
	check(err)
	check(march(a.World, field))
	play(a, 600)
	q, states := a.World.Query(), map[nav.State]int{}
	agents := arche.Read[nav.Agent](q)
	for c := range q.Chunks {
		for _, agent := range agents.In(c) {
			states[agent.State()]++
		}
	}
	fmt.Println(states)
	// Output: map[arrived:20]
}
