package particle_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A rig is a world that draws into a 2000×2000 headless view, centred on the origin.
type rig struct {
	*arche.World
	t        *testing.T
	screen   *gpu.Headless
	warnings []string
}

func newRig(t *testing.T, workers int) *rig {
	r := &rig{t: t, screen: &gpu.Headless{Width: 2000, Height: 2000}}
	r.World = arche.NewWorld(arche.Config{Workers: workers, Warn: func(err error) { r.warnings = append(r.warnings, err.Error()) }})
	t.Cleanup(r.Close)
	r.must(r.AddSystems(append(gpu.Systems(gpu.Config{Backend: r.screen}), sim.HierarchySystem(), particle.System())...))
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) emitter(at sim.Transform, e particle.Emitter, more ...arche.Value) arche.Entity {
	return r.Spawn(append(more, arche.With(at), arche.With(e))...)
}

// burst makes a frame of no length in which particles are born.
func (r *rig) burst(b particle.Burst) []gpu.Quad {
	arche.Send(r.World, b)
	return r.run(1, 0)
}

func (r *rig) run(frames int, dt float32) []gpu.Quad {
	for range frames {
		r.Frame(dt, 0)
	}
	return r.screen.Quads
}

func (r *rig) living() int { return arche.Resource[particle.Stats](r.World).Particles }

func xy(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func exactly(x float32) particle.Range { return particle.Between(x, x) }

func near(a, b geom.Vec2, tolerance float32) bool { return a.Sub(b).Len() <= tolerance }

func curveAt(curve []float32, t float64) float64 {
	at := t * float64(len(curve)-1)
	i := min(int(at), len(curve)-2)
	return float64(curve[i]) + float64(curve[i+1]-curve[i])*(at-float64(i))
}

// The reference moves a particle in small steps, as a simulation would.
func TestAParticleFollowsItsCurves(t *testing.T) {
	dice := arche.NewRand(1)
	for range 30 {
		r, life := newRig(t, 1), dice.Range(0.2, 3)
		e := particle.Emitter{
			Lifetime: exactly(life), Direction: dice.Range(-3, 3), Speed: exactly(dice.Range(0, 200)), Size: exactly(dice.Range(1, 30)),
			Gravity: xy(dice.Range(-50, 50), dice.Range(-50, 50)), Angle: exactly(dice.Range(-3, 3)), Spin: exactly(dice.Range(-9, 9)),
			SpeedCurve: []float32{1, dice.Range(-1, 1), dice.Range(0, 2)}, SizeCurve: []float32{dice.Range(0, 2), dice.Range(0, 2), 1, 0, 1},
			Colors: []gpu.Color{gpu.RGBA(0, 200, 0, 255), gpu.RGBA(255, 200, 0, 0)},
		}
		r.burst(particle.Burst{Emitter: r.emitter(sim.At(10, 20), e), Count: 1})
		const frames, substeps = 40, 100
		at, fall, dt := xy(10, 20), geom.Vec2{}, life/frames/substeps
		for step := 1; step < frames*substeps; step++ {
			speed := e.Speed.Min * float32(curveAt(e.SpeedCurve, (float64(step)-0.5)/frames/substeps))
			at = at.Add(geom.Heading(e.Direction).Scale(speed).Add(fall).Add(e.Gravity.Scale(dt / 2)).Scale(dt))
			fall = fall.Add(e.Gravity.Scale(dt))
			if step%substeps != 0 {
				continue
			}
			q, used := r.run(1, life/frames)[0], float64(step)/frames/substeps
			right := geom.Heading(e.Angle.Min + e.Spin.Min*float32(used)*life).Scale(e.Size.Min * float32(curveAt(e.SizeCurve, used)) / 2)
			if c := q.Tint.NRGBA(); !near(q.Center, at, 0.1) || !near(q.Right, right, 0.1) || math.Abs(float64(c.R)-255*used) > 3 || c.G != 200 || c.A+c.R < 254 {
				t.Fatalf("at %.2f of its life it is %+v, want it at %v with a half width of %v", used, q, at, right)
			}
		}
		if n := len(r.run(1, 1.01*life/frames)); n != 0 {
			t.Fatal("it outlives its lifetime")
		}
	}
}

func TestAStreamIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{1, 7, 60, 500} {
		r := newRig(t, 2)
		r.emitter(sim.At(0, 0), particle.Emitter{Rate: 100, Speed: exactly(100)})
		quads := r.run(frames, 2.505/float32(frames))
		if len(quads) != 100 {
			t.Fatalf("after %d frames %d live, want 100", frames, len(quads))
		}
		for i, q := range quads {
			if want := xy(99.5-float32(i), 0); !near(q.Center, want, 0.01) {
				t.Fatalf("after %d frames particle %d is at %v, want %v", frames, i, q.Center, want)
			}
		}
	}
}

