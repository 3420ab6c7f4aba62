package bench

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// found is how many colliders an entity's latest query found.
type found struct{ Count int }

// benchSpace has each of Grid3D's boxes make one query from a parallel job, and checks the mean
// number found.
func benchSpace(b *testing.B, least, most float64, ask question) {
	benchSpaceOf(b, func(int, *geom.Vec3, *collide.Collider) {}, least, most, ask)
}

// A question makes a query for an entity, and returns how many colliders it found.
type question func(collide.Space, arche.Entity, geom.Vec3) int

// benchSpaceOf is benchSpace with a change to each collider.
func benchSpaceOf(b *testing.B, vary func(i int, at *geom.Vec3, c *collide.Collider), least, most float64, ask question) {
	atSizes(b, func(b *testing.B, n int) {
		w := physicsWorld(b, arche.System{Name: "ask", Setup: func(s *arche.Scope) arche.Job {
			space, poses, results := collide.NewSpace(s), arche.Read[sim.Transform](s), arche.Write[found](s)
			return func(c *arche.Chunk) {
				pose, result := poses.In(c), results.In(c)
				for i, e := range c.Entities() {
					result[i].Count = ask(space, e, pose[i].Position)
				}
			}
		}})
		for i, box := range newSwarm(n, 3).boxes {
			at, c := box.Center(), collide.Collider{Size: geom.XYZ(1, 1, 1)}
			vary(i, &at, &c)
			spawnCollider(w, at, c, arche.With(found{}))
		}
		measure(b, n, w.Step)
		q, total := w.Query(), 0
		results := arche.Read[found](q)
		for c := range q.Chunks {
			for _, result := range results.In(c) {
				total += result.Count
			}
		}
		if mean := float64(total) / float64(n); mean < least || mean > most {
			b.Fatalf("a query finds %v on average, want %v to %v", mean, least, most)
		}
	}, 10_000, 100_000)
}

// BenchmarkSpaceBox searches a cube of side 3, which meets eight others away from the edges.
func BenchmarkSpaceBox(b *testing.B) {
	benchSpace(b, 8, 9, func(space collide.Space, _ arche.Entity, at geom.Vec3) (n int) {
		space.InBox(geom.BoxAt(at, geom.XYZ(3, 3, 3)), collide.All, func(arche.Entity) bool { n++; return true })
		return n
	})
}

// BenchmarkSpaceRadius searches a radius of 2, which meets about ten others.
func BenchmarkSpaceRadius(b *testing.B) {
	benchSpace(b, 10, 11.6, func(space collide.Space, _ arche.Entity, at geom.Vec3) (n int) {
		space.InRadius(at, 2, collide.All, func(arche.Entity) bool { n++; return true })
		return n
	})
}

func nearestEight(space collide.Space, at geom.Vec3, layers collide.Mask) int {
	var hits [8]collide.Hit
	return len(space.Nearest(at, 1e9, layers, hits[:]))
}

// BenchmarkSpaceNearest finds the nearest eight.
func BenchmarkSpaceNearest(b *testing.B) {
	benchSpace(b, 8, 8, func(space collide.Space, _ arche.Entity, at geom.Vec3) int {
		return nearestEight(space, at, collide.All)
	})
}

// BenchmarkNearestRare is SpaceNearest with only one collider in a thousand on the layer asked for.
func BenchmarkNearestRare(b *testing.B) {
	const rare = 1
	benchSpaceOf(b, func(i int, _ *geom.Vec3, c *collide.Collider) {
		if i%1000 == 0 {
			c.Layer = rare
		}
	}, 8, 8, func(space collide.Space, _ arche.Entity, at geom.Vec3) int { return nearestEight(space, at, 1<<rare) })
}

// BenchmarkNearestOutside is SpaceNearest from points well outside the swarm.
func BenchmarkNearestOutside(b *testing.B) {
	benchSpace(b, 8, 8, func(space collide.Space, _ arche.Entity, at geom.Vec3) int {
		return nearestEight(space, at.Add(geom.XY(300, 0)), collide.All)
	})
}

func castRay(space collide.Space, self arche.Entity, at geom.Vec3) int {
	if _, hit := space.Cast(collide.Ray{Origin: at, Direction: geom.XYZ(3, 2, 1), Ignore: self}, collide.All); hit {
		return 1
	}
	return 0
}

// BenchmarkSpaceRay casts a ray without end, which mostly meets a box before it leaves the swarm.
func BenchmarkSpaceRay(b *testing.B) { benchSpace(b, 0.7, 1, castRay) }

// BenchmarkRayStray is SpaceRay with one box ten million units away.
func BenchmarkRayStray(b *testing.B) {
	benchSpaceOf(b, func(i int, at *geom.Vec3, _ *collide.Collider) {
		if i == 0 {
			at.Y = 1e7
		}
	}, 0.7, 1, castRay)
}

// benchIndex times keeping the index of Grid3D's boxes up to date, for one query a tick.
func benchIndex(b *testing.B, n int, tick func(w *arche.World, start *arche.Snapshot), more ...arche.Value) {
	var hits int
	w := physicsWorld(b, sim.MotionSystem(), arche.System{Name: "ask", Setup: func(s *arche.Scope) arche.Job {
		space := collide.NewSpace(s)
		return func(*arche.Chunk) { hits = nearestEight(space, geom.Vec3{}, collide.All) }
	}})
	for _, box := range newSwarm(n, 3).boxes {
		spawnCollider(w, box.Center(), unitBox, more...)
	}
	w.Step()
	var start arche.Snapshot
	if err := w.Snapshot(&start); err != nil {
		b.Fatal(err)
	}
	measure(b, n, func() { tick(w, &start) })
	if hits != 8 {
		b.Fatalf("found %d, want 8", hits)
	}
}

// BenchmarkIndexMoving is a tick of motion for boxes that are then indexed for queries.
func BenchmarkIndexMoving(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		benchIndex(b, n, func(w *arche.World, _ *arche.Snapshot) { w.Step() }, arche.With(sim.Velocity{Linear: geom.XY(1, 2)}))
	}, 10_000, 100_000)
}

// BenchmarkIndexRestored is a restore and a tick for walls that are indexed for queries.
func BenchmarkIndexRestored(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		benchIndex(b, n, func(w *arche.World, start *arche.Snapshot) {
			w.Restore(start)
			w.Step()
		})
	}, 100_000)
}
