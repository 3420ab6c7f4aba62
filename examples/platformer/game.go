package main

import (
	"example.com/throng/app"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
	"example.com/throng/sim/tile"
)

// The properties of the objects in the map set these fields.
type (
	Hero struct{ Speed, Jump float32 }
	Lift struct {
		Route arche.Entity // a polyline
		Speed float32
	}
	Coin struct{}
	Flag struct{}
)

// Game is a resource.
type Game struct {
	Start geom.Vec3
	Coins int
	Won   bool
}

// heroes is the hero's collision layer. All else is on layer 0.
const heroes = 1

func load(a *app.App) (*level.Level, error) {
	prefab := func(components ...arche.Value) arche.Entity {
		return a.World.Spawn(append(components, arche.With(arche.Disabled{}))...)
	}
	// A collider with no size takes its object's.
	body, pickup := collide.Collider{Layer: heroes, Solid: collide.All}, collide.Collider{Trigger: 1 << heroes}
	moving, smooth := arche.With(sim.Velocity{}), arche.With(interp.History{})
	hazard := tile.Solid()
	hazard.Trigger = true
	return level.Load(a, "assets/meadow.tmx", level.Config{
		Prefabs: map[string]arche.Entity{
			"Hero": prefab(arche.With(Hero{}), arche.With(body), arche.With(sim.RigidBody{Mass: 1, Gravity: true}), moving, smooth),
			"Lift": prefab(arche.With(Lift{}), arche.With(collide.Collider{Solid: collide.All}), arche.With(collide.Platform{OneWay: true}), moving, smooth),
			"Coin": prefab(arche.With(Coin{}), arche.With(pickup)),
			"Flag": prefab(arche.With(Flag{}), arche.With(pickup)),
		},
		Kinds: map[string]tile.Kind{"Wall": tile.Solid(), "Hazard": hazard},
	})
}

func setup(a *app.App) error {
	meadow, err := load(a)
	if err != nil {
		return err
	}
	object, err := meadow.Object("Hero")
	if err != nil {
		return err
	}
	w, hero := a.World, object.Entity
	start, _ := arche.Get[sim.Transform](w, hero)
	arche.Resource[Game](w).Start = start.Position
	w.Add(hero, arche.With(gpu.Camera{Zoom: 3}))
	view := arche.Resource[gpu.View](w)
	view.Camera, view.Background = hero, meadow.Background
	ui.Spawn(w, arche.Entity{}, arche.With(ui.Box{X: 20, Y: 16}), arche.With(ui.Label{Size: 24, Color: gpu.RGB(35, 35, 54)}))

	keys := arche.Resource[input.Bindings](w)
	keys.Bind("left", input.KeyLeft, input.PadLeftStickLeft)
	keys.Bind("right", input.KeyRight, input.PadLeftStickRight)
	keys.Bind("down", input.KeyDown, input.PadLeftStickDown)
	keys.Bind("jump", input.KeySpace, input.KeyUp, input.PadA)
	corner := geom.Vec2{X: float32(meadow.Bounds.Max.X), Y: float32(meadow.Bounds.Max.Y)}
	return w.AddSystems(
		arche.System{Name: "run", Phase: arche.Input, Setup: run},
		arche.System{Name: "lift", Phase: arche.Input, Setup: lift},
		arche.System{Name: "touch", Setup: touch},
		arche.System{Name: "face", Phase: arche.Output, Setup: face},
		arche.System{Name: "frame", Phase: arche.Output, Setup: frameWithin(corner)},
		arche.System{Name: "hud", Phase: arche.Output, Setup: hud},
	)
}

