package dense

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/geom"
)

// The radii that a walker may have. Beyond them, squares would leave the range of a float32.
const minRadius, maxRadius = 1e-6, 1e9

// A Batch is a chunk of bodies that may join.
type Batch struct {
	First      int // the number of its first body, among all that move
	Entities   []arche.Entity
	Transforms []sim.Transform
	Velocities []sim.Velocity
	Rigids     []sim.RigidBody
	// Sizes holds each collider's size, or just one for all. It is zero for a body that may not join.
	Sizes   []geom.Vec3
	Step    float32 // the seconds for which they move when they are due
	Due     bool
	Gravity bool // whether there is any
}

// A walker is a body that may join. One that may not has no radius.
type walker struct {
	Disc
	Bulk
	entity arche.Entity
}

// A batch is what is kept of a [Batch].
type batch struct {
	first, count int
	seated       int     // how many of them have a slot
	step         float32 // 0 if it is not due
	extent
}

// Enlist takes a batch's walkers: the circles in the plane Z = 0 that are on the move, by at most
// their radius in a step, and are neither fast nor falling. Parallel tasks may each call it once
// for one of the batches that [Sorter.Begin] made room for.
func (s *Sorter) Enlist(index int, b *Batch) {
	walkers, e := s.walkers[b.First:][:len(b.Entities)], noExtent()
	done := enlistVector(walkers, b, &e)
	for i := done; i < len(walkers); i++ {
		w := &walkers[i]
		if distance, ok := w.read(b, i); ok {
			at := geom.Vec2{X: w.X, Y: w.Y}
			e.add(&extent{low: at, high: at, radius: w.Radius, distance: distance})
		} else {
			w.Radius = 0
		}
	}
	e.count, e.radii = sumRadii(walkers)
	s.batches[index] = batch{first: b.First, count: len(walkers), extent: e}
	if b.Due {
		s.batches[index].step = b.Step
	}
}

// sumRadii counts the walkers and adds up their radii. It keeps four sums, so that each addition need
// not wait for the last.
func sumRadii(walkers []walker) (count int, radii float32) {
	var a, b, c, d float32
	for i := range walkers {
		a, b, c, d = b, c, d, a+walkers[i].Radius
		count += int(min(math.Float32bits(walkers[i].Radius), 1))
	}
	return count, a + b + c + d
}

// read copies one body, rounded just as its collider's shape is. It returns the square of its
// motion, and whether it is a walker.
func (w *walker) read(b *Batch, i int) (distance float32, ok bool) {
	t, v, rigid := &b.Transforms[i], b.Velocities[i].Linear, b.Rigids[i]
	size, at := b.Sizes[min(i, len(b.Sizes)-1)].Mul(t.Scale).Scale(0.5).Abs(), t.Position
	half := max(size.X, size.Y, size.Z)
	w.Disc = Disc{(at.X - half + (at.X + half)) * 0.5, (at.Y - half + (at.Y + half)) * 0.5, v.X, v.Y}
	w.Bulk, w.entity = Bulk{(at.X + half - (at.X - half)) * 0.5, model.Mass(rigid.Mass)}, b.Entities[i]
	distance = float32(v.Dot(v) * float32(b.Step*b.Step))
	flat := at.Z == 0 && v.Z == 0 && !rigid.Fast && (!rigid.Gravity || !b.Gravity)
	fits := w.Radius >= minRadius && w.Radius <= maxRadius && geom.Abs(w.X)+geom.Abs(w.Y) <= w.Radius*maxDistance
	return distance, flat && fits && distance > 0 && distance <= w.Radius*w.Radius
}
