package bench

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A swarm is boxes that each move 0.05 a tick, and turn back every so often to keep their density.
type swarm struct {
	boxes []geom.Box
	steps []geom.Vec3
	side  float32
	ticks int
}

// newSwarm scatters n unit boxes over a volume of 8n, or over an area of 4n.
func newSwarm(n, dimensions int) *swarm {
	r := rand.New(rand.NewPCG(1, 2))
	s := &swarm{boxes: make([]geom.Box, n), steps: make([]geom.Vec3, n), side: float32(math.Cbrt(8 * float64(n)))}
	unit := geom.XYZ(1, 1, 1)
	if dimensions == 2 {
		s.side, unit = float32(math.Sqrt(4*float64(n))), geom.XY(1, 1)
	}
	random := func() geom.Vec3 { return geom.XYZ(r.Float32(), r.Float32(), r.Float32()).Mul(unit) }
	for i := range n {
		s.boxes[i] = geom.BoxAt(random().Scale(s.side), unit)
		s.steps[i] = random().Sub(unit.Scale(0.5)).Unit().Scale(0.05)
	}
	return s
}

const swarmBlock = 4096

func (s *swarm) blocks() int { return (len(s.boxes) + swarmBlock - 1) / swarmBlock }

func (s *swarm) moveBlock(_, block int) {
	from, to := block*swarmBlock, min(len(s.boxes), (block+1)*swarmBlock)
	way := float32(1 - 2*(s.ticks/16%2))
	boxes := s.boxes[from:to]
	for i, step := range s.steps[from:to] {
		b, step := &boxes[i], step.Scale(way)
		b.Min, b.Max = b.Min.Add(step), b.Max.Add(step)
	}
}

// checkPairs compares the partners of some of the boxes with what a plain search finds.
func checkPairs(b *testing.B, boxes []geom.Box, pairs []grid.Pair) {
	partners := make([]int, len(boxes))
	for _, p := range pairs {
		partners[p.A]++
		partners[p.B]++
	}
	for i := 0; i < len(boxes); i += len(boxes)/20 + 1 {
		want := -1
		for j := range boxes {
			if boxes[i].Overlaps(boxes[j]) {
				want++
			}
		}
		if partners[i] != want {
			b.Fatalf("box %d is in %d pairs, want %d", i, partners[i], want)
		}
	}
}

// timeGrid times moving the swarm, rebuilding g and listing its pairs, and returns the last list.
func timeGrid(b *testing.B, g *grid.Grid, s *swarm, filters []grid.Filter) (pairs []grid.Pair) {
	pool := grid.NewPool(0)
	defer pool.Close()
	g.Runner = pool
	move := s.moveBlock
	measure(b, len(s.boxes), func() {
		pool.Parallel(s.blocks(), move)
		s.ticks++
		g.Build(s.boxes, filters)
		pairs = g.Pairs()
	})
	return pairs
}

func benchGrid(b *testing.B, s *swarm) { checkPairs(b, s.boxes, timeGrid(b, new(grid.Grid), s, nil)) }

func BenchmarkGrid3D(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) { benchGrid(b, newSwarm(n, 3)) }, 1000, 10_000, 100_000, 1_000_000)
}

func BenchmarkGrid2D(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) { benchGrid(b, newSwarm(n, 2)) }, 100_000, 1_000_000)
}

// BenchmarkGrid3DUneven makes one box in a hundred ten times as wide, and adds a floor.
func BenchmarkGrid3DUneven(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		s := newSwarm(n, 3)
		for i := 1; i < n; i += 100 {
			s.boxes[i] = geom.BoxAt(s.boxes[i].Center(), geom.XYZ(10, 10, 10))
		}
		s.boxes[0], s.steps[0] = geom.Box{Min: geom.XY(0, s.side-1), Max: geom.XYZ(s.side, s.side, s.side)}, geom.Vec3{}
		benchGrid(b, s)
	}, 100_000, 1_000_000)
}

