package look

import (
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/sim/geom"
)

// effects turns cues into particles, and into flashes that light the ground for a moment.
type effects struct {
	canvas  *gpu.Canvas
	bursts  arche.Emitter[particle.Burst]
	sprays  [rules.CueKinds]particle.Burst
	flashes []flash
	dice    arche.Rand
}

type flash struct {
	rules.Cue
	left float32 // from 1 down to 0
}

const (
	flashSeconds = 0.3
	mostFlashes  = 512
)

func setUpEffects(s *arche.Scope) arche.Job {
	fx := &effects{canvas: arche.WriteResource[gpu.Canvas](s), bursts: arche.Emit[particle.Burst](s), sprays: sprays(s), flashes: make([]flash, 0, mostFlashes)}
	cues := arche.Listen[rules.Cue](s)
	s.OnRewind(func() { fx.flashes = fx.flashes[:0] })
	return func(c *arche.Chunk) {
		for _, cue := range cues.Events() {
			fx.start(c, cue)
		}
		for i := range fx.flashes {
			fx.paint(fx.flashes[i])
			fx.flashes[i].left -= c.Dt() / flashSeconds
		}
		fx.flashes = slices.DeleteFunc(fx.flashes, func(f flash) bool { return f.left <= 0 })
	}
}

func sprays(s *arche.Scope) [rules.CueKinds]particle.Burst {
	fading, slowing := []gpu.Color{{}, {}, gpu.Color{}.Fade(0)}, []float32{1, 0.35, 0.1, 0}
	flecks := func(name string, speed, size, life float32) arche.Name {
		return preset(s, name, particle.Emitter{
			Image: s.Name(atlas.White), Spread: 2 * math.Pi, Speed: particle.Between(speed/4, speed), SpeedCurve: slowing,
			Size: particle.Between(size/2, size), Lifetime: particle.Between(life/2, life), Colors: fading,
		})
	}
	flames := func(name string, speed particle.Range) arche.Name {
		return preset(s, name, particle.Emitter{
			Image: s.Name(glow), Smooth: true, Blend: gpu.Additive, Spread: 2 * math.Pi, Speed: speed, SpeedCurve: slowing,
			Size: particle.Between(8, 20), Lifetime: particle.Between(0.3, 0.6), Colors: fading,
		})
	}
	chips, rubble, fire := flecks("chips", 90, 2.4, 0.5), flecks("rubble", 240, 5, 1.6), flames("fire", particle.Between(20, 150))
	return [rules.CueKinds]particle.Burst{
		rules.FoeDied:     {Preset: chips, Count: 7},
		rules.ShellBurst:  {Preset: fire, Count: 26, Tint: gpu.RGB(255, 130, 50)},
		rules.Nova:        {Preset: flames("nova", particle.Between(300, 480)), Count: 160, Tint: gpu.RGB(130, 200, 255)},
		rules.HeroFell:    {Preset: fire, Count: 60, Tint: gpu.RGB(255, 60, 70)},
		rules.EmberTaken:  {Preset: chips, Count: 4, Tint: gpu.RGB(255, 220, 110)},
		rules.Built:       {Preset: chips, Count: 20, Tint: gpu.RGB(230, 210, 170)},
		rules.Razed:       {Preset: chips, Count: 40, Tint: gpu.RGB(170, 120, 70)},
		rules.BeaconHit:   {Preset: fire, Count: 8, Tint: gpu.RGB(200, 70, 255)},
		rules.WallFell:    {Preset: rubble, Count: 500, Tint: gpu.RGB(170, 168, 190)},
		rules.LevelGained: {Preset: rubble, Count: 120, Tint: gpu.RGB(255, 225, 120)},
	}
}

func (fx *effects) start(c *arche.Chunk, cue rules.Cue) {
	spray := fx.sprays[cue.Kind]
	spray.At = cue.At.Vec2()
	switch cue.Kind {
	case rules.FoeDied:
		spray.Tint = [rules.Breeds]gpu.Color{gpu.RGB(200, 130, 255), gpu.RGB(255, 100, 90), gpu.RGB(160, 235, 110)}[cue.Breed]
	case rules.ShellBurst, rules.Nova, rules.Arc:
		if len(fx.flashes) < mostFlashes {
			fx.flashes = append(fx.flashes, flash{cue, 1})
		}
	}
	if spray.Count > 0 {
		fx.bursts.Send(c, spray)
	}
}

func (fx *effects) paint(f flash) {
	bright, light, at := fx.canvas.World(glowLayer), fx.canvas.World(lightLayer), f.At.Vec2()
	color := gpu.RGB(140, 215, 255).Fade(f.left)
	if f.Kind == rules.Arc {
		fx.paintArc(bright, at.Sub(geom.Vec2{Y: 12}), f.To.Vec2(), color.Fade(f.left))
		light.Circle(f.To.Vec2(), 26, gpu.Style{Color: color})
		return
	}
	if f.Kind == rules.ShellBurst {
		color = gpu.RGB(255, 170, 80).Fade(f.left)
	}
	bright.Circle(at, f.Radius*(1-f.left*f.left*f.left), gpu.Style{Color: color, Outline: 2, Blend: gpu.Additive})
	light.Circle(at, 3*f.Radius, gpu.Style{Color: color})
}

// paintArc draws lightning that takes a new way on each frame.
func (fx *effects) paintArc(p gpu.Painter, from, to geom.Vec2, color gpu.Color) {
	const pieces, stray = 4, 4
	last := from
	for i := 1; i <= pieces; i++ {
		next := from.Lerp(to, float32(i)/pieces).Add(geom.Vec2{X: fx.dice.Range(-stray, stray), Y: fx.dice.Range(-stray, stray)})
		p.Line(last, next, 1.2, gpu.Style{Color: color, Blend: gpu.Additive})
		last = next
	}
}
