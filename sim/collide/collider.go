package collide

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// Mask is a set of layers: bit n stands for layer n.
type Mask uint32

// All is the mask that has every layer.
const All = ^Mask(0)

// Has reports whether m has the given layer.
func (m Mask) Has(layer uint8) bool { return m>>(layer&31)&1 != 0 }

// Collider gives an entity that has a [sim.Transform] a shape. With both masks empty it is inert:
// it touches nothing, but a [Space] finds it.
type Collider struct {
	Size    geom.Vec3 // multiplied by the entity's scale; leave Z at 0 in 2D
	Offset  geom.Vec3 // of the centre, in the entity's own space
	Solid   Mask      // a pair is solid when each one's Solid has the other's layer
	Trigger Mask      // a pair is a trigger when either one's Trigger has the other's layer
	Layer   uint8     // 0 to 31
	Round   bool      // a sphere, as wide as the longest axis of the scaled Size
	Silent  bool      // not a reporter: two silent colliders never pair, which suits walls and tiles
	Off     bool      // left out of pairs and queries alike
}

// Box returns an axis-aligned box of the given size, on layer 0 and solid to every layer.
func Box(size geom.Vec3) Collider { return Collider{Size: size, Solid: All} }

// Sphere returns a sphere on layer 0 that is solid to every layer.
func Sphere(radius float32) Collider {
	return Collider{Size: geom.XYZ(2*radius, 2*radius, 2*radius), Solid: All, Round: true}
}

// Circle is [Sphere] for 2D: the entity's Z scale does not affect it.
func Circle(radius float32) Collider {
	return Collider{Size: geom.XY(2*radius, 2*radius), Solid: All, Round: true}
}

// Defaults implements [arche.Defaulter].
func (c *Collider) Defaults() { *c = Box(geom.XY(1, 1)) }

// Install implements [arche.Installer].
func (Collider) Install(w *arche.World) {
	w.Register(arche.TypeOf[Responses](), arche.TypeOf[crowdLayout](), arche.TypeOf[Platform](), arche.TypeOf[DropThrough]())
}

// Shape returns the collider's shape in the world, on an entity at t. Rotation moves the offset,
// but a box does not turn.
func (c *Collider) Shape(t *sim.Transform) Shape {
	center, half := t.Position, c.Size.Mul(t.Scale).Scale(0.5).Abs()
	if c.Offset != (geom.Vec3{}) {
		center = t.Point(c.Offset)
	}
	if c.Round {
		half = shape.Splat(shape.Largest(half))
	}
	return Shape{geom.Box{Min: center.Sub(half), Max: center.Add(half)}, c.Round}
}

// pairFilter is what the grid needs to rule out most pairs that cannot form.
func (c *Collider) pairFilter() grid.Filter {
	f := grid.Filter{Mask: uint32(c.Solid | c.Trigger), Layer: c.Layer}
	if c.Off || f.Mask == 0 {
		f.Role = grid.Absent
	} else if c.Silent {
		f.Role = grid.Passive
	}
	return f
}
