package gallery

import (
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/particle"
	"example.com/throng/sim"
)

func TestTheEffectsRunAndTheirSwitchesWork(t *testing.T) {
	v := start(t, app.Config{})
	view, stats, passing := arche.Resource[gpu.View](v.World), arche.Resource[gpu.Stats](v.World), v.World.Query()
	arche.Require[sim.Lifetime](passing)
	v.run(200)
	if n := arche.Resource[particle.Stats](v.World).Particles; n < 200 || passing.Len() < 3 || passing.Len() > 4 {
		t.Errorf("%d particles and %d passing coins", n, passing.Len())
	}
	lit := stats.DrawCalls
	for _, box := range []arche.Entity{v.g.Lights, v.g.Turn, v.g.Coarse} {
		v.click(v.on(box, 0.1))
	}
	v.run(1)
	if stats.DrawCalls >= lit || view.Angle == 0 || view.Size.X != viewWidth/2 {
		t.Errorf("%d draw calls, and %d with lights; the view is %+v", stats.DrawCalls, lit, view)
	}
}
