package bench

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

const (
	seekerRadius = 8
	seekerSpeed  = 120
	quarrySpeed  = 60
)

// quarry returns where the point that a crowd chases is, as it circles within the crowd.
func quarry(tick int64, packedRadius float32) geom.Vec3 {
	radius := packedRadius / 10
	return geom.Turn(float32(tick) / 60 * quarrySpeed / radius).Rotate(geom.XY(radius, 0))
}

func seekSystem(packedRadius float32) arche.System {
	return arche.System{Name: "seek", Phase: arche.Input, Setup: func(s *arche.Scope) arche.Job {
		poses, velocities := arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
		return func(c *arche.Chunk) {
			goal, pose, velocity := quarry(c.Tick(), packedRadius), poses.In(c), velocities.In(c)
			for i := range pose {
				velocity[i].Linear = goal.Sub(pose[i].Position).Unit().Scale(seekerSpeed)
			}
		}
	}}
}

// packedDisc returns the n places of a hexagonal packing that are nearest to its centre, shuffled.
func packedDisc(n int) []geom.Vec3 {
	var places []geom.Vec3
	reach := int(math.Sqrt(float64(n)))
	for row := -reach; row <= reach; row++ {
		for column := -reach; column <= reach; column++ {
			places = append(places, geom.XY(float32(2*column+row&1), float32(row)*geom.Sqrt(3)).Scale(seekerRadius))
		}
	}
	slices.SortStableFunc(places, func(a, b geom.Vec3) int { return cmp.Compare(a.Dot(a), b.Dot(b)) })
	rand.New(rand.NewPCG(1, 2)).Shuffle(n, func(i, j int) { places[i], places[j] = places[j], places[i] })
	return places[:n]
}

// BenchmarkCrowd is a whole tick, seeking included, of solid circles that chase a point which
// circles among them. They start packed, in shuffled order.
func BenchmarkCrowd(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		packedRadius := seekerRadius * geom.Sqrt(float32(n)/0.9)
		w := physicsWorld(b, append(collide.Systems(), sim.GravitySystem(), sim.MotionSystem(), seekSystem(packedRadius))...)
		for _, at := range packedDisc(n) {
			spawnCollider(w, at, collide.Circle(seekerRadius), arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1}))
		}
		for range 20 { // until every body presses on its neighbours
			w.Step()
		}
		measure(b, n, w.Step)
		q, size := w.Query(), float32(0)
		poses := arche.Read[sim.Transform](q)
		for c := range q.Chunks {
			for _, pose := range poses.In(c) {
				size = max(size, pose.Position.Len()/packedRadius)
			}
		}
		contacts := float64(arche.Resource[collide.Contacts](w).Len()) / float64(n)
		b.ReportMetric(float64(size), "size")
		b.ReportMetric(contacts, "contacts/body")
		if size < 0.88 || size > 1.3 || contacts < 1 || contacts > 4 {
			b.Fatalf("the crowd is %v of its packed radius, with %v contacts a body", size, contacts)
		}
	}, 10_000, 100_000, 1_000_000)
}
