package look

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// An Aura is what is painted round an entity: a shadow, and a glow that lights the floor.
type Aura struct {
	Shadow float32 // its width
	Feet   float32 // how far below the entity's position its shadow lies
	Glow   float32 // its radius
	Color  gpu.Color
}

// Traits implements arche.Traited.
func (Aura) Traits() arche.Traits { return arche.Presentation }

type auras struct {
	canvas              *gpu.Canvas
	shadow, glow, sight []atlas.Region

	auras      arche.Reader[Aura]
	transforms arche.Reader[sim.Transform]
	poses      arche.Reader[interp.Pose]
	healths    arche.Reader[rules.Health]
	foes       arche.Reader[rules.Foe]
	players    arche.Reader[rules.Player]
	intents    arche.Reader[rules.Intent]
}

// setUpAuras also paints the health of wounded foes, and the sight that shows a player's aim.
func setUpAuras(s *arche.Scope) arche.Job {
	arche.Serial(s) // they share the canvas
	a := &auras{
		canvas: arche.WriteResource[gpu.Canvas](s), shadow: frames(s, "shadow"), glow: frames(s, "glow"), sight: frames(s, "sight"),
		auras: arche.Read[Aura](s), transforms: arche.Read[sim.Transform](s), poses: arche.MaybeRead[interp.Pose](s),
		healths: arche.MaybeRead[rules.Health](s), foes: arche.MaybeRead[rules.Foe](s),
		players: arche.MaybeRead[rules.Player](s), intents: arche.MaybeRead[rules.Intent](s),
	}
	return a.paint
}

func (a *auras) paint(c *arche.Chunk) {
	under, over := a.canvas.World(shadeLayer), a.canvas.World(glowLayer)
	poses, healths, intents := a.poses.In(c), a.healths.In(c), a.intents.In(c)
	for i, aura := range a.auras.In(c) {
		at := a.transforms.In(c)[i].Position
		if poses != nil {
			at = poses[i].Position
		}
		if aura.Shadow > 0 {
			under.Image(a.shadow[0], around(at.Add(geom.XY(0, aura.Feet)), aura.Shadow, aura.Shadow*5/12), gpu.Style{})
		}
		if aura.Glow > 0 {
			a.paintGlow(at.Add(geom.XY(0, at.Z)), aura)
		}
		if a.foes.In(c) != nil && healths != nil && healths[i].Now < healths[i].Max {
			paintHealth(over, at.Add(geom.XY(0, aura.Feet+4)), aura.Shadow, healths[i])
		}
		if a.players.In(c) != nil && intents != nil {
			over.Image(a.sight[0], around(intents[i].Aim, 7, 7), gpu.Style{Color: gpu.RGBA(255, 255, 255, 190)})
		}
	}
}

// paintGlow paints a light, and a halo too, since light alone makes nothing brighter than its own colour.
func (a *auras) paintGlow(at geom.Vec3, aura Aura) {
	const reach = 1.5 // of the light, in halos
	rgb := aura.Color.NRGBA()
	a.canvas.World(lightLayer).Circle(at.Vec2(), reach*aura.Glow, gpu.Style{Color: gpu.RGBA(rgb.R, rgb.G, rgb.B, 150)})
	halo := gpu.Style{Color: aura.Color.Fade(0.6), Blend: gpu.Additive, Smooth: true}
	a.canvas.World(haloLayer).Image(a.glow[0], around(at, 2*aura.Glow, 2*aura.Glow), halo)
}

func paintHealth(to gpu.Painter, at geom.Vec3, width float32, health rules.Health) {
	to.Box(around(at, width+2, 3), gpu.Style{Color: gpu.RGB(22, 18, 31)})
	bar := around(at, width, 1)
	bar.Width *= health.Now / health.Max
	to.Box(bar, gpu.Style{Color: gpu.RGB(236, 75, 82)})
}
