package stress

import (
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/memtest"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// player runs the scene with no window, and works its latch.
type player struct {
	*app.App
	*input.Latch
	sound *audio.Memory
}

func play(t *testing.T, entities int) player {
	t.Helper()
	sound := new(audio.Memory)
	a, err := app.New(app.Config{Sound: sound, World: arche.Config{Seed: 1, Warn: func(err error) { t.Error(err) }}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	for _, step := range []func(*app.App, scene.Options) error{install, populate} {
		if err := step(a, scene.Options{Entities: entities, Interactive: true}); err != nil {
			t.Fatal(err)
		}
	}
	return player{a, arche.Resource[input.Latch](a.World), sound}
}

func (p player) frames(n int) {
	for range n {
		p.Update(time.Second/60 + 1)
	}
}

func (p player) tap(b input.Button) {
	p.Set(b, 1)
	p.Set(b, 0)
	p.frames(2)
}

// each visits the entities that have both a T and a U.
func each[T, U any](w *arche.World, visit func(c *arche.Chunk, t T, u U)) {
	q := w.Query()
	ts, us := arche.Read[T](q), arche.Read[U](q)
	for c := range q.Chunks {
		for i, t := range ts.In(c) {
			visit(c, t, us.In(c)[i])
		}
	}
}

func (p player) count() (n int) {
	each(p.World, func(*arche.Chunk, look, gpu.Sprite) { n++ })
	return n
}

func TestEveryCountIsExactAndInView(t *testing.T) {
	for _, n := range []int{1, 2, 49, 50, 400, 2001} {
		p := play(t, n)
		p.frames(1)
		if p.count() != n || arche.Resource[gpu.Stats](p.World).Sprites != n {
			t.Errorf("asked for %d: got %d, and %+v", n, p.count(), *arche.Resource[gpu.Stats](p.World))
		}
	}
}

func TestKeysAndTheSliderChangeTheCount(t *testing.T) {
	p := play(t, 1001)
	p.tap(input.KeyEqual)
	if p.count() != 2002 {
		t.Errorf("+ gave %d", p.count())
	}
	p.tap(input.KeyMinus)
	p.tap(input.KeyMinus)
	if p.count() != 500 {
		t.Errorf("− twice gave %d", p.count())
	}
	slider, _ := arche.Get[ui.Box](p.World, arche.Resource[panel](p.World).Slider)
	p.Frame.Pointer = slider.Rect().Center()
	p.tap(input.MouseLeft)
	if p.count() != 10_000 || arche.Resource[gpu.View](p.World).Center != (geom.Vec2{}) {
		t.Errorf("the middle of the slider gave %d", p.count())
	}
}

func TestBodiesStayInTheBoxFlashAndChime(t *testing.T) {
	p := play(t, 2000)
	heard, samples := float32(0), make([]float32, 1600)
	for range 240 {
		p.frames(1)
		p.sound.Render(samples)
		heard = max(heard, samples[0], samples[801])
	}
	flashing, slow := 0, 0
	each(p.World, func(c *arche.Chunk, l look, body sim.Velocity) {
		if int64(l.FlashUntil) > p.World.Tick() {
			flashing++
		}
		if c.Group().Period == 16 && body.Linear.Finite() {
			slow++
		}
	})
	each(p.World, func(_ *arche.Chunk, at sim.Transform, _ sim.RigidBody) {
		if !volume().Contains(at.Position) {
			t.Errorf("a body is at %v", at.Position)
		}
	})
	if flashing < 10 || flashing > 1000 || slow != 2000/6 || heard < 0.01 {
		t.Errorf("%d flash, %d are on period 16, and the loudest sample was %v", flashing, slow, heard)
	}
}

func TestNearBodiesAreLargerAndBrighterAndFlashesFade(t *testing.T) {
	plain := look{Color: gpu.RGB(255, 100, 0), Extent: 1}
	looks := []look{plain, plain, plain, plain}
	looks[2].FlashUntil, looks[3].FlashUntil = 105, 100
	poses := []interp.Pose{{Position: geom.XYZ(0, 0, -depth/2)}, {}, {}, {}}
	sprites := make([]gpu.Sprite, 4)
	paint(sprites, poses, looks, 100, 1)
	near, far, flashing, faded := sprites[0], sprites[1], sprites[2], sprites[3]
	if near.Size.X <= far.Size.X || near.Tint.NRGBA().R <= far.Tint.NRGBA().R || flashing.Tint.NRGBA().G <= far.Tint.NRGBA().G || faded != far {
		t.Errorf("%+v", sprites)
	}
}

func TestHoldingRRewindsExactlyEvenPastAChangeOfCount(t *testing.T) {
	p := play(t, 1000)
	hashes := map[int64]uint64{0: p.World.Hash()}
	for p.World.Tick() < 40 {
		p.Set(input.KeyEqual, float32(p.World.Tick()/30))
		p.frames(1)
		hashes[p.World.Tick()] = p.World.Hash()
	}
	p.Set(input.KeyEqual, 0)
	p.Set(input.KeyR, 1)
	for _, want := range []int64{36, 32, 28, 24, 20, 16, 12, 8, 4, 0, 0} {
		p.frames(1)
		if p.World.Tick() != want || p.World.Hash() != hashes[want] {
			t.Fatalf("rewound to tick %d, want %d and its hash", p.World.Tick(), want)
		}
	}
	p.Set(input.KeyR, 0)
	p.frames(25)
	if p.World.Hash() != hashes[25] || p.count() != 1000 {
		t.Errorf("played again to another hash at tick %d, with %d entities", p.World.Tick(), p.count())
	}
}

func TestLargerCrowdRewindsAtTheSameSpeedInLongerJumps(t *testing.T) {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	w.SpawnBatch(entitiesKept/10, arche.With(home{}))
	r := rewinder{world: w, next: w.Step}
	for range 1000 {
		r.step()
	}
	arche.Resource[input.Latch](w).Set(input.KeyR, 1)
	for range 30 {
		r.step()
	}
	if w.Tick() != 888 || len(r.past)+len(r.spare) != 10 { // snapshots are 24 ticks apart
		t.Errorf("back at tick %d, with %d snapshots", w.Tick(), len(r.past)+len(r.spare))
	}
}

func TestPauseStepAndInterpolationKeys(t *testing.T) {
	p := play(t, 600)
	p.tap(input.KeyP)
	paused := p.World.Tick()
	p.frames(5)
	p.tap(input.KeyPeriod)
	if p.World.Tick() != paused+1 {
		t.Errorf("paused at tick %d and stepped to %d", paused, p.World.Tick())
	}
	lagging := func() (n int) {
		each(p.World, func(_ *arche.Chunk, drawn interp.Pose, at sim.Transform) {
			if drawn.Position.Sub(at.Position).Len() > 0.01 {
				n++
			}
		})
		return n
	}
	before := lagging()
	p.tap(input.KeyI)
	if before < 500 || lagging() != 0 {
		t.Errorf("%d entities were drawn behind their transform, and %d with interpolation off", before, lagging())
	}
}

func TestWheelZoomsOnThePointerAndDraggingPans(t *testing.T) {
	p := play(t, 100)
	p.frames(1)
	view := arche.Resource[gpu.View](p.World)
	p.Frame.Pointer = geom.Vec2{X: 740, Y: 360}
	p.Scroll(0, 4)
	p.Set(input.MouseLeft, 1)
	p.frames(1)
	p.Frame.Pointer.Y += 40
	p.frames(1)
	if view.Zoom != 2 || view.Center != (geom.Vec2{X: 50, Y: -20}) {
		t.Errorf("zoom %v at %v", view.Zoom, view.Center)
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	if arche.Debug || testing.Short() {
		t.Skip("checked in the ordinary build")
	}
	p := play(t, 5000)
	p.frames(120)
	memtest.Steady(t, 100, func() { p.frames(1) })
}
