package bench

import (
	"image"
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

const (
	arenaSide = 384 // in cells
	arenaCell = 16
)

// pillar returns the cells of one of the arena's pillars, which stand 16 cells apart.
func pillar(i int) image.Rectangle {
	const across = arenaSide / 16
	return image.Rect(0, 0, 2, 2).Add(image.Pt(i%across, i/across%across).Mul(16))
}

// heroAt returns where one of four heroes is, as he circles between the pillars of his quarter.
func heroAt(i int, tick int64) geom.Vec3 {
	const radius = 5 * arenaCell
	middle := geom.XY(float32(1+i%2*2), float32(1+i/2*2)).Scale(arenaSide * arenaCell / 4).Add(geom.XY(9*arenaCell, 9*arenaCell))
	return middle.Add(geom.Turn(float32(tick) / 60 * seekerSpeed / radius).Rotate(geom.XY(radius, 0)))
}

// BenchmarkChase is a whole tick, collision included, of agents of two sizes that press after four moving
// heroes, among pillars of which one changes twice a second.
func BenchmarkChase(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := physicsWorld(b, append(collide.Systems(), nav.System(), sim.MotionSystem())...)
		m, err := tile.New(tile.Spec{CellSize: geom.Vec2{X: arenaCell, Y: arenaCell}, Layers: make([]tile.Layer, 1), Kinds: []tile.Kind{{}, tile.Solid()}})
		if err != nil {
			b.Fatal(err)
		}
		for i := range arenaSide * arenaSide / 256 {
			m.Write(0, pillar(i), []tile.Cell{1, 1, 1, 1})
		}
		level := w.Spawn(arche.With(sim.At(0, 0)), arche.With(m))
		var heroes [4]arche.Entity
		for i := range heroes {
			heroes[i] = w.Spawn(arche.With(sim.AtPoint(heroAt(i, 0))), arche.With(nav.Goal{Map: level, Area: image.Rect(0, 0, arenaSide, arenaSide)}))
		}
		rng, places := rand.New(rand.NewPCG(1, 2)), packedDisc(n/4)
		for i := range n {
			hero, radius := i%4, []float32{6, 6, 6, 6, 6, 6, 6, 9}[rng.IntN(8)]
			spawnCollider(w, heroAt(hero, 0).Add(places[i/4].Scale(1.2)), collide.Circle(radius), arche.With(sim.Velocity{}),
				arche.With(sim.RigidBody{Mass: 1}), arche.With(nav.Agent{Goal: heroes[hero], Speed: seekerSpeed}))
		}
		tick := func() {
			for i, hero := range heroes {
				arche.Edit[sim.Transform](w, hero).Position = heroAt(i, w.Tick())
			}
			if turn := int(w.Tick()); turn%30 == 0 {
				arche.Edit[tile.Map](w, level).Set(0, pillar(turn/60).Max, tile.Cell(1-turn/30%2))
			}
			w.Step()
		}
		for range 240 { // until they have closed in
			tick()
		}
		measure(b, n, tick)
		q, size, packedRadius := w.Query(), float32(0), geom.Sqrt(float32(n)/4*(7*6*6+9*9)/8/0.9)
		poses, agents := arche.Read[sim.Transform](q), arche.Read[nav.Agent](q)
		for c := range q.Chunks {
			for i, a := range agents.In(c) {
				hero, _ := arche.Get[sim.Transform](w, a.Goal)
				size = max(size, poses.In(c)[i].Position.Sub(hero.Position).Len()/packedRadius)
			}
		}
		b.ReportMetric(float64(size), "size")
		if size < 0.88 || size > 1.3 {
			b.Fatalf("the hordes are %v of their packed radius", size)
		}
	}, 50_000)
}
