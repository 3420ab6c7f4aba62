package look

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// A spark is a fleck, or a number that floats up from a wound. Sparks are not entities: nothing
// depends on them, so they live in the frames alone, and move at the screen's own rate.
type spark struct {
	at, velocity geom.Vec3
	color        gpu.Color
	size         float32
	left         float32 // seconds
	number       int
}

type sparks struct {
	ring   [512]spark // the newest takes the place of the oldest
	next   int
	shake  float32
	dice   arche.Rand
	digits []atlas.Region
}

func setUpSparks(s *arche.Scope) arche.Job {
	sp := &sparks{digits: frames(s, "digit")}
	splashes, canvas, view := arche.Listen[splash](s), arche.WriteResource[gpu.Canvas](s), arche.WriteResource[gpu.View](s)
	s.OnRestore(func() { clear(sp.ring[:]) })
	return func(c *arche.Chunk) {
		for _, splash := range splashes.Events() {
			sp.spray(splash)
		}
		sp.paint(canvas.World(glowLayer), c.Dt())
		// The camera's smoothing takes each jolt back.
		view.Center.X += sp.dice.Range(-sp.shake, sp.shake)
		view.Center.Y += sp.dice.Range(-sp.shake, sp.shake)
		sp.shake = max(sp.shake-30*c.Dt(), 0)
	}
}

func (sp *sparks) add(s spark) {
	sp.ring[sp.next] = s
	sp.next = (sp.next + 1) % len(sp.ring)
}

func (sp *sparks) spray(s splash) {
	sp.shake = max(sp.shake, s.Shake)
	for range min(s.Sparks, len(sp.ring)) {
		angle, speed := sp.dice.Range(0, 2*math.Pi), sp.dice.Range(20, 70+3*float32(s.Sparks))
		velocity := geom.XY(geom.Cos(angle), geom.Sin(angle)).Add(s.way).Scale(speed)
		sp.add(spark{at: s.at, velocity: velocity, color: s.Color, size: float32(1 + sp.dice.IntN(2)), left: sp.dice.Range(0.2, 0.6)})
	}
	if s.number > 0 {
		sp.add(spark{at: s.at.Sub(geom.XY(0, 12)), velocity: geom.XY(sp.dice.Range(-30, 30), -70), color: gpu.RGB(255, 244, 176), left: 0.6, number: s.number})
	}
}

func (sp *sparks) paint(p gpu.Painter, dt float32) {
	drag := geom.Exp(-6 * dt)
	for i := range sp.ring {
		s := &sp.ring[i]
		if s.left -= dt; s.left <= 0 {
			s.left = 0
			continue
		}
		s.at, s.velocity = s.at.Add(s.velocity.Scale(dt)), s.velocity.Scale(drag)
		style := gpu.Style{Color: s.color.Fade(min(s.left*6, 1))}
		if s.number == 0 {
			p.Box(around(s.at, s.size, s.size), style)
		}
		for n, at := s.number, s.at; n > 0; n, at.X = n/10, at.X-4 {
			p.Image(sp.digits[n%10], around(at, 5, 7), style)
		}
	}
}
