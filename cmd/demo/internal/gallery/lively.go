package gallery

import (
	"math"

	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// mint spawns coins that rise, fade and despawn by themselves.
func mint(s *arche.Scope) arche.Job {
	const ticksApart, seconds = 24, 1.5
	w, g := s.World(), arche.ReadResource[gallery](s)
	b, timer := builder{w, g}, tween.Timer{Seconds: seconds, Ease: tween.InQuad}
	return func(c *arche.Chunk) {
		if c.Tick()%ticksApart == 0 && w.Alive(g.Mint) {
			b.child(g.Mint, arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: b.Name(propSheet + "#coin")}), arche.With(sim.Lifetime{Seconds: seconds}),
				arche.With(tween.Move{To: geom.XY(0, -52), Timer: tween.Timer{Seconds: seconds}}),
				arche.With(tween.Tint{To: gpu.RGBA(255, 255, 255, 0), Timer: timer}))
		}
	}
}

// blink hides each family in its turn, and works the flash.
func blink(s *arche.Scope) arche.Job {
	families, shaded := s.Query(), s.Query()
	visibility, effects, flash := arche.Write[gpu.Visibility](families), arche.Write[gpu.Effect](shaded), s.Name(gpu.Flash)
	return func(frame *arche.Chunk) {
		turn := int(frame.Tick() / 50 % 3) // on the third, all are seen
		for c := range families.Chunks {
			for i := range visibility.In(c) {
				visibility.In(c)[i].Hidden = c.Offset()+i == turn
			}
		}
		for c := range shaded.Chunks {
			for i := range effects.In(c) {
				if effect := &effects.In(c)[i]; effect.Material == flash {
					effect.Values[0] = float32(math.Abs(math.Cos(float64(frame.Tick()) / 20)))
				}
			}
		}
	}
}

// A legend is a word that is painted on the canvas, where its entity is drawn.
type legend struct{ Text string }

func (legend) Traits() arche.Traits { return arche.Presentation }

// A letterer paints legends.
type letterer struct {
	query      *arche.Query
	legends    arche.Reader[legend]
	poses      arche.Reader[interp.Pose]
	typesetter *gpu.Typesetter
}

func newLetterer(s *arche.Scope) letterer {
	q := s.Query()
	return letterer{q, arche.Read[legend](q), arche.Read[interp.Pose](q), gpu.NewTypesetter(s)}
}

func (l letterer) paint(canvas *gpu.Canvas) {
	for c := range l.query.Chunks {
		for i, e := range c.Entities() {
			l.typesetter.Paint(canvas.For(e), l.legends.In(c)[i].Text, l.poses.In(c)[i].Position.Vec2(), gpu.TextStyle{Size: 10, Color: muted()})
		}
	}
}
