package solve

import (
	"slices"

	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

const (
	// squeezeCos is the cosine beyond which two walls squeeze a body, rather than steer it out of the
	// wedge between them: about 155° between their normals.
	squeezeCos = -0.9
	// crushOverlap is the overlap at which a squeezed body counts as crushed, in inner radii. With much
	// less, a body that just fits a gap would count.
	crushOverlap = 0.1
)

// limitSqueeze shortens the push out of walls[i] if it leads into a wall that outranks it. A still
// wall outranks a moving one, and otherwise the one that the body began less deep in wins.
func (b *body) limitSqueeze(walls []wall, i int, m shape.Manifold) shape.Manifold {
	w, wanted := &walls[i], m.Depth
	for j := range walls[:min(len(walls), maxJoined)] {
		other := &walls[j]
		if j == i || other.Normal.Dot(m.Normal) > squeezeCos || !b.outranks(other, w) {
			continue
		}
		part, tolerance := b.part(other)
		back := b.collide(other, &part, &other.own)
		if shape.FaceToFace(&part, &other.own, other.Normal, tolerance) {
			m.Depth = min(m.Depth, max(0, -back.Depth))
		}
	}
	if m.Depth < wanted {
		b.noteCrush(w, wanted-m.Depth)
	}
	return m
}

func (b *body) outranks(w, other *wall) bool {
	if w.mobility != other.mobility {
		return w.mobility < other.mobility
	}
	motion := b.s.motion(b.lead)
	return w.Depth+motion.Dot(w.Normal) <= other.Depth+motion.Dot(other.Normal)
}

// backOutOfWedge undoes a walker's stride if that has left it deeper between still walls. The way out of
// one leads into the other, so a crowd behind it would work it through a gap that it doesn't fit.
func (b *body) backOutOfWedge(last geom.Vec3) {
	walls := b.scratch.walls
	if len(walls) < 2 || !b.walks() || slices.ContainsFunc(walls, func(w wall) bool { return w.mobility == moving && w.touching }) {
		return
	}
	if depth := b.depthInWalls(b.Push); depth > crushOverlap*b.innerRadius() && depth > b.depthInWalls(last) {
		b.Push = last
	}
}

// depthInWalls returns how far the body would be inside the wall that it is deepest in.
func (b *body) depthInWalls(push geom.Vec3) (deepest float32) {
	for i := range b.scratch.walls {
		if w := &b.scratch.walls[i]; !w.oneWay && w.mobility < moving {
			part := b.s.Colliders[w.node].Moved(push)
			deepest = max(deepest, b.collide(w, &part, &w.own).Depth)
		}
	}
	return deepest
}

// closesOn reports whether two walls are the jaws of a squeeze, and so no two halves of one surface.
func (w *wall) closesOn(other *wall) bool {
	return w.mobility != other.mobility && w.Normal.Dot(other.Normal) <= squeezeCos
}

// noteCrushAgainst looks for a wall that the world bounds have pushed the body back into.
func (b *body) noteCrushAgainst(normal geom.Vec3) {
	for i := range b.scratch.walls {
		if w := &b.scratch.walls[i]; w.touching && w.Normal.Dot(normal) <= squeezeCos {
			part, _ := b.part(w)
			b.noteCrush(w, b.collide(w, &part, &w.own).Depth)
		}
	}
}

func (b *body) noteCrush(w *wall, depth float32) {
	if w.edge != model.None && depth > max(b.CrushDepth, crushOverlap*b.s.Colliders[w.node].InnerRadius()) {
		b.Crusher, b.CrushDepth = b.s.Neighbours[w.edge], depth
	}
}
