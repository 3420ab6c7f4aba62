package model

import "example.com/throng/sim/collide/internal/shape"

// Heaviest is the most that a body weighs, so that two masses can be added.
const Heaviest = shape.Huge / 2

// Mass returns the mass of a rigid body that states the given one.
func Mass(stated float32) float32 {
	if stated > 0 {
		return min(stated, Heaviest)
	}
	return 1
}
