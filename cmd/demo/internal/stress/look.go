package stress

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
)

const flashTicks = 10

// look is what an entity's sprite is made from each frame.
type look struct {
	Color      gpu.Color
	Extent     float32 // of its image, glow included, in diameters of the body
	FlashUntil uint32  // a tick
	Bright     bool    // neither dims nor flashes
}

func (look) Traits() arche.Traits { return arche.Presentation }

var sunColors = [...]gpu.Color{
	gpu.RGB(255, 170, 70), gpu.RGB(90, 200, 255), gpu.RGB(255, 100, 150), gpu.RGB(110, 255, 200), gpu.RGB(180, 140, 255),
}

// armColor runs from the gold of the core to the cold tip of an arm.
func armColor(arm int, along float32) gpu.Color {
	stops := [2][5]gpu.Color{
		{gpu.RGB(255, 190, 110), gpu.RGB(255, 120, 60), gpu.RGB(255, 60, 120), gpu.RGB(190, 60, 255), gpu.RGB(90, 80, 255)},
		{gpu.RGB(255, 190, 110), gpu.RGB(150, 220, 170), gpu.RGB(30, 200, 230), gpu.RGB(40, 130, 255), gpu.RGB(70, 80, 255)},
	}[arm]
	at := min(max(along, 0), 0.999) * 4
	return stops[int(at)].Lerp(stops[int(at)+1], at-float32(int(at)))
}

// shade shows depth, which the camera ignores: far bodies are small and blue, and near ones large
// and bright. It also lets flashes fade.
func shade(s *arche.Scope) arche.Job {
	poses, looks, sprites := arche.Read[interp.Pose](s), arche.Read[look](s), arche.Write[gpu.Sprite](s)
	crowd := arche.ReadResource[swarm](s)
	return func(c *arche.Chunk) {
		// Light adds up, so a denser crowd has to be dimmer.
		paint(sprites.In(c), poses.In(c), looks.In(c), uint32(c.Tick()), min(0.15+crowd.Size/5, 1))
	}
}

func paint(sprites []gpu.Sprite, poses []interp.Pose, looks []look, tick uint32, brightness float32) {
	haze := gpu.RGBA(40, 50, 160, 150)
	for i := range looks {
		l := &looks[i]
		near := 0.5 - poses[i].Position.Z/depth // the walls keep this from 0 to 1, but for a few moons
		size, tint := 0.6+0.6*near, l.Color
		if !l.Bright {
			size, tint = 0.55+0.75*near*near, tint.Lerp(haze, 0.6*(1-near))
			if flash := float32(int32(l.FlashUntil-tick)) / flashTicks; flash > 0 {
				size, tint = size+0.35*flash, tint.Lerp(gpu.Color{}, 0.6*flash)
			}
			tint = tint.Fade(brightness)
		}
		sprites[i].Size, sprites[i].Tint = geom.Vec2{X: l.Extent * size, Y: l.Extent * size}, tint
	}
}