func TestABurstFillsItsRangesAndDiesOffEvenlyInPlace(t *testing.T) {
	r := newRig(t, 3)
	e := r.emitter(sim.At(0, 0), particle.Emitter{Lifetime: particle.Between(1, 2), Area: xy(100, 40), Size: particle.Between(2, 6)})
	born := slices.Clone(r.burst(particle.Burst{Emitter: e, Count: 10_000, At: xy(300, 0)}))
	low, high := xy(1e9, 1e9), xy(-1e9, -1e9)
	for _, q := range born {
		low, high = low.Min(q.Center.Sub(q.Right)), high.Max(q.Center.Add(q.Right))
	}
	if !near(low, xy(247, -20), 0.6) || !near(high, xy(353, 20), 0.6) {
		t.Errorf("they reach from %v to %v", low, high)
	}
	for i, want := range []int{10_000, 10_000, 10_000, 10_000, 7500, 5000, 2500, 0} {
		quads := r.run(1, 0.25)
		if len(quads) != r.living() || len(quads) < want-1 || len(quads) > want+1 || !slices.Equal(quads, born[len(born)-len(quads):]) {
			t.Fatalf("after %d quarter seconds %d live, want the last %d as they were", i+1, len(quads), want)
		}
	}
}

func TestParticlesSetOffInTheEmittersOwnSpace(t *testing.T) {
	r := newRig(t, 1)
	e := r.emitter(sim.At(100, 0).Scaled(-2, 2).Turned(math.Pi/2), particle.Emitter{
		Speed: exactly(10), Size: exactly(3), Aligned: true, Colors: []gpu.Color{gpu.RGB(200, 100, 255)},
	})
	r.burst(particle.Burst{Emitter: e, Count: 1, At: xy(0, 5), Velocity: xy(0, -20), Tint: gpu.RGB(255, 0, 7)})
	r.Despawn(e)
	if q := r.run(1, 0.5)[0]; !near(q.Center, xy(90, -20), 0.01) || !near(q.Right, xy(0, -3), 0.01) || q.Tint != gpu.RGB(200, 0, 7) {
		t.Errorf("got %+v", q)
	}
}

