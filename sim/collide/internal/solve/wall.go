package solve

import (
	"cmp"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

const (
	// maxStride is the farthest that a body goes between two tests of the walls, in inner radii. At 1
	// its centre could get into a wall, and the shortest way out might then be the far side.
	maxStride = 0.9
	// maxStrides covers the longest step of a walker in the slowest update group.
	maxStrides = 160
	// maxWallPushes is by how many strides moving walls may push a body after one test. The rest waits.
	maxWallPushes = 16
)

// A wall is something that will not give way, near one part of a body.
type wall struct {
	shape.Manifold             // from where the body was at the last test
	own            shape.Shape // as it is
	joined         shape.Shape // with the neighbours that hide its faces
	axes           int         // on how many axes it has been joined
	entity         arche.Entity
	node, edge     uint32 // the part, and its edge to the wall, which is None for terrain
	velocity       geom.Vec3
	mobility       mobility
	touching       bool // at the last test
	corrected      bool // correctContact has changed its contact
	oneWay         bool // a floor that holds the body, whose only way out is up
}

// mobility ranks walls: in a squeeze, the body stays out of the less mobile one.
type mobility int

const (
	fixed   mobility = iota // it has no Velocity component
	stopped                 // its velocity is zero
	moving
)

func (b *body) addWall(node, edge uint32) {
	other := b.s.Neighbours[edge]
	c, theirs := &b.s.Colliders[other], &b.s.Bodies[other]
	w := wall{own: c.Shape, entity: c.Entity, node: node, edge: edge, velocity: theirs.Velocity}
	w.oneWay = c.OneWay && b.s.Contacts[edge].Kind&model.Solid != 0
	if theirs.Velocity != (geom.Vec3{}) {
		w.mobility = moving
	} else if theirs.Moves {
		w.mobility = stopped
	}
	b.scratch.walls = append(b.scratch.walls, w)
}

// leaveWalls takes the body to where the other bodies have pushed it, in strides so short that it
// meets each wall from the side that it came from. A walker starts where its step began.
func (b *body) leaveWalls() {
	longest := float32(maxStride * b.innerRadius())
	if len(b.scratch.walls) == 0 && b.Push.Dot(b.Push) <= longest*longest {
		return
	}
	var from geom.Vec3
	if b.walks() {
		from = shape.Opposite(b.given.Motion())
	}
	b.findTerrain(from, longest)
	if len(b.scratch.walls) == 0 {
		return
	}
	move, strides := b.Push.Sub(from), 1
	if length := move.Len(); length > longest && longest > 0 {
		strides = int(min(length/longest, maxStrides)) + 1
	}
	if strides == 1 {
		b.leaveNearWalls(from, longest)
		b.backOutOfWedge(from)
		return
	}
	b.Push, move = from, move.Scale(1/float32(strides))
	for range strides {
		last := b.Push
		b.Push = b.Push.Add(move)
		b.leaveNearWalls(from, longest)
		b.backOutOfWedge(last)
	}
}

// walks reports whether the body's walls were found over its whole step, and it has not been swept.
func (b *body) walks() bool {
	for node := range b.s.Parts(b.lead) {
		if b.s.Colliders[node].Walks {
			return !b.given.Fast
		}
	}
	return false
}

// findTerrain adds the walls that the pairs may lack, if the body has been pushed farther than a
// margin out of the box round its path, which starts at from.
func (b *body) findTerrain(from geom.Vec3, margin float32) {
	s, path, at := b.s, geom.Box{}, geom.Box{Min: b.Push, Max: b.Push}
	shape.Stretch(&path, shape.Opposite(from))
	if !(shape.Largest(shape.Gap(&at, &path)) > margin) {
		return
	}
	b.Strayed = true
	swept := path.Union(at)
	for node := range s.Parts(b.lead) {
		part := &s.Colliders[node]
		found := s.Terrain.AppendWalls(b.scratch.terrain[:0], geom.Box{Min: part.Min.Add(swept.Min), Max: part.Max.Add(swept.Max)}, part)
		for i := range found {
			c := &found[i]
			isKnown := slices.ContainsFunc(b.scratch.walls, func(w wall) bool { return w.node == node && w.entity == c.Entity })
			if _, above := shape.Above(&part.Shape, s.motion(node), &c.Box); c.OneWay && !above {
				continue
			}
			if !isKnown && s.Response(node, model.Solid, c.Layer).Action.Yields() {
				b.scratch.walls = append(b.scratch.walls, wall{own: c.Shape, joined: c.Shape, entity: c.Entity, node: node, edge: model.None, oneWay: c.OneWay})
			}
		}
		b.scratch.terrain = found
	}
}

// leaveNearWalls takes the body out of the walls that it is in. Those that move push it only a stride
// at a time, and the still ones have the first and the last word.
func (b *body) leaveNearWalls(from geom.Vec3, longest float32) {
	for range maxWallPushes {
		walls, testedAt := b.scratch.walls, b.Push
		for i := range walls {
			b.testWall(&walls[i])
		}
		if len(walls) > 1 {
			slices.SortFunc(walls, b.touchingFirst)
			b.join(walls)
			slices.SortFunc(walls, b.touchingFirst)
		}
		b.leaveStillWalls(testedAt)
		before, unfinished := b.Push, false
		for i := range walls {
			if walls[i].mobility > fixed {
				room := longest - b.Push.Sub(before).Len()
				if longest == 0 { // a point has no stride
					room = shape.Huge
				}
				unfinished = b.leave(i, testedAt, room) || unfinished
			}
		}
		if b.Push != before {
			b.findTerrain(from, longest)
			b.leaveStillWalls(testedAt)
		}
		if !unfinished {
			return
		}
	}
}

func (b *body) leaveStillWalls(testedAt geom.Vec3) {
	for i := range b.scratch.walls {
		if b.scratch.walls[i].mobility == fixed {
			b.leave(i, testedAt, shape.Huge)
		}
	}
}

// leave takes the body out of one wall, which it measures afresh unless the body is still at testedAt.
// It reports whether there was too little room for the whole push.
func (b *body) leave(i int, testedAt geom.Vec3, room float32) (cut bool) {
	w := &b.scratch.walls[i]
	m, touching := w.Manifold, w.touching
	if b.Push != testedAt || w.axes > 1 {
		m, touching = b.measure(w)
	}
	if !touching {
		return false
	}
	r := model.Response{Action: model.Stop}
	if w.edge != model.None {
		b.correctContact(w, m)
		if b.s.Contacts[w.edge].Touching { // only a contact that the game hears of gets a response other than Stop
			r = b.response(w.node, w.edge)
		}
	}
	m = b.limitSqueeze(b.scratch.walls, i, m)
	cut, m.Depth = m.Depth > room, min(m.Depth, room)
	b.pushOut(m, r, w.velocity)
	return cut
}

func (b *body) touchingFirst(v, w wall) int {
	if v.touching != w.touching {
		if v.touching {
			return -1
		}
		return 1
	}
	parts := b.s.Entities
	return cmp.Or(cmp.Compare(v.Depth, w.Depth), cmp.Compare(parts[v.node].Index(), parts[w.node].Index()), cmp.Compare(v.entity.Bits(), w.entity.Bits()))
}

// part returns where the part that is near a wall has got to, and its tolerance.
func (b *body) part(w *wall) (moved shape.Shape, tolerance float32) {
	c := &b.s.Colliders[w.node]
	return c.Moved(b.Push), shape.Tolerance(&c.Box)
}

func (b *body) collide(w *wall, part, with *shape.Shape) shape.Manifold {
	if w.oneWay {
		return shape.Land(part, &w.own.Box)
	}
	return shape.Collide(part, with, model.TieBreak(b.s.Entities[w.node], w.entity))
}

// testWall finds whether a wall, taken alone, touches the body.
func (b *body) testWall(w *wall) {
	w.joined, w.axes = w.own, 0
	reported := w.edge != model.None && b.s.Contacts[w.edge].Touching
	if w.edge != model.None && b.Push == (geom.Vec3{}) && !w.corrected {
		w.Manifold, w.touching = b.s.Contacts[w.edge].Manifold, reported
		return
	}
	part, tolerance := b.part(w)
	w.Manifold = b.collide(w, &part, &w.own)
	w.touching = w.Depth >= 0 || reported && w.Depth >= -tolerance
}

// measure returns the way out of a wall after a push by another.
func (b *body) measure(w *wall) (m shape.Manifold, touching bool) {
	part, tolerance := b.part(w)
	m = b.collide(w, &part, &w.joined)
	if !w.touching { // so it is not joined, and grazing its edge must not count
		return m, m.Depth > tolerance
	}
	// The box in the corner of a floor and a wall is joined to both, and so covers the open
	// space between them. It counts only while the body is still in the box itself.
	if w.axes > 1 && m.Depth > 2*tolerance && b.collide(w, &part, &w.own).Depth <= tolerance {
		return m, false
	}
	return m, m.Depth >= -tolerance
}

// correctContact rewrites both views of a contact that the narrow phase misjudged. At a seam between
// two boxes, a game would take its normal for a wall's. And if the step took the body through a wall,
// the normal points out of the far side. The wall does not yield, so no other task reads its manifold.
func (b *body) correctContact(w *wall, m shape.Manifold) {
	mine := &b.s.Contacts[w.edge]
	crossed := mine.Normal.Dot(m.Normal) < 0
	if !mine.Touching { // a shorter step can't have cleared the wall, so a push has brought the body here
		crossed = crossed && b.given.Motion().Len() > b.innerRadius()
	}
	if !crossed && (w.axes == 0 || !mine.Touching) {
		return
	}
	m.Depth = max(0, m.Depth+b.Push.Dot(m.Normal))
	theirs := &b.s.Contacts[b.s.Twin(w.node, w.edge)]
	mine.Manifold, theirs.Manifold = m, m.Flipped()
	mine.Touching, theirs.Touching, w.corrected = true, true, true
	b.Stuck = b.Stuck || mine.Mine == model.Stick
}
