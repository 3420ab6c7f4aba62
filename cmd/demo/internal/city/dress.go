package city

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// figureZoom is the zoom below which a person is too small for a picture, and agents become spots.
const figureZoom = 3

// dressing sets the agents' sprites. It goes by the drawn status, not the simulated one, so that
// legs stop on the frame in which the body does.
type dressing struct {
	*wardrobe
	agents   arche.Reader[agent]
	poses    arche.Reader[interp.Pose]
	statuses arche.Reader[interp.DrawnStatus]
	sprites  arche.Writer[gpu.Sprite]
	view     *gpu.View
	tickRate float64

	spotZoom float32 // the zoom that every sprite is a spot for, or 0
}

func (w *wardrobe) setUpDressing(s *arche.Scope) arche.Job {
	q := s.Query()
	d := &dressing{
		wardrobe: w, agents: arche.Read[agent](q), sprites: arche.Write[gpu.Sprite](q),
		poses: arche.Read[interp.Pose](q), statuses: arche.Read[interp.DrawnStatus](q),
		view: arche.ReadResource[gpu.View](s), tickRate: float64(s.TickRate()),
	}
	s.OnRestore(func() { d.spotZoom = 0 })
	asFigures, asSpots := d.asFigures, d.asSpots
	return func(*arche.Chunk) {
		switch zoom := d.view.Zoom; {
		case zoom >= figureZoom:
			q.Run(asFigures)
			d.spotZoom = 0
		case zoom != d.spotZoom:
			q.Run(asSpots)
			d.spotZoom = zoom
		}
	}
}

// asFigures animates the agents in view. The others keep whatever they wore last.
func (d *dressing) asFigures(c *arche.Chunk) {
	const margin = 16 // more than any sprite reaches from its position
	agents, statuses, sprites, entities := d.agents.In(c), d.statuses.In(c), d.sprites.In(c), c.Entities()
	in, poses, now := d.view.Bounds(), d.poses.In(c), seconds(c, d.tickRate)
	center, reach := in.Center(), geom.Vec2{X: in.Width/2 + margin, Y: in.Height/2 + margin}
	for i := range poses {
		if at := &poses[i].Position; geom.Abs(at.Y-center.Y) > reach.Y || geom.Abs(at.X-center.X) > reach.X {
			continue
		}
		a, outOfStep := agents[i], float64(entities[i].Index()%1024)*0.618
		sprites[i] = gpu.Sprite{
			Image: d.clip(a, statuses[i]).At(now + outOfStep), Size: d.outfits[a.Kind][a.Coat].size,
			FlipX: sprites[i].FlipX, Smooth: true,
		}
	}
}

// asSpots makes every agent a spot of light, which is never too small to see. Spots that are larger
// than life are fainter, so that a crowd is as bright at any zoom.
func (d *dressing) asSpots(c *arche.Chunk) {
	least, sprites := 2.2/d.view.Zoom, d.sprites.In(c)
	var sizes [kinds]geom.Vec2
	var opacities [kinds]float32
	for k, size := range [kinds]geom.Vec2{
		person: {X: 1.9, Y: 1.9}, dog: {X: 2, Y: 1.2}, pigeon: {X: 1, Y: 1},
		car: {X: 8, Y: 4}, bus: {X: 15, Y: 4.5}, cab: {X: 26, Y: 8}, carriage: {X: 26, Y: 8},
	} {
		sizes[k] = geom.Vec2{X: max(size.X, least), Y: max(size.Y, least)}
		opacities[k] = min(1.4*geom.Sqrt(size.X*size.Y/(sizes[k].X*sizes[k].Y)), 1)
	}
	for i, a := range d.agents.In(c) {
		s := &sprites[i]
		s.Image, s.Size, s.Tint = d.glow, sizes[a.Kind], d.outfits[a.Kind][a.Coat].far.Fade(opacities[a.Kind])
	}
}

// setUpPantographs raises each pantograph while its car is drawn with the flag.
func (w *wardrobe) setUpPantographs(s *arche.Scope) arche.Job {
	arche.Require[pantograph](s)
	parents, sprites, poses := arche.Read[sim.Parent](s), arche.Write[gpu.Sprite](s), arche.Lookup[interp.Pose](s)
	tickRate := float64(s.TickRate())
	return func(c *arche.Chunk) {
		sprite := sprites.In(c)
		for i, parent := range parents.In(c) {
			sprite[i].Image = w.pantograph(poses.Get(parent.Entity()).Flags).At(seconds(c, tickRate))
		}
	}
}

func (w *wardrobe) pantograph(flags interp.Flags) *art.Clip {
	if flags&pantographUp != 0 {
		return &w.raised
	}
	return &w.lowered
}

// seconds returns the simulated time of a frame, so that animations pause with the game.
func seconds(c *arche.Chunk, tickRate float64) float64 {
	return (float64(c.Tick()) + float64(c.Fraction())) / tickRate
}