func TestAnImageKeepsItsSizeAndShape(t *testing.T) {
	r := newRig(t, 1)
	art := arche.Resource[gpu.Assets](r.World).Atlas
	e := r.emitter(sim.At(0, 0), particle.Emitter{Image: r.Name("leaf"), Blend: gpu.Additive})
	if len(r.burst(particle.Burst{Emitter: e, Count: 1})) != 0 || len(r.warnings) != 1 || !strings.Contains(r.warnings[0], `"leaf"`) {
		t.Errorf("a missing image is drawn, or the warnings are %q", r.warnings)
	}
	r.must(art.AddImage("leaf", image.NewRGBA(image.Rect(0, 0, 8, 16))))
	region, err := art.Region("leaf")
	r.must(err)
	want := gpu.ImageQuad(region, gpu.Rect{X: -4, Y: -8, Width: 8, Height: 16}, gpu.Style{Blend: gpu.Additive})
	if got := r.burst(particle.Burst{Emitter: e, Count: 1})[1]; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAMovingEmitterLeavesAnEvenTrailUnlessItJumps(t *testing.T) {
	r := newRig(t, 1)
	ship, e := r.Spawn(arche.With(sim.At(0, 0))), r.emitter(sim.At(0, 0), particle.Emitter{Rate: 40, Lifetime: exactly(9)})
	r.must(sim.Attach(r.World, e, ship, sim.KeepLocal))
	r.run(1, 0)
	for _, x := range []float32{100, 500} {
		r.Add(ship, arche.With(sim.At(x, 0)))
		r.Step()
		r.run(1, 0.25)
		arche.Send(r.World, sim.Teleport{Entity: ship})
	}
	for i, q := range r.screen.Quads {
		if want := []float32{10 * float32(i+1), 500}[i/10]; !near(q.Center, xy(want, 0), 0.01) || len(r.screen.Quads) != 20 {
			t.Fatalf("particle %d of %d is at %v, want x = %v", i, len(r.screen.Quads), q.Center, want)
		}
	}
}

func TestParticlesTakeTheirEmittersPlaceInTheOrder(t *testing.T) {
	r := newRig(t, 2)
	shade := func(n uint8) gpu.Color { return gpu.RGB(n, 0, 0) }
	sprite := func(n uint8, y float32, order gpu.Order, more ...arche.Value) arche.Entity {
		return r.Spawn(append(more, arche.With(sim.At(0, y)), arche.With(order), arche.With(gpu.Sprite{Image: r.Name(atlas.White), Tint: shade(n)}))...)
	}
	puff := func(n uint8, y float32, order gpu.Order) arche.Entity {
		e := r.emitter(sim.At(0, y), particle.Emitter{}, arche.With(order))
		arche.Send(r.World, particle.Burst{Emitter: e, Count: 1, Tint: shade(n)})
		return e
	}
	r.must(sim.Attach(r.World, puff(7, 9000, gpu.Order{Layer: -9}), sprite(8, 0, gpu.Order{}, arche.With(gpu.Screen{})), sim.KeepLocal))
	r.must(sim.Attach(r.World, puff(6, 0, gpu.Order{Inherit: true}), sprite(5, 0, gpu.Order{Layer: 3}), sim.KeepLocal))
	hider := r.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Visibility{Hidden: true}))
	r.must(sim.Attach(r.World, puff(99, 0, gpu.Order{}), hider, sim.KeepLocal))
	puff(4, -50, gpu.Order{})
	sprite(3, 20, gpu.Order{YSort: true})
	puff(2, 0, gpu.Order{YSort: true, Offset: 10})
	sprite(1, 5, gpu.Order{YSort: true})
	var got []uint8
	for _, q := range r.run(1, 0) {
		got = append(got, q.Tint.NRGBA().R)
	}
	if !slices.Equal(got, []uint8{1, 2, 3, 4, 5, 6, 7, 8}) {
		t.Errorf("the order is %v", got)
	}
}

func randomEmitter(dice *arche.Rand) particle.Emitter {
	return particle.Emitter{
		Rate: dice.Range(0, 3000), Lifetime: particle.Between(0.1, dice.Range(0.1, 1)), Area: xy(dice.Range(0, 50), 5), Spread: dice.Range(0, 7),
		Speed: particle.Between(-20, dice.Range(0, 300)), Size: particle.Between(1, dice.Range(1, 40)), Spin: particle.Between(-5, 5),
		Gravity: xy(dice.Range(-500, 500), dice.Range(-500, 500)), SpeedCurve: []float32{1, dice.Range(-3, 3)}, SizeCurve: []float32{1, dice.Range(0, 3)},
	}
}

func TestWorkersAndCullingChangeNothingThatShows(t *testing.T) {
	wide, narrow := newRig(t, 1), newRig(t, 4)
	wide.screen.Width, wide.screen.Height, narrow.screen.Width, narrow.screen.Height = 9000, 9000, 200, 200
	for _, r := range []*rig{wide, narrow} {
		dice := arche.NewRand(2)
		for range 40 {
			r.emitter(sim.At(dice.Range(-600, 600), dice.Range(-600, 600)), randomEmitter(&dice))
		}
	}
	unseen := func(q gpu.Quad) bool {
		return max(geom.Abs(q.Center.X), geom.Abs(q.Center.Y)) > 100+geom.Abs(q.Right.X)+geom.Abs(q.Right.Y)
	}
	for range 40 {
		all, some := wide.run(1, 0.05), narrow.run(1, 0.05)
		if len(all) != wide.living() || len(some) > len(all)*3/4 {
			t.Fatalf("of %d particles, the wide view has %d and the narrow one %d", wide.living(), len(all), len(some))
		}
		if !slices.Equal(slices.DeleteFunc(all, unseen), slices.DeleteFunc(some, unseen)) {
			t.Fatal("the views differ where both see")
		}
	}
}

