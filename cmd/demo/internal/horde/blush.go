package horde

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// blush is what a seeker's colour comes from: it is cool while it runs freely, and grows hot as it
// is held up. That shows the streams and the jams even when a seeker is one pixel.
type blush struct {
	Was  geom.Vec2 // on the last tick
	Held float32   // the share of its speed that it has lately been losing
}

func (blush) Traits() arche.Traits { return arche.Presentation }

func heatColors() (colors [64]gpu.Color) {
	stops := [...]gpu.Color{
		gpu.RGB(120, 240, 220), gpu.RGB(70, 170, 245), gpu.RGB(130, 110, 245), gpu.RGB(215, 85, 200), gpu.RGB(250, 80, 105),
	}
	for i := range colors {
		at := float32(i*(len(stops)-1)) / float32(len(colors))
		colors[i] = stops[int(at)].Lerp(stops[int(at)+1], at-float32(int(at)))
	}
	return colors
}

func setUpBlush(s *arche.Scope) arche.Job {
	const rate = 4 // a second; much faster, and each bump would flicker
	seekers, transforms := arche.Read[seeker](s), arche.Read[sim.Transform](s)
	blushes, sprites, colors := arche.Write[blush](s), arche.Write[gpu.Sprite](s), heatColors()
	return func(c *arche.Chunk) {
		ts, bs, tinted := transforms.In(c), blushes.In(c), sprites.In(c)
		for i, seeker := range seekers.In(c) {
			b, at := &bs[i], ts[i].Position
			held := 1 - at.Sub(b.Was.Vec3()).Len()/(seeker.Speed*c.Dt())
			b.Was, b.Held = at.Vec2(), b.Held+(held-b.Held)*rate*c.Dt()
			tinted[i].Tint = colors[min(max(int(b.Held*float32(len(colors))), 0), len(colors)-1)]
		}
	}
}
