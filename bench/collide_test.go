package bench

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func physicsWorld(b *testing.B, systems ...arche.System) *arche.World {
	w := arche.NewWorld(arche.Config{})
	b.Cleanup(w.Close)
	if err := w.AddSystems(systems...); err != nil {
		b.Fatal(err)
	}
	return w
}

func collisionWorld(b *testing.B) *arche.World {
	return physicsWorld(b, append(collide.Systems(), sim.GravitySystem(), sim.MotionSystem())...)
}

func spawnCollider(w *arche.World, at geom.Vec3, c collide.Collider, more ...arche.Value) {
	w.Spawn(append(more, arche.With(sim.AtPoint(at)), arche.With(c))...)
}

var unitBox = collide.Box(geom.XYZ(1, 1, 1))

// bouncers times n solids in the places of Grid3D's boxes, of which the given number are bouncing
// bodies and the rest are walls.
func bouncers(b *testing.B, n, bodies int, shape collide.Collider) {
	w, s := collisionWorld(b), newSwarm(n, 3)
	bounce := collide.Response{Action: collide.Bounce, Restitution: 1}
	*arche.Resource[collide.Bounds](w) = collide.Bounds{Box: geom.Box{Max: geom.XYZ(s.side, s.side, s.side)}, Response: bounce}
	responses := collide.Responses{}.OnSolid(collide.All, bounce)
	for i, box := range s.boxes[:bodies] {
		spawnCollider(w, box.Center(), shape,
			arche.With(sim.Velocity{Linear: s.steps[i].Scale(60)}), arche.With(sim.RigidBody{Mass: 1}), arche.With(responses))
	}
	for _, box := range s.boxes[bodies:] {
		spawnCollider(w, box.Center(), collide.Collider{Size: geom.XYZ(1, 1, 1), Solid: collide.All, Silent: true})
	}
	for range 12 { // they start out overlapping
		w.Step()
	}
	measure(b, n, w.Step)
	fewest := bodies / 50
	if shape.Round {
		fewest /= 2 // a sphere fills half of its box
	}
	if contacts := arche.Resource[collide.Contacts](w).Len(); contacts < fewest || contacts > bodies/2 {
		b.Fatalf("%d contacts among %d bodies", contacts, bodies)
	}
}

// BenchmarkCollision is a tick of motion and collision for Grid3D's boxes as solid bouncing bodies.
func BenchmarkCollision(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) { bouncers(b, n, n, unitBox) }, 10_000, 100_000, 1_000_000)
}

// BenchmarkCollisionSpheres is the same for the spheres that fill those boxes.
func BenchmarkCollisionSpheres(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) { bouncers(b, n, n, collide.Sphere(0.5)) }, 100_000)
}

// BenchmarkCollisionMostlyStill makes nineteen in twenty of those boxes walls.
func BenchmarkCollisionMostlyStill(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) { bouncers(b, n, n/20, unitBox) }, 100_000)
}

// BenchmarkCollisionStacks is boxes at rest under gravity, in stacks of five on a floor of tiles.
func BenchmarkCollisionStacks(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := collisionWorld(b)
		for i := range n / 5 {
			x, y := float32(i%100)*16, float32(i/100)*80
			spawnCollider(w, geom.XY(x, y), collide.Collider{Size: geom.XY(16, 10), Solid: collide.All, Silent: true})
			for level := range 5 {
				spawnCollider(w, geom.XY(x, y-10*float32(level+1)), collide.Box(geom.XY(10, 10)),
					arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}))
			}
		}
		measure(b, n, w.Step)
		if contacts := arche.Resource[collide.Contacts](w).Len(); contacts != n {
			b.Fatalf("%d contacts, want one under each of %d boxes", contacts, n)
		}
	}, 10_000)
}

// BenchmarkCollisionBulletsSpread is a tick for bullets that can hit only the player.
func BenchmarkCollisionBulletsSpread(b *testing.B) { bullets(b, 1) }

// BenchmarkCollisionBulletsPacked is the same bullets in one cell.
func BenchmarkCollisionBulletsPacked(b *testing.B) { bullets(b, 0.001) }

func bullets(b *testing.B, spread float32) {
	atSizes(b, func(b *testing.B, n int) {
		w, s := collisionWorld(b), newSwarm(n, 2)
		bullet, player := collide.Collider{Size: geom.XY(1, 1), Layer: 1, Trigger: 1 << 0}, geom.XY(-9, -9)
		for i, box := range s.boxes {
			at := box.Center().Scale(spread)
			if i < 12 {
				at = player
			}
			spawnCollider(w, at, bullet, arche.With(sim.Velocity{Linear: s.steps[i].Scale(0.001)}))
		}
		spawnCollider(w, player, collide.Collider{Size: geom.XY(2, 2), Solid: 1 << 0}, arche.With(sim.Velocity{}))
		measure(b, n, w.Step)
		if contacts := arche.Resource[collide.Contacts](w).Len(); contacts != 12 {
			b.Fatalf("%d hits, want 12", contacts)
		}
	}, 20_000)
}
