package geom

import "math"

// The Taylor series below are summed in float64 from exactly rounded operations, so they agree on
// every processor, and are long enough that the error vanishes when rounded to float32.

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Sqrt returns the square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Sin returns the sine of angle, in radians.
func Sin(angle float32) float32 {
	sin, _ := sinCos(float64(angle))
	return float32(sin)
}

// Cos returns the cosine of angle, in radians.
func Cos(angle float32) float32 {
	_, cos := sinCos(float64(angle))
	return float32(cos)
}

func sinCos(x float64) (sin, cos float64) {
	if !(math.Abs(x) < 1<<20) {
		x = math.Mod(x, 2*math.Pi) // exact, and keeps the conversion below in range
		if math.IsNaN(x) {
			return x, x
		}
	}
	quarters := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	x -= float64(quarters * (math.Pi / 2))
	xx := x * x
	sin = float64(x * series(xx, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800))
	cos = series(xx, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800)
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the vector (x, y), from −π to π, and 0 for the zero vector.
func Atan2(y, x float32) float32 {
	ax, ay := float64(Abs(x)), float64(Abs(y))
	if ax == 0 && ay == 0 {
		return 0
	}
	t := min(ax, ay) / max(ax, ay)
	for range 2 { // halve the angle, so that the series converges quickly
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	angle := float64(4 * t * series(t*t, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}

// Exp returns e to the power x.
func Exp(x float32) float32 {
	v := min(max(float64(x), -200), 200) // well beyond float32's range either way
	if math.IsNaN(v) {
		return x
	}
	doublings := math.Floor(float64(v*math.Log2E) + 0.5)
	v -= float64(doublings * math.Ln2)
	e := series(v/16, 1, 1.0/2, 1.0/6, 1.0/24, 1.0/120)
	for range 4 { // undo the division by 16, which made the series converge quickly
		e *= e
	}
	return float32(math.Ldexp(e, int(doublings)))
}

// series returns 1 + c1·x + … + c5·x⁵.
func series(x, c1, c2, c3, c4, c5 float64) float64 {
	return 1 + float64(x*(c1+float64(x*(c2+float64(x*(c3+float64(x*(c4+float64(x*c5)))))))))
}
