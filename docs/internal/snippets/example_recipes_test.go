package snippets_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

const foeLayer, bulletLayer = 1, 2 // collision layers; the player and the walls are on 0

const allButBullets = collide.All &^ (1 << bulletLayer)

type Player struct{ Speed float32 }

func addPlayer(w *arche.World) (arche.Entity, error) {
	keys := arche.Resource[input.Bindings](w)
	keys.Bind("left", input.KeyA, input.PadLeftStickLeft)
	keys.Bind("right", input.KeyD, input.PadLeftStickRight)
	keys.Bind("up", input.KeyW, input.PadLeftStickUp)
	keys.Bind("down", input.KeyS, input.PadLeftStickDown)

	shape := collide.Circle(8)
	shape.Solid = allButBullets
	player := w.Spawn(
		arche.With(Player{Speed: 180}), arche.With(sim.At(0, 0)),
		arche.With(gpu.Sprite{Image: w.Name(atlas.White), Size: geom.Vec2{X: 16}}),
		arche.With(sim.Velocity{}), arche.With(interp.History{}), // it moves, and is drawn smoothly
		arche.With(shape), arche.With(sim.RigidBody{Mass: 1}), // walls stop it
		arche.With(gpu.Camera{Zoom: 2, Smoothing: 8}),
	)
	arche.Resource[gpu.View](w).Camera = player
	return player, w.AddSystems(arche.System{Name: "walk", Phase: arche.Input, Setup: walk})
}

func walk(s *arche.Scope) arche.Job {
	in := arche.ReadResource[input.State](s)
	players, velocities := arche.Read[Player](s), arche.Write[sim.Velocity](s)
	return func(c *arche.Chunk) {
		for i, player := range players.In(c) {
			velocities.In(c)[i].Linear = in.Direction("left", "right", "up", "down").Scale(player.Speed)
		}
	}
}

type Foe struct{ Health int }

func spawnFoes(s *arche.Scope) arche.Job {
	later, second := arche.Defer(s), int64(s.TickRate())
	sprite := gpu.Sprite{Image: s.Name(atlas.White), Tint: gpu.RGB(220, 60, 60), Size: geom.Vec2{X: 16}}
	shape := collide.Circle(8)
	shape.Layer, shape.Solid = foeLayer, allButBullets
	return func(c *arche.Chunk) {
		if c.Tick()%second != 0 {
			return
		}
		random := c.Rand(arche.Entity{})
		at := sim.At(random.Range(-300, 300), random.Range(-160, 160))
		later.Spawn(c, arche.With(Foe{Health: 2}), arche.With(at), arche.With(sprite), arche.With(shape))
	}
}

type Gun struct{ Bullet arche.Entity }

func addGun(w *arche.World, player arche.Entity) error {
	shape := collide.Circle(2)
	shape.Layer, shape.Solid, shape.Trigger = bulletLayer, 0, 1<<foeLayer
	bullet := w.Spawn(
		arche.With(arche.Disabled{}), // a prefab
		arche.With(gpu.Sprite{Image: w.Name(atlas.White), Size: geom.Vec2{X: 4}}), arche.With(interp.History{}),
		arche.With(shape), arche.With(sim.Lifetime{Seconds: 2}),
		arche.With(collide.Responses{}.OnTrigger(1<<foeLayer, collide.Response{Action: collide.Despawn})),
	)
	w.Add(player, arche.With(Gun{Bullet: bullet}))
	return w.AddSystems(arche.System{Name: "shoot", Setup: shoot}, sim.LifetimeSystem())
}

func shoot(s *arche.Scope) arche.Job {
	in, later := arche.ReadResource[input.State](s), arche.Defer(s)
	guns, transforms := arche.Read[Gun](s), arche.Read[sim.Transform](s)
	return func(c *arche.Chunk) {
		if !in.Pressed(input.MouseLeft) || in.OverUI {
			return
		}
		for i, gun := range guns.In(c) {
			from := transforms.In(c)[i].Position
			velocity := sim.Velocity{Linear: in.World.Vec3().Sub(from).Unit().Scale(500)}
			later.Clone(c, gun.Bullet, arche.With(sim.AtPoint(from)), arche.With(velocity))
		}
	}
}

type Score struct{ Points int }

func takeHits(s *arche.Scope) arche.Job {
	foes, contacts := arche.Write[Foe](s), arche.ReadResource[collide.Contacts](s)
	later := arche.Defer(s)
	score := arche.Reduce(s, func(score *Score, points int) { score.Points += points })
	return func(c *arche.Chunk) {
		for i, e := range c.Entities() {
			foe := &foes.In(c)[i]
			for _, contact := range contacts.Of(e) {
				if contact.Kind&collide.Trigger != 0 { // only bullets are triggers to a foe
					foe.Health--
				}
			}
			if foe.Health <= 0 {
				later.Despawn(c, e)
				score.Add(c, 10)
			}
		}
	}
}

type ScoreLabel struct{}

func addScore(w *arche.World) error {
	ui.Spawn(w, arche.Entity{},
		arche.With(ScoreLabel{}), arche.With(ui.Box{X: 20, Y: 16}), arche.With(ui.Label{Text: "Score {}", Size: 24}))
	return w.AddSystems(arche.System{Name: "show-score", Phase: arche.Output, Setup: showScore})
}

