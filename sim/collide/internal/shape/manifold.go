package shape

import "example.com/throng/sim/geom"

// A Manifold says how one shape gets clear of another. Its depth is negative if they are apart.
type Manifold struct {
	Normal geom.Vec3
	Depth  float32
}

// Flipped returns the manifold as the other shape sees it.
func (m Manifold) Flipped() Manifold { return Manifold{Opposite(m.Normal), m.Depth} }

// A TieBreak numbers two shapes, to part them when nothing else says how. The same two the other
// way round give exactly the opposite answer, so each side can work a contact out for itself.
type TieBreak struct{ A, B uint32 }

// direction returns an arbitrary direction from B to A, with no axis at 0.
func (t TieBreak) direction() geom.Vec3 {
	bias := float32(0.25)
	if t.A < t.B {
		bias = -bias
	}
	return scramble(t.A).Sub(scramble(t.B)).Add(Splat(bias))
}

func scramble(n uint32) geom.Vec3 {
	h := uint64(n) * 0x9E3779B97F4A7C15
	h = (h ^ h>>31) * 0xBF58476D1CE4E5B9
	return geom.XYZ(float32(h>>48), float32(h>>32&0xffff), float32(h>>16&0xffff))
}

// Collide returns a's shortest way out of b.
func Collide(a, b *Shape, tie TieBreak) Manifold {
	if !a.Round && !b.Round {
		return collideBoxes(&a.Box, &b.Box, tie)
	}
	if a.Round && b.Round {
		return CollideSpheres(a.Center().Sub(b.Center()), a.Radius()+b.Radius(), tie)
	}
	coreA, coreB := a.Core(), b.Core()
	apart, reach := Gap(&coreA, &coreB), a.Radius()+b.Radius()
	distance := apart.Len()
	if distance > 0 && distance <= reach {
		apart, reach = inPlane(a, b, apart, reach)
		distance = apart.Len()
	}
	if distance > 0 {
		return Apart(apart, distance, reach)
	}
	m := collideBoxes(&a.Box, &b.Box, tie) // the centre of the sphere, or of its slice, is in the box
	return Manifold{m.Normal, m.Depth - (a.Radius() + b.Radius() - reach)}
}

// CollideSpheres is Collide for two whose centres are apart by a vector, and whose radii add up to reach.
func CollideSpheres(apart geom.Vec3, reach float32, tie TieBreak) Manifold {
	if distance := apart.Len(); distance > 0 {
		return Apart(apart, distance, reach)
	}
	away := tie.direction() // kept in the screen plane, in case the world is 2D
	return Manifold{geom.XY(away.X, away.Y).Unit(), reach}
}

// Apart returns the manifold of two shapes whose cores are apart by a vector of the given length,
// and whose radii add up to reach.
func Apart(by geom.Vec3, length, reach float32) Manifold {
	return Manifold{geom.Vec3{X: by.X / length, Y: by.Y / length, Z: by.Z / length}, reach - length}
}

// inPlane cuts the sphere down to its slice through the box, where the box is flat.
func inPlane(a, b *Shape, apart geom.Vec3, radius float32) (geom.Vec3, float32) {
	size := a.Size()
	if a.Round {
		size = b.Size()
	}
	for axis := range 3 {
		if d := On(&apart, axis); *On(&size, axis) == 0 && *d != 0 && size != (geom.Vec3{}) {
			radius, *d = geom.Sqrt(max(0, float32(radius*radius)-float32(*d**d))), 0
		}
	}
	return apart, radius
}

func collideBoxes(a, b *geom.Box, tie TieBreak) Manifold {
	up, down := b.Max.Sub(a.Min), a.Max.Sub(b.Min) // how far a must go each way
	depths := up.Min(down)
	cost := depths
	if sa, sb := a.Size(), b.Size(); float32(sa.X*sa.Y)*sa.Z == 0 || float32(sb.X*sb.Y)*sb.Z == 0 {
		cost = withoutFlatAxes(depths, sa, sb)
	}
	if up == down { // the centres coincide, so let the pair choose among equal axes
		least, preference := min(cost.X, cost.Y, cost.Z), tie.direction().Abs()
		for axis := range 3 {
			if *On(&cost, axis) == least && least < Huge {
				*On(&cost, axis) = -*On(&preference, axis)
			}
		}
	}
	// The axis and the sign are found by arithmetic, since branches on them would often be
	// mispredicted.
	costs, signs, depthByAxis := [4]float32{cost.X, cost.Y, cost.Z}, down.Sub(up), [4]float32{depths.X, depths.Y, depths.Z}
	axis := bit(cost.Y < cost.X)
	axis += (2 - axis) * bit(cost.Z < costs[axis&3])
	sign := [4]float32{signs.X, signs.Y, signs.Z}[axis&3]
	if sign == 0 {
		away := tie.direction()
		sign = *On(&away, axis)
	}
	return Manifold{normals[axis&3][bit(sign > 0)&1], depthByAxis[axis&3]}
}

// normals has the two directions along each axis, the negative first.
var normals = [4][2]geom.Vec3{{{X: -1}, {X: 1}}, {{Y: -1}, {Y: 1}}, {{Z: -1}, {Z: 1}}}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// withoutFlatAxes makes huge the depths on which either box is flat, unless they are apart there.
// If that would leave none, as for a point, it keeps those on which one box has some extent.
func withoutFlatAxes(depths, sizeA, sizeB geom.Vec3) geom.Vec3 {
	extent := sizeA.Min(sizeB)
	if extent == (geom.Vec3{}) {
		extent = sizeA.Max(sizeB)
	}
	for axis := range 3 {
		if d := On(&depths, axis); *On(&extent, axis) == 0 && *d >= 0 {
			*d = Huge
		}
	}
	return depths
}

// ContactPoint returns where two shapes touch, given a's way out.
func ContactPoint(a, b *Shape, normal geom.Vec3) geom.Vec3 {
	switch {
	case a.Round && b.Round:
		return Midway(a.Center(), a.Radius(), b.Center(), b.Radius(), normal)
	case a.Round:
		return a.Center().Max(b.Min).Min(b.Max)
	case b.Round:
		return b.Center().Max(a.Min).Min(a.Max)
	}
	return geom.Box{Min: a.Min.Max(b.Min), Max: a.Max.Min(b.Max)}.Center()
}

// Midway returns the point between the deepest points of two spheres, given a's way out.
func Midway(a geom.Vec3, radiusA float32, b geom.Vec3, radiusB float32, normal geom.Vec3) geom.Vec3 {
	shift := radiusB - radiusA
	return geom.Vec3{
		X: (a.X + b.X + float32(normal.X*shift)) * 0.5,
		Y: (a.Y + b.Y + float32(normal.Y*shift)) * 0.5,
		Z: (a.Z + b.Z + float32(normal.Z*shift)) * 0.5,
	}
}

// FaceToFace reports whether two shapes share more than an edge, seen along a normal.
func FaceToFace(a, b *Shape, normal geom.Vec3, tolerance float32) bool {
	depths, extent := b.Max.Sub(a.Min).Min(a.Max.Sub(b.Min)), a.Size().Min(b.Size())
	for axis := range 3 {
		if axis != Longest(normal) && *On(&depths, axis) <= tolerance && *On(&extent, axis) > 0 {
			return false
		}
	}
	return true
}
