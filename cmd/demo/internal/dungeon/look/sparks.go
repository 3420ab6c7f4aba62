package look

import (
	"math"
	"strconv"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/sim/geom"
)

// sparks turns splashes into bursts of particles, and shakes the view. Its emitters are presets and
// not entities, so the rules' state knows nothing of them.
type sparks struct {
	bursts      arche.Emitter[particle.Burst]
	chip, blast arche.Name
	digits      [10]arche.Name
	shake       float32
	dice        arche.Rand
}

// blastSparks is how many sparks make a splash a blast, which throws them further.
const blastSparks = 20

func setUpSparks(s *arche.Scope) arche.Job {
	sp := &sparks{bursts: arche.Emit[particle.Burst](s)}
	sp.addPresets(s)
	splashes, view := arche.Listen[splash](s), arche.WriteResource[gpu.View](s)
	return func(c *arche.Chunk) {
		for _, splash := range splashes.Events() {
			sp.spray(c, splash)
		}
		// The camera's smoothing takes each jolt back.
		view.Center.X += sp.dice.Range(-sp.shake, sp.shake)
		view.Center.Y += sp.dice.Range(-sp.shake, sp.shake)
		sp.shake = max(sp.shake-30*c.Dt(), 0)
	}
}

func (sp *sparks) addPresets(s *arche.Scope) {
	presets := arche.WriteResource[particle.Presets](s)
	add := func(name string, e particle.Emitter) arche.Name {
		e.SpeedCurve, e.Colors = []float32{1, 0.4, 0.15, 0.05}, []gpu.Color{{}, {}, {}, gpu.RGBA(255, 255, 255, 0)}
		s.Fail(presets.Set(s.Name(name), e, glowLayer))
		return s.Name(name)
	}
	fleck := particle.Emitter{Image: s.Name(atlas.White), Size: particle.Between(1, 2), Lifetime: particle.Between(0.2, 0.6), Spread: 2 * math.Pi}
	fleck.Speed = particle.Between(20, 100)
	sp.chip = add("chip", fleck)
	fleck.Speed = particle.Between(20, 220)
	sp.blast = add("blast", fleck)
	for i := range sp.digits {
		frame := "digit#" + strconv.Itoa(i)
		sp.digits[i] = add(frame, particle.Emitter{Image: s.Name(frame), Lifetime: particle.Between(0.6, 0.6)})
	}
}

func (sp *sparks) spray(c *arche.Chunk, s splash) {
	sp.shake = max(sp.shake, s.Shake)
	flecks := particle.Burst{Preset: sp.chip, Count: s.Sparks, At: s.at.Vec2(), Velocity: s.way.Vec2().Scale(60), Tint: s.Color}
	if s.Sparks >= blastSparks {
		flecks.Preset = sp.blast
	}
	sp.bursts.Send(c, flecks)

	// A number floats up from a wound, as a particle for each digit.
	digit := particle.Burst{Count: 1, At: flecks.At.Sub(geom.Vec2{Y: 12}), Velocity: geom.Vec2{X: sp.dice.Range(-30, 30), Y: -70}, Tint: gpu.RGB(255, 244, 176)}
	for n := s.number; n > 0; n /= 10 {
		digit.Preset = sp.digits[n%10]
		sp.bursts.Send(c, digit)
		digit.At.X -= 4
	}
}
