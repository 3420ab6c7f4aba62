package art

import (
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// The lengths of vehicles, in metres. Their frames are longer, to hold their lights.
const (
	CarLength      = 4.4
	BusLength      = 9
	CarriageLength = 12
)

const glass = 0x16233a

// Car can drive and brake.
func Car() Model {
	return Model{
		Name: "car", Size: geom.Vec2{X: 11, Y: 3.5},
		coats: []uint32{0xffc933, 0xe8ebf2, 0xe0483e, 0x3f86e0, 0x8d97ab, 0x2fae8e, 0xf08a3c, 0x4a5270},
		moves: roadMoves(CarLength/2, 0.95, car),
	}
}

// Bus can drive and brake.
func Bus() Model {
	return Model{
		Name: "bus", Size: geom.Vec2{X: 15.5, Y: 4},
		coats: []uint32{0xe8503f, 0x35b5a0},
		moves: roadMoves(BusLength/2.0, 1.2, bus),
	}
}

// roadMoves puts a shadow under a body of the given half size, and lights at its ends.
func roadMoves(x, y float64, body func(s sketch, c gpu.Color, x, y float64)) []move {
	lit := func(brake float32) func(sketch, coat, float64) {
		return func(s sketch, c coat, _ float64) {
			for _, side := range sides() {
				s.blurred(1.3).oval(x+0.9, side*y*0.5, 1.6, 0.65, Hex(0xffe9b8).Fade(0.2))
				s.blurred(0.6).oval(x+0.2, side*y*0.62, 0.75, 0.32, Hex(0xfff6d8).Fade(0.6))
				s.blurred(0.8).oval(-x-0.2, side*y*0.6, 0.7, 0.5, Hex(0xff2a2a).Fade(brake*0.6))
			}
			s.blurred(0.45).box(0, 0, x+0.05, y+0.15, 0.6, Shadow(0.6))
			body(s, c.Color, x, y)
			for _, side := range sides() {
				s.box(x-0.12, side*y*0.62, 0.1, 0.2, 0.08, Hex(0xfffbe6))
				s.box(0.08-x, side*y*0.62, 0.08, 0.22, 0.06, Hex(0x9c1420).Lerp(Hex(0xff6a5a), brake))
			}
		}
	}
	return []move{{"drive", 1, 1, lit(0.25)}, {"brake", 1, 1, lit(1)}}
}

func car(s sketch, c gpu.Color, x, y float64) {
	s.box(0.7, 0, 0.09, y+0.17, 0.08, Shade(c, -0.3))
	s.box(0, 0, x, y, 0.55, Shade(c, -0.25))
	s.blurred(0.12).box(0, 0, x-0.1, y-0.13, 0.5, c)
	s.box(-0.25, 0, 1.3, y-0.17, 0.42, Hex(glass))
	s.limb(0.8, -0.4, 0.68, 0.1, 0.05, Hex(0x6f8fbd).Fade(0.6))
	s.box(-0.38, 0, 0.76, y-0.27, 0.2, Shade(c, 0.14))
}

func bus(s sketch, c gpu.Color, x, y float64) {
	s.box(0, 0, x, y, 0.4, c)
	s.box(x-0.55, 0, 0.3, y-0.16, 0.2, Hex(glass))
	s.box(-0.35, 0, x-0.65, y-0.3, 0.2, Hex(0xe4e7ee))
	s.box(-2.4, 0, 0.9, 0.6, 0.15, Hex(0xa9b0c0))
	for _, hatch := range [...]float64{0.2, 2.3} {
		s.box(hatch, 0, 0.4, 0.4, 0.08, Shade(c, -0.1))
	}
}

// Carriage can roll, and board with its doors open. Its coats are the lines' liveries.
func Carriage() Model { return rollingStock("carriage", false) }

// Cab is a [Carriage] with a driver's end.
func Cab() Model { return rollingStock("cab", true) }

func rollingStock(name string, cab bool) Model {
	const x, y = CarriageLength/2 - 0.25, 1.45
	roll := func(s sketch, c coat, _ float64) {
		s.blurred(0.5).box(0, 0, x, y+0.2, 0.8, Shadow(0.6))
		if cab {
			s.box(-x, 0, 0.4, 0.95, 0, Hex(0x1b1e2b))
			s.box(-2, 0, x-2, y, 0.3, c.Color)
			s.box(1, 0, x-1, y, 1.25, c.Color)
			s.box(x-1.5, 0, 0.95, y-0.32, 0.85, Hex(glass))
			s.box(-0.75, 0, x-1.05, y-0.36, 0.25, Hex(0xdfe4ee))
		} else {
			s.box(0, 0, x+0.4, 0.95, 0, Hex(0x1b1e2b))
			s.box(0, 0, x, y, 0.3, c.Color)
			s.box(0, 0, x-0.3, y-0.36, 0.25, Hex(0xdfe4ee))
		}
		s.box(-0.75, 0, x-1.5, 0.12, 0.1, Hex(0xbcc3d3))
		s.box(1.9, 0, 1.1, 0.66, 0.18, Hex(0x9aa3b8))
		for _, side := range sides() {
			s.disc(1.9+side*0.5, 0, 0.36, Hex(0x59617a))
		}
	}
	board := func(s sketch, c coat, t float64) {
		for _, door := range [...]float64{-3.4, 2.4} {
			s.blurred(0.5).box(door, 0, 0.8, y+0.6, 0.3, Hex(0xffe2a0).Fade(float32(0.9-0.4*t)))
		}
		roll(s, c, t)
	}
	return Model{
		Name: name, Size: geom.Vec2{X: CarriageLength + 0.5, Y: 4.75}, coats: liveries(),
		moves: []move{{"roll", 1, 1, roll}, {"board", 2, 1, board}},
	}
}

// Pantograph is either lowered, or raised and sparking.
func Pantograph() Model {
	arm := func(s sketch, reach float64, c gpu.Color) {
		s.box(0.5, 0, 0.6, 0.6, 0.1, Hex(0x59617a))
		for _, side := range sides() {
			s.limb(0.8, side*0.4, 0.5-reach/2, side*(0.4+reach/8), 0.06, c)
			s.limb(0.5-reach/2, side*(0.4+reach/8), 0.3-reach, side*0.2, 0.06, c)
		}
		s.box(0.3-reach, 0, 0.11, 0.75+reach/4, 0.08, c)
	}
	return Model{
		Name: "pantograph", Size: geom.Vec2{X: 4.5, Y: 3}, coats: []uint32{0xd8342c},
		moves: []move{
			{"lowered", 1, 1, func(s sketch, c coat, _ float64) { arm(s, 0.1, Shade(c.Color, -0.5)) }},
			{"raised", 4, 0.4, func(s sketch, c coat, t float64) {
				arm(s, 1.5, c.Color)
				s.blurred(0.7).disc(-1.2, 0.15*swing(t), 0.55-0.3*t, Hex(0x58c4ff).Fade(0.85))
				s.disc(-1.2, 0.15*swing(t), 0.14, Hex(0xffffff))
			}},
		},
	}
}
