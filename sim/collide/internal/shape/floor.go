package shape

import "example.com/throng/sim/geom"

// Land returns a's way out of a one-way floor, which is always up, toward −Y. If a is not over the
// floor, they are as far apart as can be.
func Land(a *Shape, floor *geom.Box) Manifold {
	m := Manifold{geom.Vec3{Y: -1}, -Huge}
	if Over(a, floor) {
		m.Depth = a.Max.Y - floor.Min.Y
	}
	return m
}

// Over reports whether a's lowest part is above or below a floor. A box that is only flush with the
// floor's end is not, or it would catch there as it slid down a wall.
func Over(a *Shape, floor *geom.Box) bool {
	foot, tolerance := a.Core(), Tolerance(&a.Box)
	shared := foot.Max.Min(floor.Max).Sub(foot.Min.Max(floor.Min))
	thinnest := foot.Size().Min(floor.Size())
	meets := func(shared, thinnest float32) bool { return shared > tolerance || shared >= 0 && thinnest <= tolerance }
	return meets(shared.X, thinnest.X) && meets(shared.Z, thinnest.Z)
}

// Above returns how far a was above a floor before it made a motion relative to that, and whether it was
// above at all, rounding aside. Only then does the floor hold it.
func Above(a *Shape, motion geom.Vec3, floor *geom.Box) (height float32, ok bool) {
	height = floor.Min.Y - (a.Max.Y - motion.Y)
	tolerance := Tolerance(&a.Box) + float32(geom.Abs(motion.Y)*Rounding)
	if height <= tolerance {
		return 0, height >= -tolerance
	}
	return height, true
}
