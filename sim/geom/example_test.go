package geom_test

import (
	"fmt"
	"math"

	"example.com/throng/sim/geom"
)

func Example() {
	gun, target := geom.XY(10, 10), geom.XY(40, 50)
	aim := geom.Facing(target.Sub(gun))
	muzzle := gun.Add(aim.Rotate(geom.XY(5, 0)))
	fmt.Printf("%.0f degrees, muzzle at %.0f\n", aim.Angle()*180/math.Pi, muzzle.Vec2())
	// Output: 53 degrees, muzzle at {13 14}
}
