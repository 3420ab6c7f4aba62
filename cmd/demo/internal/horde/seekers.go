package horde

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// seeker is the component of one of the horde.
type seeker struct {
	Speed float32 // pixels a second
}

const seekerRadius = 8 // of one of mass 1

func massOf(radius float32) float32 { return radius * radius / (seekerRadius * seekerRadius) }

// spawnSeekers scatters the horde over the floor. Each open cell has the same number of places, and
// each place is as likely as any other to be taken.
func spawnSeekers(w *arche.World, a arena) {
	var cells []geom.Vec3
	for cell := range columns * rows {
		if at := centerOf(cell); clearance(at) > 1 && at.Sub(patrol[len(patrol)-1]).Len() > 3 {
			cells = append(cells, at)
		}
	}
	side := int(math.Ceil(math.Sqrt(float64(a.Seekers) / float64(len(cells)))))
	r, left, places := w.Rand(), a.Seekers, len(cells)*side*side
	sprite := gpu.Sprite{Image: w.Name(seekerImage), Smooth: true}
	for _, center := range cells {
		for i := range side * side {
			if r.IntN(places) < left {
				within := geom.XY(float32(i%side)+r.Range(0.4, 0.6), float32(i/side)+r.Range(0.4, 0.6)).Scale(1 / float32(side))
				spawnSeeker(w, center.Sub(geom.XY(0.5, 0.5)).Add(within).Scale(a.Cell), sprite)
				left--
			}
			places--
		}
	}
}

// spawnSeeker varies their sizes, or they would pack into a crystal. Small ones are quicker.
func spawnSeeker(w *arche.World, at geom.Vec3, sprite gpu.Sprite) {
	radius := w.Rand().Range(6.5, 9)
	sprite.Size.X = 2 * radius
	w.Spawn(
		arche.With(seeker{Speed: 120 * seekerRadius / radius}), arche.With(sim.AtPoint(at)), arche.With(sim.Velocity{}),
		arche.With(sim.RigidBody{Mass: massOf(radius)}), arche.With(collide.Circle(radius)),
		arche.With(interp.History{}), arche.With(sprite), arche.With(blush{Was: at.Vec2()}),
	)
}

func setUpSeekers(s *arche.Scope) arche.Job {
	seekers, transforms, velocities := arche.Read[seeker](s), arche.Write[sim.Transform](s), arche.Write[sim.Velocity](s)
	h, place := arche.ReadResource[hero](s), arche.ReadResource[arena](s)
	scent := newField()
	s.Before(func() { scent.aim(h.At) })
	return func(c *arche.Chunk) {
		ts, vs, toCells := transforms.In(c), velocities.In(c), 1/place.Cell
		for i, seeker := range seekers.In(c) {
			way := scent.from(ts[i].Position.Scale(toCells))
			vs[i].Linear = way.Scale(seeker.Speed)
			turn(&ts[i], way, c.Dt())
		}
	}
}
