package arche

import (
	"math/bits"

	"example.com/throng/arche/internal/schema"
)

// Rand is a small random number generator that gives the same numbers everywhere. It is plain data, so
// a component or resource may hold one.
//
// It is SplitMix64 (Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators", 2014).
type Rand struct{ state uint64 }

// NewRand returns the generator for a seed.
func NewRand(seed uint64) Rand { return Rand{schema.Mix(seed)} }

// Rand returns the world's own generator, for set-up code and exclusive systems. Jobs use
// [Chunk.Rand].
func (w *World) Rand() *Rand {
	if w.inJobs {
		panic("arche: World.Rand inside a job; use Chunk.Rand")
	}
	return &w.core.Rand
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	return schema.Mix(r.state)
}

// IntN returns a number from 0 up to but not including n, which must be positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic("arche: Rand.IntN needs a positive n")
	}
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float32 returns a number from 0 up to but not including 1.
func (r *Rand) Float32() float32 { return float32(float32(r.Uint64()>>40) * (1.0 / (1 << 24))) }

// Range returns a number between low and high.
func (r *Rand) Range(low, high float32) float32 { return low + float32((high-low)*r.Float32()) }
