package main

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

type (
	stick  struct{ X, Y int8 }
	sticks [2]stick // a resource: this tick's input, by player
	player struct{ Number int }
)

// newGame makes two players who barge through a crowd of bouncing balls.
func newGame(workers int) (*arche.World, error) {
	w := arche.NewWorld(arche.Config{Workers: workers, Seed: 1})
	if err := w.AddSystems(append(app.Physics(), arche.System{Name: "steer", Phase: arche.Input, Setup: steer})...); err != nil {
		w.Close()
		return nil, err
	}
	bounce := collide.Response{Action: collide.Bounce, Restitution: 1}
	*arche.Resource[collide.Bounds](w) = collide.Bounds{Box: geom.Box{Max: geom.XY(600, 600)}, Response: bounce}
	r := w.Rand()
	for i := range 300 {
		e := w.Spawn(
			arche.With(sim.At(r.Range(0, 600), r.Range(0, 600))),
			arche.With(sim.Velocity{Linear: geom.XY(r.Range(-50, 50), r.Range(-50, 50))}),
			arche.With(sim.RigidBody{Mass: 1}),
			arche.With(collide.Circle(8)),
			arche.With(collide.Responses{}.OnSolid(collide.All, bounce)),
		)
		if i < len(sticks{}) {
			w.Add(e, arche.With(player{i}))
		}
	}
	return w, nil
}

func steer(s *arche.Scope) arche.Job {
	input, players, velocities := arche.ReadResource[sticks](s), arche.Read[player](s), arche.Write[sim.Velocity](s)
	return func(c *arche.Chunk) {
		velocity := velocities.In(c)
		for i, p := range players.In(c) {
			velocity[i].Linear = geom.XY(float32(input[p.Number].X), float32(input[p.Number].Y)).Scale(200)
		}
	}
}
