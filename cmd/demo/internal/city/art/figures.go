package art

import "example.com/throng/sim/geom"

// Person can walk, carry, run, phone, wave and stretch. People are drawn larger than life.
func Person() Model {
	return Model{
		Name: "person", Size: geom.Vec2{X: 1.75, Y: 1.75},
		coats: []uint32{0xff6b5e, 0xffc94a, 0x4fd6b0, 0x56b4ff, 0xf4f1e8, 0xc792ff, 0xff8fc0, 0xff9a3d, 0xa5e05a, 0x6f86ff},
		moves: []move{
			{"walk", 8, 0.95, func(s sketch, c coat, t float64) { stride(0.3*swing(t)).draw(s, c) }},
			{"run", 6, 0.55, func(s sketch, c coat, t float64) {
				p := stride(0.52 * swing(t))
				p.lean = 0.13
				p.draw(s, c)
			}},
			{"carry", 8, 1.15, func(s sketch, c coat, t float64) {
				p := stride(0.24 * swing(t))
				p.hands[1] = [2]float64{0.04 * swing(t), 0.5}
				p.draw(s, c)
				s.box(p.hands[1][0], 0.58, 0.24, 0.1, 0.03, Hex(0xe9c891))
			}},
			{"phone", 2, 1.2, func(s sketch, c coat, t float64) {
				posture{hands: [2][2]float64{{0.4, -0.1}, {0.4, 0.1}}}.draw(s, c)
				s.blurred(0.3).disc(0.48, 0, 0.2, Hex(0x9fdcff).Fade(float32(0.4+0.4*t)))
				s.box(0.48, 0, 0.1, 0.07, 0.02, Hex(0xeaf8ff))
			}},
			{"wave", 4, 0.6, func(s sketch, c coat, t float64) {
				posture{hands: [2][2]float64{{0.05, -0.46}, {0.48, 0.42 + 0.17*swing(t)}}}.draw(s, c)
			}},
			{"stretch", 6, 1.8, func(s sketch, c coat, t float64) {
				posture{hands: [2][2]float64{{0.3 * swing(t), -0.72}, {-0.3 * swing(t), 0.72}}}.draw(s, c)
			}},
		},
	}
}

// A posture says where a person's limbs are.
type posture struct {
	step  float64       // how far the right foot is ahead
	lean  float64       // and the head
	hands [2][2]float64 // left and right
}

func stride(step float64) posture {
	return posture{step: step, hands: [2][2]float64{{step, -0.43}, {-step, 0.43}}}
}

func (p posture) draw(s sketch, c coat) {
	skin := Hex([...]uint32{0xf2c6a0, 0xc98f62, 0x8a5a3c}[c.number%3])
	hair := Hex([...]uint32{0x2a1c18, 0x5d3820, 0x16141c, 0xd9ac55}[c.number%4])
	s.blurred(0.3).oval(0, 0, 0.4, 0.56, Shadow(0.5))
	for i, side := range sides() {
		s.limb(0, side*0.16, side*p.step*1.25+0.06, side*0.16, 0.115, Hex(0x1d2238))
		s.disc(p.hands[i][0]*1.15, p.hands[i][1], 0.095, skin)
		s.limb(0, side*0.35, p.hands[i][0]*0.85, p.hands[i][1], 0.11, Shade(c.Color, -0.15))
	}
	s.box(0, 0, 0.23, 0.43, 0.22, c.Color)
	s.disc(p.lean+0.1, 0, 0.18, skin)
	s.disc(p.lean+0.02, 0, 0.19, hair)
}

// Dog can trot, run, sniff and wag.
func Dog() Model {
	return Model{
		Name: "dog", Size: geom.Vec2{X: 2, Y: 1},
		coats: []uint32{0xe0a458, 0xf3ece0, 0x9a623a, 0xb9bcc6},
		moves: []move{
			{"trot", 6, 0.5, func(s sketch, c coat, t float64) { dog(s, c, 0.14*swing(t), 0, 0.05*swing(t)) }},
			{"run", 4, 0.3, func(s sketch, c coat, t float64) { dog(s, c, 0.3*swing(t), 0, 0) }},
			{"sniff", 6, 1.1, func(s sketch, c coat, t float64) { dog(s, c, 0, 0.12*swing(t), 0) }},
			{"wag", 4, 0.3, func(s sketch, c coat, t float64) { dog(s, c, 0, 0, 0.22*swing(t)) }},
		},
	}
}

func dog(s sketch, c coat, step, head, tail float64) {
	dark := Shade(c.Color, -0.4)
	s.blurred(0.25).oval(0, 0, 0.62, 0.3, Shadow(0.45))
	for _, side := range sides() {
		s.limb(0.25, side*0.15, 0.28+side*step, side*0.2, 0.06, dark)
		s.limb(-0.3, side*0.15, -0.33-side*step, side*0.2, 0.06, dark)
	}
	s.limb(-0.45, 0, -0.78, tail, 0.05, c.Color)
	s.limb(-0.3, 0, 0.22, 0, 0.18, c.Color)
	s.limb(0.55, head, 0.74, head*1.6, 0.075, Shade(c.Color, -0.15))
	s.disc(0.5, head, 0.16, c.Color)
	for _, side := range sides() {
		s.oval(0.45, head+side*0.15, 0.1, 0.06, dark)
	}
}

// Pigeon can strut, fly and peck.
func Pigeon() Model {
	return Model{
		Name: "pigeon", Size: geom.Vec2{X: 1, Y: 1.5},
		coats: []uint32{0xc3cadb, 0xf5f5fa, 0x98a1b8},
		moves: []move{
			{"strut", 4, 0.4, func(s sketch, c coat, t float64) { pigeon(s, c, 0, 0.04*swing(t)) }},
			{"fly", 6, 0.3, func(s sketch, c coat, t float64) { pigeon(s, c, 0.45+0.2*swing(t), 0.03) }},
			{"peck", 4, 0.7, func(s sketch, c coat, t float64) { pigeon(s, c, 0, 0.1*max(swing(t), 0)) }},
		},
	}
}

func pigeon(s sketch, c coat, wings, neck float64) {
	s.blurred(0.15).oval(0, 0, 0.3, 0.18, Shadow(0.4))
	for _, side := range sides() {
		s.limb(0.04, side*0.05, -0.08, side*wings, 0.06, c.Color)
		s.limb(0, side*0.05, 0, side*wings*0.55, 0.11, c.Color)
	}
	s.limb(-0.15, 0, -0.34, 0, 0.06, Shade(c.Color, -0.45))
	s.oval(0, 0, 0.23, 0.13, c.Color)
	s.disc(0.2+neck, 0, 0.08, Shade(c.Color, -0.3))
}
