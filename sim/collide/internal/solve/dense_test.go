package solve

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/internal/simd"
	"example.com/throng/sim/collide/internal/dense"
)

func randomDenseCrowd(r *rand.Rand, n int) *denseCrowd {
	c := &dense.Crowd{Layout: new(dense.Layout), Links: make([]dense.Links, n), Longest: make([]uint8, n/lanes)}
	unit := float32(math.Exp2(12*r.Float64() - 6))
	length := func(size float32) float32 { return float32(r.IntN(41)-20) / 40 * size * unit } // so that some coincide
	for slot := range n {
		c.Discs = append(c.Discs, dense.Disc{X: length(5), Y: length(5), VX: length(30), VY: length(30)})
		c.Bulks = append(c.Bulks, dense.Bulk{Radius: unit * (0.5 + r.Float32()), Mass: float32(math.Exp2(8 * r.Float64()))})
		c.Steps, c.Counts = append(c.Steps, float32(min(r.IntN(8), 1))/60), append(c.Counts, uint8(r.IntN(dense.MostLinks+1)))
		if r.IntN(10) == 0 {
			c.Discs[slot].X, c.Counts[slot] = 1e15, 0
		}
		for i := range c.Counts[slot] {
			c.Links[slot][i] = int16((slot+1+r.IntN(n-1))%n - slot)
		}
		c.Longest[slot/lanes] = max(c.Longest[slot/lanes], c.Counts[slot])
	}
	return &denseCrowd{Crowd: c, from: make([]flatAgent, n), to: make([]flatAgent, n), shoves: make([]Shove, n), tuning: newTuning()}
}

func TestDenseKernelsEqualTheirPlainTwins(t *testing.T) {
	if !simd.AVX2 {
		t.Skip("no kernel in this build")
	}
	const n = 4 * lanes
	for seed := range uint64(500) {
		d := randomDenseCrowd(rand.New(rand.NewPCG(seed, 1)), n)
		touches, _ := d.enrolVector(0, n)
		for slot := range n {
			agent, velocity := d.agent(d.from, slot), d.shoves[slot].Velocity
			touches -= d.enrol(slot)
			want := d.shoves[slot].Velocity
			if agent != d.agent(d.from, slot) || math.Float32bits(velocity.X) != math.Float32bits(want.X) || math.Float32bits(velocity.Y) != math.Float32bits(want.Y) {
				t.Fatalf("seed %d: slot %d is %+v at %v, want %+v at %v", seed, slot, agent, velocity, d.from[slot], want)
			}
		}
		if touches != 0 {
			t.Fatalf("seed %d: the touches are out by %d", seed, touches)
		}
		d.stepVector(0, n)
		for slot := range n {
			got := d.to[slot]
			d.step(slot)
			if got != d.to[slot] {
				t.Fatalf("seed %d: slot %d goes to %+v, want %+v", seed, slot, got, d.to[slot])
			}
		}
	}
}
