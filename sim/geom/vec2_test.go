package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/sim/geom"
)

func TestVec2GivesTheBitsOfVec3InThePlane(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() float32 { return float32(random.NormFloat64() * 100) }
	for range 1000 {
		v, u, s := geom.Vec2{X: number(), Y: number()}, geom.Vec2{X: number(), Y: number()}, number()
		a, b := v.Vec3(), u.Vec3()
		flat := [...]geom.Vec2{v.Add(u), v.Sub(u), v.Scale(s), v.Mul(u), v.Unit(), v.Abs(), v.Min(u), v.Max(u), v.Lerp(u, s)}
		for i, want := range [...]geom.Vec3{a.Add(b), a.Sub(b), a.Scale(s), a.Mul(b), a.Unit(), a.Abs(), a.Min(b), a.Max(b), a.Lerp(b, s)} {
			if flat[i] != want.Vec2() {
				t.Fatalf("operation %d on %v and %v gives %v, want %v", i, v, u, flat[i], want)
			}
		}
		if v.Dot(u) != a.Dot(b) || v.Cross(u) != a.Cross(b).Z || v.Len() != a.Len() {
			t.Fatalf("a product or the length of %v and %v differs", v, u)
		}
		if got, want := v.Turned(s), geom.Turn(s).Rotate(a).Vec2(); got.Sub(want).Len() > 1e-3 {
			t.Fatalf("%v turned by %v is %v, want %v", v, s, got, want)
		}
		if back := geom.Heading(v.Angle()); back.Sub(v.Unit()).Len() > 1e-6 {
			t.Fatalf("the heading of %v is %v", v, back)
		}
	}
	if zero := (geom.Vec2{}); zero.Unit() != zero || !zero.Finite() || (geom.Vec2{Y: float32(math.Inf(1))}).Finite() {
		t.Error("the zero vector has a direction, or Finite is wrong")
	}
}
