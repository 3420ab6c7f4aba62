package plan

import (
	"math"

	"example.com/throng/sim/geom"
)

// A Loop is a rectangle with round corners. Every street, pavement and railway route is one.
type Loop struct {
	Center, Half geom.Vec3
	Radius       float32
}

// Grown returns the loop that runs beside l, a distance further out.
func (l Loop) Grown(by float32) Loop {
	return Loop{l.Center, l.Half.Add(geom.XY(by, by)), l.Radius + by}
}

// Waypoints returns points round the loop, clockwise.
func (l Loop) Waypoints() []geom.Vec3 {
	steps := 4 + int(l.Radius)/3
	points := make([]geom.Vec3, 0, 4*(steps+1))
	inner := l.Half.Sub(geom.XY(l.Radius, l.Radius))
	for quarter, side := range [...]geom.Vec3{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		pivot := l.Center.Add(inner.Mul(side))
		for step := range steps + 1 {
			if step == steps && inner == (geom.Vec3{}) {
				break // in a circle, the next quarter starts here
			}
			angle := float32(quarter*steps+step) / float32(steps) * (math.Pi / 2)
			points = append(points, pivot.Add(Toward(angle).Scale(l.Radius)))
		}
	}
	return points
}

// Toward returns the unit vector at an angle.
func Toward(angle float32) geom.Vec3 { return geom.XY(geom.Cos(angle), geom.Sin(angle)) }

// RightOf returns a direction turned a quarter clockwise.
func RightOf(direction geom.Vec3) geom.Vec3 { return geom.XY(-direction.Y, direction.X) }

// A Walkway is a loop wide enough to pass on.
type Walkway struct {
	Loop
	HalfWidth float32
}

// Pavement returns the walkway round the block.
func (b *Block) Pavement() Walkway {
	const middle, halfWidth = (Lot + Kerb) / 2, (Kerb - Lot) / 2
	return Walkway{Loop{b.Center, geom.XY(middle, middle), 4}, halfWidth}
}

// Promenade returns the round walkway inside a park or a square, and whether the block is one.
func (b *Block) Promenade() (Walkway, bool) {
	switch b.Use {
	case Park:
		return Walkway{Loop{b.Center, geom.XY(21, 21), 21}, 2.4}, true
	case Square:
		return Walkway{Loop{b.Center, geom.XY(16, 16), 16}, 8}, true
	}
	return Walkway{}, false
}
