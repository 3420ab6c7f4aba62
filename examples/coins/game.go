package main

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// The lines marked "for two", and online.go, are all that the game for one player lacks.
type hero struct {
	Player int // for two
	Coins  int
}

type coin struct{}

func setup(a *app.App) error {
	w := a.World
	keys := arche.Resource[input.Bindings](w)
	keys.Bind("left", input.KeyLeft)
	keys.Bind("right", input.KeyRight)
	keys.Bind("up", input.KeyUp)
	keys.Bind("down", input.KeyDown)
	spawnHero(w, hero{}, -200, gpu.RGB(90, 170, 255))
	w.Spawn(arche.With(coin{}), arche.With(sim.At(0, 0).Scaled(16, 16)), arche.With(gpu.Sprite{Image: w.Name(atlas.White), Tint: gpu.RGB(255, 210, 60)}))
	if err := w.AddSystems(arche.System{Name: "steer", Setup: steer}, arche.System{Name: "collect", Setup: collect}); err != nil {
		return err
	}
	return goOnline(a) // for two
}

func spawnHero(w *arche.World, h hero, x float32, tint gpu.Color) {
	w.Spawn(arche.With(h), arche.With(sim.At(x, 0).Scaled(32, 32)), arche.With(sim.Velocity{}), arche.With(interp.History{}),
		arche.With(gpu.Sprite{Image: w.Name(atlas.White), Tint: tint}))
}

func steer(s *arche.Scope) arche.Job {
	in, heroes, velocities := arche.ReadResource[input.State](s), arche.Read[hero](s), arche.Write[sim.Velocity](s)
	return func(c *arche.Chunk) {
		for i, h := range heroes.In(c) {
			controls := in.Player(h.Player) // for two
			velocities.In(c)[i].Linear = controls.Direction("left", "right", "up", "down").Scale(300)
		}
	}
}

// collect makes a hero who touches the coin a little larger, and moves the coin.
func collect(s *arche.Scope) arche.Job {
	w, players, coins := s.World(), s.Query(), s.Query()
	heroes, bodies, places := arche.Write[hero](players), arche.Write[sim.Transform](players), arche.Write[sim.Transform](coins)
	arche.Read[coin](coins)
	return func(*arche.Chunk) {
		for gold := range coins.Chunks {
			at := &places.In(gold)[0].Position
			for c := range players.Chunks {
				for i, body := range bodies.In(c) {
					if gap := body.Position.Sub(*at); gap.Dot(gap) < 24*24 {
						heroes.In(c)[i].Coins++
						bodies.In(c)[i].Scale = body.Scale.Add(geom.XY(2, 2))
						*at = geom.XY(w.Rand().Range(-350, 350), w.Rand().Range(-250, 250))
					}
				}
			}
		}
	}
}