func TestParticlesStayOutOfTheHashAndStandStillInAPause(t *testing.T) {
	quiet, busy := newRig(t, 1), newRig(t, 1)
	quiet.emitter(sim.At(0, 0), particle.Emitter{})
	e := busy.emitter(sim.At(0, 0), particle.Emitter{Rate: 100, Speed: exactly(9), SizeCurve: []float32{1, 2}})
	busy.burst(particle.Burst{Emitter: e, Count: 5})
	before := slices.Clone(busy.run(3, 0.1))
	if quiet.Hash() != busy.Hash() {
		t.Error("particles changed the hash")
	}
	save, err := busy.Save("")
	busy.must(err)
	quiet.must(quiet.Load(save))
	if n := len(quiet.run(1, 0.105)); n != 10 {
		t.Errorf("a loaded emitter gave off %d", n)
	}
	arche.Resource[arche.GameClock](busy.World).Paused = true
	busy.Step()
	if !slices.Equal(busy.run(3, 0.1), before) {
		t.Error("particles moved in a pause")
	}
}

func TestFaultyEmittersAndBurstsAreRefusedByName(t *testing.T) {
	nan := float32(math.NaN())
	for want, e := range map[string]particle.Emitter{
		"Rate is -1": {Rate: -1}, "Lifetime is from 2 to 0": {Lifetime: particle.Range{Min: 2}}, "Speed is NaN": {Speed: exactly(nan)},
		"Area is NaN": {Area: xy(0, nan)}, "Spread is NaN": {Spread: nan}, "Gravity is NaN": {Gravity: xy(nan, 0)},
		"SizeCurve is NaN": {SizeCurve: []float32{1, nan}}, "SpeedCurve is NaN": {SpeedCurve: []float32{nan}}, "more than 8388608": {Rate: 1e30},
	} {
		r := newRig(t, 1)
		r.emitter(sim.At(0, 0), e)
		if taken := memtest.Taken(func() { r.run(2, 0.1) }); r.living() != 0 || len(r.warnings) != 1 || !strings.Contains(r.warnings[0], want) || taken > 1<<20 {
			t.Errorf("%d live in %d bytes, with the warnings %q; want %q", r.living(), taken, r.warnings, want)
		}
	}
	r := newRig(t, 1)
	e := r.emitter(sim.At(0, 0), particle.Emitter{})
	r.burst(particle.Burst{Emitter: e, Count: math.MaxInt})
	r.burst(particle.Burst{Emitter: e, Count: 1, At: xy(nan, 0)})
	r.burst(particle.Burst{Emitter: r.Spawn(), Count: 1})
	if r.living() != 0 || len(r.warnings) != 3 {
		t.Errorf("%d live, with the warnings %q", r.living(), r.warnings)
	}
}

func TestADisabledOrDyingEmitterStillBursts(t *testing.T) {
	r := newRig(t, 1)
	prefab, shell := r.emitter(sim.At(0, 0), particle.Emitter{Rate: 999}, arche.With(arche.Disabled{})), r.emitter(sim.At(0, 0), particle.Emitter{})
	r.run(1, 0.1)
	r.Despawn(shell)
	arche.Send(r.World, particle.Burst{Emitter: prefab, Count: 3}, particle.Burst{Emitter: shell, Count: 4})
	if n := len(r.run(2, 0.1)); n != 7 || len(r.warnings) > 0 {
		t.Errorf("%d live, with the warnings %q", n, r.warnings)
	}
}

func TestSteadyFramesAllocateNothingAndMemoryComesBack(t *testing.T) {
	r, dice := newRig(t, 2), arche.NewRand(3)
	var emitters [10]arche.Entity
	kind, next := arche.With(particle.Emitter{Rate: 600, Lifetime: particle.Between(0.1, 0.3)}), 0
	frame := func() {
		next = (next + 1) % len(emitters)
		r.Despawn(emitters[next])
		emitters[next] = r.Spawn(kind)
		arche.Send(r.World, particle.Burst{Emitter: emitters[next], Count: 20 + dice.IntN(5)})
		r.Frame(1.0/60, 0)
	}
	for range 200 {
		frame()
	}
	memtest.Steady(t, 50, frame)

	arche.Resource[gpu.View](r.World).Center.X = 1e5 // so that only the particles take memory
	before := memtest.Heap()
	r.burst(particle.Burst{Emitter: r.Spawn(kind), Count: 200_000})
	r.burst(particle.Burst{Emitter: emitters[next], Count: 200_000})
	for range 400 {
		frame()
	}
	if kept := memtest.Heap() - before; kept > 1<<20 {
		t.Errorf("%d bytes are kept after a burst", kept)
	}
}
