package particle_test

import (
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
)

func TestAPresetBurstsOnItsLayerAndChangesNoHash(t *testing.T) {
	r, plain := newRig(t, 2), newRig(t, 2)
	for _, w := range []*rig{r, plain} {
		for _, layer := range []int8{3, 4} {
			w.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: w.Name(atlas.White)}), arche.With(gpu.Order{Layer: layer}))
		}
	}
	presets, dust := arche.Resource[particle.Presets](r.World), r.Name("dust")
	r.must(presets.Set(dust, particle.Emitter{Rate: 500, Speed: exactly(10)}, 3))
	r.burst(particle.Burst{Preset: dust, Count: 1, At: xy(30, 40)})
	if quads := r.run(1, 0.5); len(quads) != 3 || !near(quads[1].Center, xy(35, 40), 0.01) || r.Hash() != plain.Hash() {
		t.Errorf("the quads are %v, and the hashes %x and %x", quads, r.Hash(), plain.Hash())
	}
	again := func() {
		r.burst(particle.Burst{Preset: dust, Count: 50})
		r.run(2, 1)
	}
	again()
	memtest.Steady(t, 20, again)

	r.burst(particle.Burst{Preset: r.Name("mist"), Count: 1})
	if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], `the preset "mist"`) || presets.Set(dust, particle.Emitter{Rate: -1}, 0) == nil {
		t.Errorf("the warnings are %q, or a faulty preset was taken", r.warnings)
	}
}
