package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/sim/geom"
)

func spread(r *rand.Rand, reach float32) float32 { return (r.Float32()*2 - 1) * reach }

func randomVec(r *rand.Rand) geom.Vec3 { return geom.XYZ(spread(r, 5), spread(r, 5), spread(r, 5)) }

func wantNear(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-4) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func TestScalarFunctionsMatchTheMathPackage(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	check := func(name string, x, got float32, want float64) {
		if !(math.Abs(float64(got)-want) <= 1.3e-7*max(1, math.Abs(want))) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for range 20000 {
		x, y := spread(r, 80), spread(r, 80)
		check("Sin", x, geom.Sin(x), math.Sin(float64(x)))
		check("Sin", x*1e5, geom.Sin(x*1e5), math.Sin(float64(x*1e5)))
		check("Cos", x, geom.Cos(x), math.Cos(float64(x)))
		check("Exp", x, geom.Exp(x), math.Exp(float64(x)))
		check("Atan2", x, geom.Atan2(y, x), math.Atan2(float64(y), float64(x)))
	}
}

func TestRotationsMatchMathgl(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		p, q := geom.TurnAbout(randomVec(r), spread(r, 7)), geom.TurnAbout(randomVec(r), spread(r, 7))
		v := randomVec(r)
		wantNear(t, "Rotate", p.Rotate(v), geom.Vec3FromMgl(p.Mgl().Rotate(v.Mgl())))
		wantNear(t, "Mul", p.Mul(q).Rotate(v), geom.QuatFromMgl(p.Mgl().Mul(q.Mgl())).Rotate(v))
		wantNear(t, "Inverse", p.Inverse().Rotate(p.Rotate(v)), v)
		wantNear(t, "Facing", geom.Facing(v).Rotate(geom.XY(1, 0)), v.Unit())
	}
}

func TestPositiveAnglesTurnClockwiseOnScreen(t *testing.T) {
	wantNear(t, "right, turned", geom.Turn(math.Pi/2).Rotate(geom.XY(1, 0)), geom.XY(0, 1))
	wantNear(t, "facing left", geom.Facing(geom.XY(-1, 0)).Rotate(geom.XY(0, 1)), geom.XY(0, -1))
}

func TestZeroValuesAreHarmless(t *testing.T) {
	v, turn := geom.XYZ(1, 2, 3), geom.Turn(1)
	wantNear(t, "zero rotation", geom.Quat{}.Rotate(v), v)
	wantNear(t, "zero product", geom.Quat{}.Mul(turn).Rotate(v), turn.Rotate(v))
	wantNear(t, "zero direction", geom.Facing(geom.Vec3{}).Rotate(v), v)
	wantNear(t, "zero unit", geom.Vec3{}.Unit(), geom.Vec3{})
}

func TestLerpTakesTheShorterArc(t *testing.T) {
	halfway := geom.Turn(3).Lerp(geom.Turn(-3), 0.5)
	wantNear(t, "halfway", halfway.Rotate(geom.XY(1, 0)), geom.XY(-1, 0))
}

func TestTouchingBoxesOverlap(t *testing.T) {
	a := geom.BoxAt(geom.XY(0, 0), geom.XY(2, 2))
	if !a.Overlaps(geom.BoxAt(geom.XY(2, 0), geom.XY(2, 2))) || a.Contains(geom.XY(1.01, 0)) {
		t.Fatal("a box must include its faces and nothing beyond them")
	}
}
