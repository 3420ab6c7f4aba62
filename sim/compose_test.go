package sim

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/sim/geom"
)

func TestKernelEqualsComposeBitForBit(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	number := func() float32 {
		return []float32{0, float32(math.Copysign(0, -1)), r.Float32() - 0.5, r.Float32() * 100}[r.IntN(4)]
	}
	random := func() Transform {
		return Transform{geom.XYZ(number(), number(), number()), geom.Quat{X: number(), Y: number(), Z: number(), W: number()}, geom.XYZ(number(), number(), number())}
	}
	for n := range 200 {
		var parents gatheredParents
		locals, fast, plain := make([]Local, n), make([]Transform, n), make([]Transform, n)
		for i := range n {
			parents[i], locals[i] = new(random()), Local(random())
			plain[i].Compose(parents[i], &locals[i])
		}
		composeAll(fast, &parents, locals, true)
		got, _ := binary.Append(nil, binary.LittleEndian, fast)
		if want, _ := binary.Append(nil, binary.LittleEndian, plain); !bytes.Equal(got, want) || len(got) != 40*n {
			t.Fatalf("%d rows: %v, want %v", n, fast, plain)
		}
	}
}