func showScore(s *arche.Scope) arche.Job {
	arche.Require[ScoreLabel](s) // or it would write every label
	score, labels := arche.ReadResource[Score](s), arche.Write[ui.Label](s)
	return func(c *arche.Chunk) { labels.In(c)[0].Values[0] = float64(score.Points) }
}

type PauseMenu struct{}

func addPauseMenu(a *app.App) error {
	w := a.World
	menu := ui.Spawn(w, arche.Entity{}, arche.With(PauseMenu{}), arche.With(ui.Menu{Back: w.Name("resume")}),
		arche.With(ui.Box{Width: 240, Height: 130, Anchor: geom.Vec2{X: 0.5, Y: 0.5}}),
		arche.With(ui.Panel{Layout: ui.Vertical, Padding: 16, Spacing: 10, Framed: true}))
	ui.Spawn(w, menu, arche.With(ui.Button{Handler: w.Name("resume")}), arche.With(ui.Label{Text: "Resume"}))
	ui.Spawn(w, menu, arche.With(ui.Button{Handler: w.Name("quit")}), arche.With(ui.Label{Text: "Quit"}))
	ui.Handle(w, "resume", func(w *arche.World, _ arche.Entity) { arche.Resource[arche.GameClock](w).Paused = false })
	ui.Handle(w, "quit", func(*arche.World, arche.Entity) { a.Quit() })
	return w.AddSystems(
		arche.System{Name: "pause-key", Setup: pauseKey},
		arche.System{Name: "show-pause-menu", Phase: arche.Output, Setup: showPauseMenu},
	)
}

func pauseKey(s *arche.Scope) arche.Job {
	in, clock := arche.ReadResource[input.State](s), arche.WriteResource[arche.GameClock](s)
	return func(*arche.Chunk) {
		if in.Pressed(input.KeyEscape) {
			clock.Paused = true
		}
	}
}

func showPauseMenu(s *arche.Scope) arche.Job {
	arche.Require[PauseMenu](s)
	clock, boxes := arche.ReadResource[arche.GameClock](s), arche.Write[ui.Box](s)
	return func(c *arche.Chunk) { boxes.In(c)[0].Hidden = !clock.Paused }
}

func addRestart(w *arche.World) error {
	var start arche.Snapshot
	restart := func() { w.Restore(&start) }
	err := w.AddSystems(arche.System{Name: "restart", Setup: func(s *arche.Scope) arche.Job {
		in := arche.ReadResource[input.State](s)
		return func(*arche.Chunk) {
			if in.Pressed(input.KeyR) {
				w.Later(restart)
			}
		}
	}})
	if err != nil {
		return err
	}
	return w.Snapshot(&start)
}

func setup(a *app.App) error {
	w := a.World
	player, err := addPlayer(w)
	if err != nil {
		return err
	}
	return errors.Join(
		w.AddSystems(arche.System{Name: "spawn-foes", Setup: spawnFoes}, arche.System{Name: "take-hits", Setup: takeHits}),
		addGun(w, player), addScore(w), addPauseMenu(a), addRestart(w),
	)
}

func TestPlayerWalksRight(t *testing.T) {
	a, err := app.New(app.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	player, err := addPlayer(a.World)
	if err != nil {
		t.Fatal(err)
	}

	arche.Resource[input.Latch](a.World).Set(input.KeyD, 1) // hold D down
	for range 50 {
		a.Update(20 * time.Millisecond)
	}
	at, _ := arche.Get[sim.Transform](a.World, player)
	if at.Position.Sub(geom.XY(180, 0)).Len() > 0.01 {
		t.Errorf("after a second the player is at %v, want x = 180", at.Position)
	}
}

// tap presses and releases a button, and plays until that has had its effect.
func tap(a *app.App, button input.Button) {
	latch := arche.Resource[input.Latch](a.World)
	latch.Set(button, 1)
	latch.Set(button, 0)
	play(a, 3)
}

func Example_recipes() {
	a := newApp(app.Config{})
	defer a.Close()
	check(setup(a))
	w, pointer := a.World, &arche.Resource[input.Latch](a.World).Frame.Pointer
	score, clock := arche.Resource[Score](w), arche.Resource[arche.GameClock](w)

	play(a, 60)
	foes := w.Query()
	arche.Require[Foe](foes)
	for c := range foes.Chunks {
		*pointer = arche.Resource[gpu.View](w).FromWorld(position(w, c.Entities()[0]).Vec2())
	}
	for range 2 {
		tap(a, input.MouseLeft)
		play(a, 45)
		fmt.Println("score:", score.Points)
	}

	for range 3 {
		tap(a, input.KeyEscape)
		fmt.Println("paused:", clock.Paused)
	}
	*pointer = geom.Vec2{X: 640, Y: 330}
	tap(a, input.MouseLeft)
	fmt.Println("paused:", clock.Paused)

	tap(a, input.KeyR)
	fmt.Println("score:", score.Points, "foes:", foes.Len(), "tick:", w.Tick())
	// Output:
	// score: 0
	// score: 10
	// paused: true
	// paused: false
	// paused: true
	// paused: false
	// score: 0 foes: 0 tick: 2
}
