package gpu

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/internal/simd"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// awkward makes numbers that are mostly ordinary, and now and then zero or not finite.
type awkward struct{ *rand.Rand }

func (r awkward) number(limit float32) float32 {
	switch n := r.IntN(300); {
	case n < 3:
		return float32([]float64{math.NaN(), math.Inf(1), math.Copysign(0, -1)}[n])
	case n < 30:
		return 0
	}
	return (2*r.Float32() - 1) * limit
}

func (r awkward) pair(limit float32) geom.Vec2 {
	return geom.Vec2{X: r.number(limit), Y: r.number(limit)}
}

func (r awkward) point(limit float32) geom.Vec3 {
	return geom.XYZ(r.number(limit), r.number(limit), r.number(limit))
}

func (r awkward) rotation() geom.Quat {
	switch r.IntN(20) {
	case 0:
		return geom.TurnAbout(r.point(1), r.number(4))
	case 1:
		return geom.Quat{X: 0.5, Y: 0.5, Z: -0.5, W: 0.5} // the X axis points straight at the viewer
	}
	return geom.Turn(r.number(4))
}

func (r awkward) rows(s *strip, n int) (rows spriteRows) {
	posed, anchored := r.IntN(2) == 0, r.IntN(2) == 0
	for i := range n {
		s.slots[i] = uint32(i * 5 % stripRows)
		s.pictures[i] = picture{r.pair(30), r.pair(0.5), r.pair(0.5), Fill(r.Uint64() >> 4)}
		rows.sprites = append(rows.sprites, Sprite{
			Tint: Color{r.Uint32() | r.Uint32()}, Size: r.pair(float32(30 * r.IntN(2))), Blend: Blend(r.Uint32()),
			FlipX: r.IntN(2) == 0, FlipY: r.IntN(2) == 0, Smooth: r.IntN(2) == 0,
		})
		rows.transforms = append(rows.transforms, sim.Transform{Position: r.point(100), Rotation: r.rotation(), Scale: r.point(3)})
		if posed {
			rows.poses = append(rows.poses, interp.Pose{Position: r.point(100), Rotation: r.rotation()})
		}
		if anchored {
			rows.anchors = append(rows.anchors, Anchor{r.pair(1), r.pair(1)})
		}
	}
	return rows
}

func bitsOf(s *strip, i int) (bits [6]uint32, tint Color, fill Fill) {
	q := s.quads[s.slots[i]]
	for j, x := range []float32{q.Center.X, q.Center.Y, q.Right.X, q.Right.Y, q.Aspect, s.bottoms[i]} {
		bits[j] = math.Float32bits(x)
		if math.IsNaN(float64(x)) {
			bits[j] = 1
		}
	}
	return bits, q.Tint, q.Fill
}

func TestPlacingKernelEqualsPlainGo(t *testing.T) {
	if !simd.Vectors {
		t.Skip("there is no kernel here")
	}
	random, compared := awkward{rand.New(rand.NewPCG(1, 2))}, 0
	for range 2000 {
		wide := strip{quads: make([]Quad, stripRows), slots: new([2 * stripRows]uint32)}
		n, in := 8*(1+random.IntN(8)), cullRect{-60, -40, 50, 70}
		rows := random.rows(&wide, n)
		plain := wide
		plain.quads = make([]Quad, stripRows)
		done, shown := wide.placeWide(&rows, 0, n, &in)
		if want := plain.placePlain(&rows, 0, 0, n, &in); done != n || shown != want {
			t.Fatalf("of %d rows the kernel did %d and shows %b, want %b", n, done, shown, want)
		}
		for i := range n {
			if shown>>i&1 == 0 {
				continue
			}
			bits, tint, fill := bitsOf(&wide, i)
			if b, c, f := bitsOf(&plain, i); bits != b || tint != c || fill != f {
				t.Fatalf("row %d is %x %v %x, want %x %v %x", i, bits, tint, fill, b, c, f)
			}
			compared++
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d sprites showed", compared)
	}
}
