package collide_test

import (
	"fmt"
	"log"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func physicsWorld(more ...arche.System) *arche.World {
	w := arche.NewWorld(arche.Config{})
	systems := append(collide.Systems(), sim.GravitySystem(), sim.MotionSystem())
	if err := w.AddSystems(append(systems, more...)...); err != nil {
		log.Fatal(err)
	}
	return w
}

func Example() {
	w := physicsWorld()
	defer w.Close()

	floor := collide.Box(geom.XY(200, 20))
	floor.Silent = true // walls need not report each other
	w.Spawn(arche.With(sim.At(0, 110)), arche.With(floor))
	crate := w.Spawn(arche.With(sim.At(0, 0)), arche.With(collide.Box(geom.XY(16, 16))),
		arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}))
	for range 60 {
		w.Step()
	}
	for _, contact := range arche.Resource[collide.Contacts](w).Of(crate) {
		fmt.Println("on the ground:", contact.Normal.Y < 0)
	}
	// Output: on the ground: true
}

func ExampleResponses() {
	const walls, enemies, bullets = 0, 1, 2
	w := physicsWorld(arche.System{Name: "damage", Setup: func(s *arche.Scope) arche.Job {
		hits := arche.Listen[collide.Enter](s)
		return func(*arche.Chunk) {
			for _, hit := range hits.Events() {
				fmt.Printf("%v at x = %.0f\n", hit.ResponseA.Action, hit.Point.X)
			}
		}
	}})
	defer w.Close()

	bullet := collide.Circle(2)
	bullet.Layer, bullet.Solid, bullet.Trigger = bullets, 1<<walls, 1<<enemies
	ricochet := collide.Responses{}.
		OnSolid(1<<walls, collide.Response{Action: collide.Bounce, Restitution: 0.8}).
		OnTrigger(1<<enemies, collide.Response{Action: collide.Despawn})
	w.Spawn(arche.With(sim.At(0, 0)), arche.With(bullet), arche.With(ricochet),
		arche.With(sim.Velocity{Linear: geom.XY(6000, 0)}), arche.With(sim.RigidBody{Mass: 1, Fast: true}))

	enemy := collide.Circle(10)
	enemy.Layer, enemy.Solid = enemies, 1<<walls
	w.Spawn(arche.With(sim.At(-30, 0)), arche.With(enemy))
	w.Spawn(arche.With(sim.At(52, 0)), arche.With(collide.Box(geom.XY(4, 100))))
	w.Step()
	w.Step()
	// Output:
	// bounce at x = 50
	// despawn at x = -20
}

type Lookout struct{ Neighbours int }

func ExampleSpace() {
	count := arche.System{Name: "count", Setup: func(s *arche.Scope) arche.Job {
		space := collide.NewSpace(s)
		poses, lookouts := arche.Read[sim.Transform](s), arche.Write[Lookout](s)
		return func(c *arche.Chunk) {
			for i, pose := range poses.In(c) {
				n := 0
				space.InRadius(pose.Position, 25, collide.All, func(arche.Entity) bool {
					n++
					return true
				})
				lookouts.In(c)[i].Neighbours = n
			}
		}
	}}
	w := physicsWorld(count)
	defer w.Close()
	for x := range 10 {
		w.Spawn(arche.With(sim.At(10*float32(x), 0)), arche.With(collide.Collider{Size: geom.XY(2, 2)}))
	}
	tower := w.Spawn(arche.With(sim.At(0, 0)), arche.With(Lookout{}))
	w.Step()
	lookout, _ := arche.Get[Lookout](w, tower)
	fmt.Println(lookout.Neighbours)
	// Output: 3
}
