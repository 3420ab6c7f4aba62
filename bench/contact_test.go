package bench

import (
	"testing"
	"time"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func expectContacts(b *testing.B, w *arche.World, least, most int) {
	if contacts := arche.Resource[collide.Contacts](w).Len(); contacts < least || contacts > most {
		b.Fatalf("%d contacts, want %d to %d", contacts, least, most)
	}
}

// BenchmarkCollisionApart is a tick for circles that march in a square lattice without touching.
func BenchmarkCollisionApart(b *testing.B) { marchers(b, 24, 0) }

// BenchmarkCollisionTouching is the same with each touching its four neighbours.
func BenchmarkCollisionTouching(b *testing.B) { marchers(b, 16, 1) }

func marchers(b *testing.B, pitch float32, fewestEach int) {
	atSizes(b, func(b *testing.B, n int) {
		w := collisionWorld(b)
		for i := range n {
			spawnCollider(w, geom.XY(float32(i%100), float32(i/100)).Scale(pitch), collide.Circle(8),
				arche.With(sim.Velocity{Linear: geom.XY(60, 0)}), arche.With(sim.RigidBody{Mass: 1}))
		}
		measure(b, n, w.Step)
		expectContacts(b, w, fewestEach*n, 2*fewestEach*n)
	}, 10_000)
}

// BenchmarkCollisionChain is a tick for one body whose colliders hang from it in a chain.
func BenchmarkCollisionChain(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := physicsWorld(b, append(collide.Systems(), sim.MotionSystem(), sim.HierarchySystem())...)
		last := w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Velocity{Linear: geom.XY(1, 0)}), arche.With(sim.RigidBody{Mass: 1}))
		for range n {
			link := w.Spawn(arche.With(sim.At(0.9, 0)), arche.With(unitBox))
			if err := sim.Attach(w, link, last, sim.KeepLocal); err != nil {
				b.Fatal(err)
			}
			last = link
		}
		measure(b, n, w.Step)
		expectContacts(b, w, 0, 0)
	}, 500, 5000)
}

func spawnTiles(w *arche.World, n int, tile collide.Collider) {
	tile.Size, tile.Silent = geom.XY(16, 16), true
	for i := range n {
		spawnCollider(w, geom.XY(float32(i%316), float32(i/316)).Scale(16), tile)
	}
}

// BenchmarkCollisionFastStraight is a tick for 200 fast bullets that each cross 1,414 px of n trigger tiles.
func BenchmarkCollisionFastStraight(b *testing.B) { fastBullets(b, geom.XY(1414, 0)) }

// BenchmarkCollisionFastDiagonal is the same along a diagonal.
func BenchmarkCollisionFastDiagonal(b *testing.B) { fastBullets(b, geom.XY(1000, 1000)) }

func fastBullets(b *testing.B, step geom.Vec3) {
	atSizes(b, func(b *testing.B, n int) {
		w := collisionWorld(b)
		spawnTiles(w, n, collide.Collider{Trigger: collide.All})
		var bullets [200]arche.Entity
		for i := range bullets {
			bullets[i] = w.Spawn(arche.With(sim.At(0, 0)), arche.With(collide.Circle(2)),
				arche.With(sim.Velocity{Linear: step.Scale(60)}), arche.With(sim.RigidBody{Mass: 1, Fast: true}))
		}
		measure(b, n, func() {
			for i, e := range bullets {
				arche.Edit[sim.Transform](w, e).Position = geom.XY(100, 19*float32(i))
			}
			w.Step()
		})
		expectContacts(b, w, 80*len(bullets), 250*len(bullets))
	}, 100_000)
}

// BenchmarkCollisionAfterRestore restores a level of n walls and runs a tick. It also reports the tick alone.
func BenchmarkCollisionAfterRestore(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := collisionWorld(b)
		spawnTiles(w, n, collide.Collider{Solid: collide.All})
		spawnCollider(w, geom.XY(0, -12), collide.Box(geom.XY(8, 8)), arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}))
		w.Step()
		var snapshot arche.Snapshot
		if err := w.Snapshot(&snapshot); err != nil {
			b.Fatal(err)
		}
		var ticking time.Duration
		runs := measure(b, n, func() {
			w.Restore(&snapshot)
			began := time.Now()
			w.Step()
			ticking += time.Since(began)
		})
		b.ReportMetric(float64(ticking)/float64(runs*n), "tick-ns")
		expectContacts(b, w, 1, 1)
	}, 100_000)
}
