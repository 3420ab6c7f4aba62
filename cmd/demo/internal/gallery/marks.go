package gallery

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

// A light glows above its entity's feet. It is painted rather than a sprite, so that a click picks
// what it shines on.
type light struct {
	Height, Radius float32
	Color          gpu.Color
}

func (light) Traits() arche.Traits { return arche.Presentation }

// beamReach is how many times as far as its glow a light shines.
const beamReach = 2.4

func paintLights(s *arche.Scope) arche.Job {
	arche.Serial(s)
	lights, transforms := arche.Read[light](s), arche.Read[sim.Transform](s)
	canvas := arche.WriteResource[gpu.Canvas](s)
	glow, err := arche.WriteResource[gpu.Assets](s).Atlas.Region(glowImage)
	if err != nil {
		s.Fail(err)
	}
	return func(c *arche.Chunk) {
		for i, l := range lights.In(c) {
			feet := transforms.In(c)[i].Position
			r := gpu.Rect{X: feet.X - l.Radius, Y: feet.Y - l.Height - l.Radius, Width: 2 * l.Radius, Height: 2 * l.Radius}
			canvas.World(lightLayer).Image(glow, r, gpu.Style{Color: l.Color, Blend: gpu.Additive, Smooth: true})
			canvas.World(beamLayer).Circle(r.Center(), beamReach*l.Radius, gpu.Style{Color: l.Color.Lerp(gpu.RGB(255, 230, 170), 0.7)})
		}
	}
}

// pick tells the next tick which figure a click was on, and marks the one that was picked last.
func pick(s *arche.Scope) arche.Job {
	stack, standing := gpu.NewStack(s), arche.Lookup[gpu.Anchor](s.Query())
	g, canvas, latch := arche.ReadResource[gallery](s), arche.WriteResource[gpu.Canvas](s), arche.WriteResource[input.Latch](s)
	return func(*arche.Chunk) {
		if in := &latch.Frame; in.Pressed(input.MouseLeft) && !in.OverUI {
			if e := stack.Pick(in.Pointer); standing.Get(e) != nil { // not the ground, or a shadow on it
				in.Picked = e
			}
		}
		if r, ok := stack.SpriteRect(g.Picked); ok {
			r = gpu.Rect{X: r.X - 2, Y: r.Y - 2, Width: r.Width + 4, Height: r.Height + 4}
			canvas.World(lightLayer).Box(r, gpu.Style{Outline: 0.7, Radius: 3})
		}
	}
}
