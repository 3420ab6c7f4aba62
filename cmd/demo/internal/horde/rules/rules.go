// Package rules is the horde's simulation. It knows nothing of pictures, menus or the network: it reads
// each player's actions and commands, and says what has happened with a [Cue].
package rules

import (
	"errors"
	"fmt"
	"image"

	"example.com/throng/app"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

// CellSize is the side of one of the map's cells, in pixels. Every length here is in pixels, and every
// time in seconds.
const CellSize = 16

// The collision layers. The map's tiles are on layer 0.
const (
	terrainLayer = iota
	foeLayer
	marcherLayer
	heroLayer
	structureLayer
)

const foes collide.Mask = 1<<foeLayer | 1<<marcherLayer

// These components come from the map's objects of the same class.
type (
	// Beacon is what the horde makes for, and the players defend.
	Beacon struct{}
	// A Lair is where foes come from.
	Lair struct{}
	// A Torch only gives light.
	Torch struct{}
	// A Breach is a part of the keep's wall that falls during the night.
	Breach struct {
		At float32 // the share of the night that has passed by then
	}
)

// Field is the resource that describes the map.
type Field struct {
	Map, Beacon arche.Entity
	Home        geom.Vec3 // where the beacon stands
	Cells       image.Rectangle
	// Walls and Works are layers of the map: what is solid, and the ground under what players have built.
	Walls, Works int
	Lairs        []geom.Vec3
	// Pristine is the map as it was loaded, for the next night.
	Pristine tile.Map
}

// CellAt returns the cell that holds a point.
func CellAt(p geom.Vec3) image.Point { return grid().CellAt(p) }

// Center returns the middle of a cell.
func Center(cell image.Point) geom.Vec3 { return grid().Box(cell).Center() }

func grid() tile.Grid { return tile.Grid{CellSize: geom.Vec2{X: CellSize, Y: CellSize}} }

// Install adds the game's systems and actions to a world.
func Install(w *arche.World) error {
	keys := arche.Resource[input.Bindings](w)
	keys.Bind("left", input.KeyA, input.KeyLeft, input.PadLeftStickLeft)
	keys.Bind("right", input.KeyD, input.KeyRight, input.PadLeftStickRight)
	keys.Bind("up", input.KeyW, input.KeyUp, input.PadLeftStickUp)
	keys.Bind("down", input.KeyS, input.KeyDown, input.PadLeftStickDown)
	keys.Bind("nova", input.KeySpace, input.PadRightTrigger)
	// No rule reads these, since the HUD turns them into commands. They are here so that they can be rebound.
	keys.Bind("build", input.KeyF, input.PadX)
	keys.Bind("sell", input.KeyR, input.PadLeftBumper)
	keys.Bind("next", input.KeyQ, input.PadRightBumper)
	w.Register(arche.TypeOf[Beacon](), arche.TypeOf[Lair](), arche.TypeOf[Torch]())

	// Those that search for foes come before those that spawn or despawn any, so that the index of
	// colliders is built once a tick.
	return errors.Join(level.Prepare(w), w.AddSystems(
		arche.System{Name: "menu-orders", Phase: arche.Input, After: []string{"input-tick"}, RealTime: true, Setup: setUpMenuOrders},
		arche.System{Name: "building", Phase: arche.Input, After: []string{"menu-orders"}, Setup: setUpBuilding},
		arche.System{Name: "heroes", Phase: arche.Input, After: []string{"building"}, Setup: setUpHeroes},
		arche.System{Name: "hunt", Phase: arche.Input, After: []string{"heroes"}, Setup: setUpHunt},
		arche.System{Name: "march", Phase: arche.Input, After: []string{"hunt"}, Setup: setUpMarch},
		nav.System(),
		sim.LifetimeSystem(),
		arche.System{Name: "fight", Setup: setUpFight},
		arche.System{Name: "towers", Setup: setUpTowers},
		arche.System{Name: "shots", Setup: setUpShots},
		arche.System{Name: "siege", Setup: setUpSiege},
		arche.System{Name: "embers", Setup: setUpEmbers},
		arche.System{Name: "reap", Setup: setUpReap},
		arche.System{Name: "night", Setup: setUpNight},
		arche.System{Name: "muster", Setup: setUpMuster},
	))
}

// Begin loads the map from the app's files, and starts the first night as the resource [Settings] says.
func Begin(a *app.App, path string) error {
	w := a.World
	if siege := arche.Resource[Settings](w).Siege; siege > MostFoes {
		return fmt.Errorf("horde: the map has room for %d foes, not %d", MostFoes, siege)
	}
	prefab := func(v arche.Value) arche.Entity { return w.Spawn(arche.With(arche.Disabled{}), v) }
	loaded, err := level.Load(a, path, level.Config{
		Kinds: map[string]tile.Kind{"Solid": tile.Solid()},
		Prefabs: map[string]arche.Entity{
			"Beacon": prefab(arche.With(Beacon{})), "Lair": prefab(arche.With(Lair{})),
			"Torch": prefab(arche.With(Torch{})), "Breach": prefab(arche.With(Breach{})),
		},
	})
	if err != nil {
		return err
	}
	field, err := survey(w, loaded)
	if err != nil {
		return err
	}
	if field.Beacon.IsZero() || len(field.Lairs) == 0 {
		return fmt.Errorf("horde: %s needs a Beacon and a Lair", path)
	}
	w.Add(field.Beacon, arche.With(nav.Goal{Map: field.Map}))
	*arche.Resource[Field](w) = field
	// A hero's field is built anew at each cell that he enters. This spreads that over three ticks.
	arche.Resource[nav.Budget](w).Cells = field.Cells.Dx() * field.Cells.Dy() / 3
	restart(w)
	return nil
}

func survey(w *arche.World, loaded *level.Level) (Field, error) {
	walls, err := loaded.Layer("walls")
	if err != nil {
		return Field{}, err
	}
	works, err := loaded.Layer("works")
	if err != nil {
		return Field{}, err
	}
	if walls.Entity.IsZero() || works.Entity != walls.Entity {
		return Field{}, errors.New(`horde: "walls" and "works" must be tile layers with the same offset`)
	}
	field := Field{Map: walls.Entity, Walls: walls.Index, Works: works.Index}
	field.Pristine, _ = arche.Get[tile.Map](w, field.Map)
	field.Cells = field.Pristine.Bounds()
	for _, object := range loaded.Objects {
		pose, _ := arche.Get[sim.Transform](w, object.Entity)
		switch object.Class {
		case "Beacon":
			field.Beacon, field.Home = object.Entity, pose.Position
		case "Lair":
			field.Lairs = append(field.Lairs, pose.Position)
		}
	}
	return field, nil
}

// grown returns a base that gains a share of itself with each rank.
func grown(base, share float32, ranks int) float32 {
	return float32(base * (1 + float32(share*float32(ranks))))
}