func run(s *arche.Scope) arche.Job {
	in, contacts, later := arche.ReadResource[input.State](s), arche.ReadResource[collide.Contacts](s), arche.Defer(s)
	runners, velocities := arche.Read[Hero](s), arche.Write[sim.Velocity](s)
	return func(c *arche.Chunk) {
		for i, e := range c.Entities() {
			hero, v := runners.In(c)[i], &velocities.In(c)[i].Linear
			v.X = hero.Speed * (in.Action("right").Value - in.Action("left").Value)
			if in.Action("jump").Pressed && stands(contacts.Of(e)) {
				v.Y = -hero.Jump
			}
			if in.Action("down").Pressed {
				later.Add(c, e, arche.With(collide.DropThrough{}))
			} else {
				later.Remove(c, e, arche.TypeOf[collide.DropThrough]())
			}
		}
	}
}

func stands(contacts []collide.Contact) bool {
	for _, contact := range contacts {
		if contact.Kind&collide.Solid != 0 && contact.Normal.Y < 0 {
			return true
		}
	}
	return false
}

// lift sends each one to and fro along its route.
func lift(s *arche.Scope) arche.Job {
	lifts, transforms, velocities := arche.Read[Lift](s), arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	routes := arche.Lookup[sim.Path](s)
	return func(c *arche.Chunk) {
		for i, l := range lifts.In(c) {
			route := routes.Get(l.Route)
			if route == nil || l.Speed <= 0 {
				continue
			}
			leg := int64(route.Length()/l.Speed/c.Dt()) + 1 // in ticks
			done := 1 - geom.Abs(float32(c.Tick()%(2*leg)-leg))/float32(leg)
			goal, _ := route.At(done * route.Length())
			velocities.In(c)[i].Linear = goal.Sub(transforms.In(c)[i].Position).Scale(1 / c.Dt())
		}
	}
}

// touch deals with what the hero meets. The only triggers in the tile map are its hazards.
func touch(s *arche.Scope) arche.Job {
	arche.Require[Hero](s)
	arche.Serial(s)
	contacts, game, later := arche.ReadResource[collide.Contacts](s), arche.WriteResource[Game](s), arche.Defer(s)
	coins, flags, maps := arche.Lookup[Coin](s), arche.Lookup[Flag](s), arche.Lookup[tile.Map](s)
	transforms, teleports := arche.Write[sim.Transform](s), arche.Emit[sim.Teleport](s)
	return func(c *arche.Chunk) {
		for i, hero := range c.Entities() {
			for _, contact := range contacts.Of(hero) {
				switch {
				case coins.Get(contact.B) != nil:
					game.Coins++
					later.Despawn(c, contact.B)
				case flags.Get(contact.B) != nil:
					game.Won = true
				case maps.Get(contact.B) != nil && contact.Kind&collide.Trigger != 0:
					transforms.In(c)[i].Position = game.Start
					teleports.Send(c, sim.Teleport{Entity: hero})
				}
			}
		}
	}
}

// face flips the hero's tile toward the way that he runs.
func face(s *arche.Scope) arche.Job {
	arche.Require[Hero](s)
	velocities, stamps := arche.Read[sim.Velocity](s), arche.Write[tilemap.Stamp](s)
	return func(c *arche.Chunk) {
		for i, v := range velocities.In(c) {
			if v.Linear.X < 0 {
				stamps.In(c)[i].Cell |= tile.FlipX
			} else if v.Linear.X > 0 {
				stamps.In(c)[i].Cell &^= tile.FlipX
			}
		}
	}
}

// frameWithin keeps the view between the origin and a corner.
func frameWithin(corner geom.Vec2) func(*arche.Scope) arche.Job {
	return func(s *arche.Scope) arche.Job {
		view := arche.WriteResource[gpu.View](s)
		return func(*arche.Chunk) {
			half := view.Size.Scale(0.5 / view.Zoom)
			view.Center = view.Center.Max(half).Min(corner.Sub(half))
		}
	}
}

func hud(s *arche.Scope) arche.Job {
	game, labels := arche.ReadResource[Game](s), arche.Write[ui.Label](s)
	return func(c *arche.Chunk) {
		label := &labels.In(c)[0]
		label.Text, label.Values[0] = "Coins {}", float64(game.Coins)
		if game.Won {
			label.Text = "You made it, with {} coins!"
		}
	}
}
