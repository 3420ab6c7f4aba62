package match_test

import (
	"math/rand/v2"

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

// The game of these tests: each player has a body that barges through bouncing balls, and may order
// some of the balls about.
type (
	roster struct {
		Bodies        [input.MaxPlayers]arche.Entity
		Joins, Orders [input.MaxPlayers]int
		Keys          int // raw presses that a tick has seen
	}
	shove struct {
		Balls []arche.Entity
		Speed geom.Vec2
	}
)

const balls = 40

// newGame returns a player's game, with sprites and a HUD, or a server's, which has neither.
func newGame(config arche.Config, server bool) (*app.App, error) {
	a, err := app.New(app.Config{World: config, LocalWorld: !server})
	if err != nil {
		return nil, err
	}
	w := a.World
	if server {
		for _, name := range []string{"history", "drawing", "audio"} {
			if err := w.SetSkipped(name, true); err != nil {
				return nil, err
			}
		}
	} else {
		arche.Dress[sim.RigidBody](w, arche.With(interp.History{}), arche.With(gpu.Sprite{Image: w.Name(atlas.White)}))
		ui.Spawn(a.Local, arche.Entity{}, arche.With(ui.Label{Text: "Balls"}))
	}
	for name, key := range keys() {
		arche.Resource[input.Bindings](w).Bind(name, key)
	}
	*arche.Resource[collide.Bounds](w) = collide.Bounds{Box: geom.Box{Max: geom.XY(200, 200)}, Response: bounce()}
	for range balls {
		spawnBall(w)
	}
	return a, w.AddSystems(arche.System{Name: "play", Phase: arche.Input, Setup: play})
}

func keys() func(func(string, input.Button) bool) {
	return func(yield func(string, input.Button) bool) {
		_ = yield("left", input.KeyA) && yield("right", input.KeyD) && yield("up", input.KeyW) && yield("down", input.KeyS)
	}
}

func bounce() collide.Response { return collide.Response{Action: collide.Bounce, Restitution: 1} }

func spawnBall(w *arche.World) arche.Entity {
	r := w.Rand()
	return w.Spawn(
		arche.With(sim.At(r.Range(0, 200), r.Range(0, 200))), arche.With(sim.Velocity{Linear: geom.XY(r.Range(-50, 50), r.Range(-50, 50))}),
		arche.With(sim.RigidBody{Mass: 1}), arche.With(collide.Circle(8)), arche.With(collide.Responses{}.OnSolid(collide.All, bounce())))
}

func play(s *arche.Scope) arche.Job {
	w, in, all := s.World(), arche.ReadResource[input.State](s), arche.WriteResource[roster](s)
	return func(*arche.Chunk) {
		if in.Pressed(input.KeyA) {
			all.Keys++
		}
		for n, body := range all.Bodies {
			switch player := in.Player(n); {
			case player.Present() && !w.Alive(body):
				all.Bodies[n] = spawnBall(w)
				all.Joins[n]++
			case player.Present():
				arche.Edit[sim.Velocity](w, body).Linear = player.Direction("left", "right", "up", "down").Scale(100)
			case w.Alive(body):
				w.Despawn(body)
			}
		}
		for n, order := range input.Commands[shove](in) {
			all.Orders[n]++
			for _, ball := range order.Balls {
				if v := arche.Edit[sim.Velocity](w, ball); v != nil {
					v.Linear = order.Speed.Vec3()
				}
			}
		}
	}
}

// fidget works a key about three times a second, and gives an order about once.
func fidget(a *app.App, r *rand.Rand) error {
	latch := arche.Resource[input.Latch](a.World)
	for _, key := range keys() {
		if r.IntN(80) == 0 {
			latch.Set(key, float32(r.IntN(2)))
		}
	}
	if r.IntN(60) > 0 {
		return nil
	}
	order := shove{Speed: geom.Vec2{X: float32(r.IntN(100) - 50), Y: float32(r.IntN(100) - 50)}}
	for range 5 {
		order.Balls = append(order.Balls, ball(1+r.IntN(balls)))
	}
	return input.Issue(latch, 0, order)
}

func ball(n int) arche.Entity { return arche.EntityFromBits(uint64(n)<<32 | 1) }
