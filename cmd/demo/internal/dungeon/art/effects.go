package art

import (
	"image/color"
	"math"

	"example.com/throng/gpu/atlas"
)

func effects() []formula {
	square := func(side int, duration float32) atlas.Grid {
		return atlas.Grid{Width: side, Height: side, Duration: duration}
	}
	return []formula{
		{"glow", square(64, 0), 1, glow},
		{"shadow", atlas.Grid{Width: 12, Height: 5}, 1, shadow},
		{"slash", square(36, 0.04), 4, slash},
		{"blast", square(64, 0.05), 7, blast},
		{"cloud", square(48, 0.14), 6, cloud},
	}
}

// polar returns a pixel's distance from the middle of a square, as 1 at its edge, and its angle.
func polar(x, y, side int) (radius, angle float64) {
	dx, dy := (float64(x)+0.5)/float64(side)*2-1, (float64(y)+0.5)/float64(side)*2-1
	return math.Hypot(dx, dy), math.Atan2(dy, dx)
}

func glow(_, x, y int) color.NRGBA {
	r, _ := polar(x, y, 64)
	return white(math.Pow(max(1-r, 0), 2.2))
}

func shadow(_, x, y int) color.NRGBA {
	if math.Hypot((float64(x)-5.5)/6, (float64(y)-2)/2.5) < 1 {
		return color.NRGBA{14, 10, 26, 110}
	}
	return color.NRGBA{}
}

// slash is a crescent that sweeps round and thins out.
func slash(frame, x, y int) color.NRGBA {
	r, angle := polar(x, y, 36)
	thickness := (0.5 - 0.12*float64(frame)) * math.Cos(angle*0.9)
	switch {
	case r > 1 || r < 1-thickness || math.Abs(angle) > 1.7 || angle > 0.4+float64(frame):
		return color.NRGBA{}
	case r > 1-thickness/2:
		return white(1)
	}
	return color.NRGBA{160, 220, 255, 170}
}

// blast is a ragged ball of fire that swells, cools and burns out from the middle.
func blast(frame, x, y int) color.NRGBA {
	heat := [...]uint32{0xffffff, 0xfff4b0, 0xffc857, 0xf08032, 0xec4b52, 0x6b4a5a, 0x3d3654}
	r, angle := polar(x, y, 64)
	t := float64(frame) / 6
	r /= (0.5 + 0.42*math.Sqrt(t)) * (1 + 0.06*math.Sin(7*angle+t*2))
	r += float64(Noise(x/2, y/2, frame)) / 2500
	if r > 1 || r < 1.25*t-0.35 {
		return color.NRGBA{}
	}
	return rgb(heat[min(int(r*r*3+t*4), len(heat)-1)])
}

// cloud is a bubbling pool, white so that a tint says whose it is.
func cloud(frame, x, y int) color.NRGBA {
	r, angle := polar(x, y, 48)
	turn := float64(frame) / 6 * 2 * math.Pi
	r /= 0.92 + 0.04*math.Sin(5*angle+turn) + 0.03*math.Sin(8*angle-turn)
	size := (Noise(x/8, y/8, 0) + frame) % 6
	bubble := math.Hypot(float64(x%8-3-y/8%2), float64(y%8-3-x/8%2))
	switch {
	case r > 1:
		return color.NRGBA{}
	case r > 0.93, r < 0.85 && size < 3 && int(bubble+0.5) == size:
		return white(1)
	}
	return white(0.35 + 0.08*math.Floor(r*3))
}
