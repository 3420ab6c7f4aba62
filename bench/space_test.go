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
func benchSpace(b *testing.B, least, most float64, ask func(collide.Space, arche.Entity, geom.Vec3) int) {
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
		for _, box := range newSwarm(n, 3).boxes {
			spawnCollider(w, box.Center(), collide.Collider{Size: geom.XYZ(1, 1, 1)}, arche.With(found{}))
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

// BenchmarkSpaceNearest finds the nearest eight.
func BenchmarkSpaceNearest(b *testing.B) {
	benchSpace(b, 8, 8, func(space collide.Space, _ arche.Entity, at geom.Vec3) int {
		var hits [8]collide.Hit
		return len(space.Nearest(at, 1e9, collide.All, hits[:]))
	})
}

// BenchmarkSpaceRay casts a ray without end, which mostly meets a box before it leaves the swarm.
func BenchmarkSpaceRay(b *testing.B) {
	benchSpace(b, 0.7, 1, func(space collide.Space, self arche.Entity, at geom.Vec3) int {
		if _, hit := space.Cast(collide.Ray{Origin: at, Direction: geom.XYZ(3, 2, 1), Ignore: self}, collide.All); hit {
			return 1
		}
		return 0
	})
}
