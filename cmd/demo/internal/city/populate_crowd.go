package city

import (
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// addPedestrians deals groups by the block rather than by the person. People who can meet then step
// on the same tick, and see each other where they really are.
func (b *builder) addPedestrians(total int) {
	for i, block := range b.blocks() {
		n, group := share(total, i, b.city.Blocks()), b.Deal(period)
		if promenade, ok := block.Promenade(); ok {
			strollers := n * int(promenade.HalfWidth+1) / 14
			b.addWalkers(strollers, promenade, group)
			n -= strollers
		}
		b.addWalkers(n, block.Pavement(), group)
	}
	b.census.Pedestrians = total
}

func (b *builder) addWalkers(n int, way plan.Walkway, group arche.Group) {
	if n == 0 {
		return
	}
	w := walker{Path: b.addPath(way.Waypoints()), HalfWidth: way.HalfWidth - bodyRadius}
	path := *b.path(w.Path)
	body := collide.Circle(bodyRadius)
	body.Solid = 0 // it collides with nothing, and is only there to be found
	for i := range n {
		w.Distance = path.Length() * (float32(i) + b.rand.Range(0, 0.5)) / float32(n)
		w.Heading = float32(i%2*2 - 1)
		w.Lane = w.Heading * w.HalfWidth * b.rand.Range(-0.15, 0.9) // most keep to their right
		at, tangent := path.At(w.Distance)
		at = at.Add(plan.RightOf(tangent).Scale(w.Lane))
		r, status := b.startRoutine(person)
		b.spawn(b.anyCoat(person), group, at, tangent.Scale(w.Heading), r.Pace, status, arche.With(w), arche.With(r), arche.With(body))
	}
}

// startRoutine returns one that is already under way, so that a crowd does not all halt at once.
func (b *builder) startRoutine(k kind) (r routine, status interp.Status) {
	r.Vigour = b.rand.Range(0.85, 1.15)
	r.begin(b.manners, k, &status, going, b.rand)
	if b.rand.IntN(8) == 0 {
		r.begin(b.manners, k, &status, halted, b.rand)
	}
	status.Timer = b.rand.Range(0, r.Span)
	return r, status
}

// addAnimals puts dogs and pigeons in the parks, and pigeons in the squares.
func (b *builder) addAnimals(most int) {
	const perTrail, trailsPerBlock = 8, 3
	open := slices.DeleteFunc(b.blocks(), func(block plan.Block) bool { return block.Use != plan.Park && block.Use != plan.Square })
	trails := len(open) * trailsPerBlock
	b.census.Animals = min(most, trails*perTrail)
	for i := range trails {
		n, block, k := share(b.census.Animals, i, trails), &open[i/trailsPerBlock], pigeon
		if n == 0 {
			continue
		}
		if block.Use == plan.Park && i%trailsPerBlock != 0 {
			k = dog
		}
		trail := b.addTrail(block.Center)
		for range n {
			r, status := b.startRoutine(k)
			f := sim.Follower{Path: trail, Distance: b.rand.Range(0, b.path(trail).Length()), Speed: r.Pace}
			b.spawnFollower(b.anyCoat(k), b.Deal(period), f, status, arche.With(r))
		}
	}
}

// addTrail makes a curve that wanders round a pool, one way or the other.
func (b *builder) addTrail(center geom.Vec3) arche.Entity {
	trail := sim.Path{Waypoints: make([]geom.Vec3, 6), Smooth: true, Closed: true}
	start, way := b.rand.Float32(), float32(b.rand.IntN(2)*2-1)
	for i := range trail.Waypoints {
		angle := way * (start + float32(i)) * (2 * math.Pi / 6)
		trail.Waypoints[i] = center.Add(plan.Toward(angle).Scale(b.rand.Range(8.5, 17.5)))
	}
	return b.Spawn(arche.With(trail))
}