// BenchmarkGridFlat is a 3D world one box high: Grid2D's boxes as cubes on the ground.
func BenchmarkGridFlat(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		s := newSwarm(n, 2)
		for i, box := range s.boxes {
			s.boxes[i] = geom.BoxAt(geom.XYZ(box.Min.X, 0, box.Min.Y), geom.XYZ(1, 1, 1))
			s.steps[i] = geom.XYZ(s.steps[i].X, 0, s.steps[i].Y)
		}
		benchGrid(b, s)
	}, 100_000)
}

// BenchmarkGridClusters is eight swarms at Grid3D's density, hundreds of times their size apart.
func BenchmarkGridClusters(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		s := newSwarm(n, 3)
		for i, box := range s.boxes {
			far := geom.XYZ(float32(i&1), float32(i>>1&1), float32(i>>2&1)).Scale(20_000)
			s.boxes[i] = geom.BoxAt(box.Center().Scale(0.5).Add(far), geom.XYZ(1, 1, 1))
		}
		benchGrid(b, s)
	}, 100_000)
}

// BenchmarkGridHuge is Grid3D in a grid of 100,000,000 cells.
func BenchmarkGridHuge(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		g, err := grid.New(geom.Box{Max: geom.XYZ(1000, 1000, 100)}, 1)
		if err != nil {
			b.Fatal(err)
		}
		s := newSwarm(n, 3)
		checkPairs(b, s.boxes, timeGrid(b, g, s, nil))
	}, 1000)
}

// BenchmarkGridMostlyStill moves one box in twenty, and keeps the rest in a grid of their own.
func BenchmarkGridMostlyStill(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		pool := grid.NewPool(0)
		defer pool.Close()
		all, few := newSwarm(n, 3), n/20
		s := &swarm{boxes: all.boxes[:few], steps: all.steps[:few]}
		moving, still := grid.Grid{Runner: pool}, grid.Grid{}
		still.Build(all.boxes[few:], nil)
		var pairs []grid.Pair
		move := s.moveBlock
		measure(b, n, func() {
			pool.Parallel(s.blocks(), move)
			s.ticks++
			moving.Build(s.boxes, nil)
			pairs = append(pairs[:0], moving.Pairs()...)
			for _, p := range moving.PairsWith(&still) {
				pairs = append(pairs, grid.Pair{A: p.A, B: p.B + uint32(few)})
			}
		})
		for _, p := range still.Pairs() {
			pairs = append(pairs, grid.Pair{A: p.A + uint32(few), B: p.B + uint32(few)})
		}
		checkPairs(b, all.boxes, pairs)
	}, 100_000)
}

// BenchmarkGridBulletsSpread is bullets that can hit one player but not each other.
func BenchmarkGridBulletsSpread(b *testing.B) { benchBullets(b, 1) }

// BenchmarkGridBulletsPacked is the same bullets in one cell, all of them touching the player.
func BenchmarkGridBulletsPacked(b *testing.B) { benchBullets(b, 0.001) }

func benchBullets(b *testing.B, spread float32) {
	atSizes(b, func(b *testing.B, n int) {
		s, filters := newSwarm(n, 3), make([]grid.Filter, n)
		for i, box := range s.boxes {
			s.boxes[i], s.steps[i] = geom.BoxAt(box.Center().Scale(spread), box.Size()), s.steps[i].Scale(spread)
			filters[i] = grid.Filter{Layer: 1, Mask: 1 << 0}
		}
		filters[0] = grid.Filter{Layer: 0, Mask: 1 << 1}
		got, want := len(timeGrid(b, new(grid.Grid), s, filters)), 0
		for _, box := range s.boxes[1:] {
			if box.Overlaps(s.boxes[0]) {
				want++
			}
		}
		if got != want {
			b.Fatalf("%d hits, want %d", got, want)
		}
	}, 20_000)
}
