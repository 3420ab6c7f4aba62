package main

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

type (
	Bat   struct{ Speed float32 }
	Ball  struct{}
	Brick struct{}
	Score struct{ Bricks int }
)

func setup(a *app.App) error {
	w := a.World
	buildCourt(w)
	addBatAndBall(w)
	ui.Spawn(w, arche.Entity{}, arche.With(ui.Box{X: 20, Y: 16}), arche.With(ui.Label{Text: "Score {}", Size: 24}))
	if err := a.Sounds.Add("ping", ping()); err != nil {
		return err
	}
	return w.AddSystems(
		arche.System{Name: "steer", Phase: arche.Input, Setup: steer},
		arche.System{Name: "smash", Setup: smash},
		arche.System{Name: "serve", Setup: serve},
		arche.System{Name: "hud", Phase: arche.Output, Setup: hud},
	)
}

// block spawns a solid rectangle.
func block(w *arche.World, x, y, width, height float32, tint gpu.Color) arche.Entity {
	return w.Spawn(
		arche.With(sim.At(x, y).Scaled(width, height)),
		arche.With(gpu.Sprite{Image: w.Name(atlas.White), Tint: tint}),
		arche.With(collide.Box(geom.XY(1, 1))),
	)
}

func buildCourt(w *arche.World) {
	grey := gpu.RGB(60, 64, 80)
	block(w, 0, -310, 800, 40, grey)
	block(w, -410, 0, 40, 600, grey)
	block(w, 410, 0, 40, 600, grey)
	for row := range 6 {
		tint := gpu.RGB(255, 90, 80).Lerp(gpu.RGB(255, 220, 90), float32(row)/5)
		for column := range 12 {
			brick := block(w, float32(column*62-341), float32(row*26-220), 58, 22, tint)
			w.Add(brick, arche.With(Brick{}))
		}
	}
}

func addBatAndBall(w *arche.World) {
	bat := block(w, 0, 260, 120, 16, gpu.RGB(110, 200, 255))
	w.Add(bat, arche.With(Bat{Speed: 600}), arche.With(sim.Velocity{}), arche.With(interp.History{}))

	ball := block(w, 0, 0, 14, 14, gpu.Color{})
	w.Add(ball,
		arche.With(Ball{}), arche.With(interp.History{}),
		arche.With(sim.RigidBody{Mass: 1}), arche.With(sim.Velocity{Linear: geom.XY(220, -340)}),
		arche.With(collide.Responses{}.OnSolid(collide.All, collide.Response{Action: collide.Reflect})),
	)

	keys := arche.Resource[input.Bindings](w)
	keys.Bind("left", input.KeyLeft, input.PadLeftStickLeft)
	keys.Bind("right", input.KeyRight, input.PadLeftStickRight)
}

func steer(s *arche.Scope) arche.Job {
	in := arche.ReadResource[input.State](s)
	bats, transforms, velocities := arche.Read[Bat](s), arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	return func(c *arche.Chunk) {
		push := in.Action("right").Value - in.Action("left").Value
		for i, bat := range bats.In(c) {
			speed := push * bat.Speed
			if transforms.In(c)[i].Position.X*push > 325 { // at the wall
				speed = 0
			}
			velocities.In(c)[i].Linear.X = speed
		}
	}
}

func smash(s *arche.Scope) arche.Job {
	arche.Require[Brick](s)
	contacts, later := arche.ReadResource[collide.Contacts](s), arche.Defer(s)
	score := arche.Reduce(s, func(score *Score, bricks int) { score.Bricks += bricks })
	sounds, ping := arche.Emit[audio.Play](s), s.Name("ping")
	return func(c *arche.Chunk) {
		for _, brick := range c.Entities() {
			if len(contacts.Of(brick)) > 0 {
				later.Despawn(c, brick)
				score.Add(c, 1)
				sounds.Send(c, audio.Play{Sound: ping})
			}
		}
	}
}

func serve(s *arche.Scope) arche.Job {
	arche.Require[Ball](s)
	transforms, teleports := arche.Write[sim.Transform](s), arche.Emit[sim.Teleport](s)
	return func(c *arche.Chunk) {
		for i, ball := range c.Entities() {
			if at := &transforms.In(c)[i].Position; at.Y > 400 {
				*at = geom.XY(0, 0)
				teleports.Send(c, sim.Teleport{Entity: ball})
			}
		}
	}
}

func hud(s *arche.Scope) arche.Job {
	score, labels := arche.ReadResource[Score](s), arche.Write[ui.Label](s)
	return func(c *arche.Chunk) { labels.In(c)[0].Values[0] = float64(score.Bricks) }
}

func ping() audio.Clip {
	samples := make([]float32, 4800)
	for i := range samples {
		samples[i] = 0.3 * geom.Sin(float32(i)*0.12) * (1 - float32(i)/4800)
	}
	return audio.Clip{Samples: samples}
}
