package tween_test

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func get[T any](w *arche.World, e arche.Entity) T {
	value, _ := arche.Get[T](w, e)
	return value
}

// newWorld returns a world with tweens, and the ticks on which they have finished.
func newWorld(t *testing.T, workers int) (w *arche.World, finished *[]int64) {
	w, finished = arche.NewWorld(arche.Config{Workers: workers}), new([]int64)
	t.Cleanup(w.Close)
	must(t, w.AddSystems(tween.System(), sim.HierarchySystem(), sim.LifetimeSystem(), arche.System{Name: "listener", Setup: func(s *arche.Scope) arche.Job {
		events := arche.Listen[tween.Finished](s)
		return func(c *arche.Chunk) {
			for range events.Events() {
				*finished = append(*finished, c.Tick())
			}
		}
	}}))
	return w, finished
}

func steps(w *arche.World, n int) {
	for range n {
		w.Step()
	}
}

func textbookBounce(t float64) float64 {
	const n, d = 7.5625, 2.75
	switch {
	case t < 1/d:
		return n * t * t
	case t < 2/d:
		return n*(t-1.5/d)*(t-1.5/d) + 0.75
	case t < 2.5/d:
		return n*(t-2.25/d)*(t-2.25/d) + 0.9375
	}
	return n*(t-2.625/d)*(t-2.625/d) + 0.984375
}

func TestEasesAreTheTextbookOnes(t *testing.T) {
	for ease, want := range map[tween.Ease]func(float64) float64{
		tween.Linear:     func(t float64) float64 { return t },
		tween.InOutSine:  func(t float64) float64 { return (1 - math.Cos(math.Pi*t)) / 2 },
		tween.OutSine:    func(t float64) float64 { return math.Sin(math.Pi * t / 2) },
		tween.InQuad:     func(t float64) float64 { return t * t },
		tween.OutCubic:   func(t float64) float64 { return 1 - (1-t)*(1-t)*(1-t) },
		tween.OutExpo:    func(t float64) float64 { return 1 - math.Exp2(-10*t) },
		tween.InBack:     func(t float64) float64 { return 2.70158*t*t*t - 1.70158*t*t },
		tween.OutElastic: func(t float64) float64 { return math.Exp2(-10*t)*math.Sin((10*t-0.75)*2*math.Pi/3) + 1 },
		tween.OutBounce:  textbookBounce,
	} {
		for i := 1; i < 200; i++ {
			if got, want := ease.At(float32(i)/200), want(float64(i)/200); math.Abs(float64(got)-want) > 1e-5 {
				t.Fatalf("%v at %d/200 is %v, want %v", ease, i, got, want)
			}
		}
	}
}

func TestEveryEaseGoesFrom0To1WithoutAJumpAndHasAName(t *testing.T) {
	for ease := range tween.InOutBounce + 1 {
		for i := -1; i <= 2000; i++ {
			if step := ease.At(float32(i+1)/2000) - ease.At(float32(i)/2000); geom.Abs(step) > 0.01 {
				t.Fatalf("%v jumps by %v at %d/2000", ease, step, i)
			}
		}
		var read tween.Ease
		must(t, read.UnmarshalText([]byte("Ease-"+strings.ToUpper(ease.String()))))
		if ease.At(0) != 0 || ease.At(1) != 1 || ease.At(float32(math.NaN())) != 0 || read != ease {
			t.Errorf("%v misses an end, or reads as %v", ease, read)
		}
	}
	if err := new(tween.Ease).UnmarshalText([]byte("outBonce")); err == nil || !strings.Contains(err.Error(), `did you mean "outBounce"`) {
		t.Errorf("got %v", err)
	}
}

func TestATimerWaitsGoesBackAndLoops(t *testing.T) {
	for _, c := range []struct {
		timer tween.Timer
		want  [6]float32 // after each half second
	}{
		{tween.Timer{Seconds: 1}, [6]float32{0.5, 1, 1, 1, 1, 1}},
		{tween.Timer{Delay: 1}, [6]float32{0, 1, 1, 1, 1, 1}},
		{tween.Timer{Seconds: 1, Delay: 1, Ease: tween.InQuad}, [6]float32{0, 0, 0.25, 1, 1, 1}},
		{tween.Timer{Seconds: 1, Yoyo: true}, [6]float32{0.5, 1, 0.5, 0, 0, 0}},
		{tween.Timer{Seconds: 2, Loop: true}, [6]float32{0.25, 0.5, 0.75, 0, 0.25, 0.5}},
		{tween.Timer{Seconds: 1, Delay: 0.5, Loop: true, Yoyo: true}, [6]float32{0, 0.5, 1, 0.5, 0, 0.5}},
	} {
		var got [6]float32
		for i := range got {
			c.timer.Advance(0.5)
			got[i] = c.timer.Progress()
		}
		if got != c.want || c.timer.Done == c.timer.Loop {
			t.Errorf("%+v went %v, want %v", c.timer, got, c.want)
		}
	}
}

func TestTweensReachTheirGoalsOnTimeAndThenLetGo(t *testing.T) {
	w, finished := newWorld(t, 1)
	second := tween.Timer{Seconds: 1}
	parent := w.Spawn(arche.With(sim.At(1000, 0)))
	e := w.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{}),
		arche.With(tween.Move{From: geom.XY(1e4, 0), To: geom.XY(0.1, 8), Timer: second}),
		arche.With(tween.Turn{To: 5 * math.Pi, Timer: second}),
		arche.With(tween.Scale{From: geom.Vec2{X: 1, Y: 1}, To: geom.Vec2{X: 3}, Timer: second}),
		arche.With(tween.Tint{To: gpu.RGB(55, 55, 55), Timer: second}))
	must(t, sim.Attach(w, e, parent, sim.KeepLocal))
	steps(w, 30)
	half := get[sim.Transform](w, e)
	if half.Position.Sub(geom.XY(6000.05, 4)).Len() > 0.01 || geom.Abs(half.Rotation.Angle()-math.Pi/2) > 1e-4 ||
		half.Scale.Sub(geom.XYZ(2, 0.5, 1)).Len() > 1e-5 || get[gpu.Sprite](w, e).Tint != gpu.RGB(155, 155, 155) {
		t.Errorf("half way it is %+v, tinted %v", half, get[gpu.Sprite](w, e).Tint)
	}
	steps(w, 29)
	early := len(*finished)
	w.Step()
	if at := get[sim.Local](w, e).Position; at != geom.XY(0.1, 8) || early != 0 || len(*finished) != 4 {
		t.Errorf("after a second it is at %v, and tweens finished on %v", at, *finished)
	}
	w.Add(e, arche.With(sim.Local(sim.At(5, 5))))
	steps(w, 5)
	if at := get[sim.Local](w, e).Position; at != geom.XY(5, 5) || len(*finished) != 4 {
		t.Errorf("finished tweens moved it to %v, or finished again", at)
	}
}

func TestTweensAndLifetimesGiveTheSameBitsEverywhereAndAcrossASave(t *testing.T) {
	for _, workers := range []int{1, 4} {
		w, _ := newWorld(t, workers)
		for i := range 2500 {
			dice := w.Rand()
			timer := tween.Timer{Seconds: dice.Range(0, 2), Ease: tween.Ease(i % 22), Yoyo: i%3 == 0, Loop: i%5 == 0}
			w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Lifetime{Seconds: float64(dice.Range(0, 9))}),
				arche.With(tween.Move{To: geom.XY(dice.Range(-99, 99), 7), Timer: timer}), arche.With(tween.Turn{To: 9, Timer: timer}))
		}
		steps(w, 20)
		if workers > 1 {
			save, err := w.Save("")
			must(t, err)
			w, _ = newWorld(t, workers)
			must(t, w.Load(save))
		}
		steps(w, 25)
		if got, want := w.Hash(), uint64(0xd887142b56259efa); got != want {
			t.Errorf("on %d workers the hash is %#x, want %#x", workers, got, want)
		}
	}
}

func TestRunningTweensAllocateNothing(t *testing.T) {
	w, _ := newWorld(t, 2)
	w.Spawn(arche.With(sim.At(0, 0)), arche.With(tween.Move{To: geom.XY(1, 1), Timer: tween.Timer{Seconds: 1, Loop: true}}))
	memtest.Steady(t, 20, w.Step)
}

func TestASceneFileSetsATween(t *testing.T) {
	a, err := app.New(app.Config{Files: fstest.MapFS{
		"project.json": {Data: []byte(`{"scenes": {"play": "play.json"}, "systems": ["tween"]}`)},
		"play.json": {Data: []byte(`{"entities": [{"components": {"Transform": {},
			"Move": {"to": [80, 0], "seconds": 1, "ease": "inQuad"}}}]}`)},
	}})
	must(t, err)
	defer a.Close()
	must(t, a.LoadProject("project.json", app.Constructors{"tween": func(app.Settings) (arche.System, error) { return tween.System(), nil }}))
	steps(a.World, 30)
	q := a.World.Query()
	transforms, x := arche.Read[sim.Transform](q), float32(0)
	for c := range q.Chunks {
		x = transforms.In(c)[0].Position.X
	}
	if geom.Abs(x-20) > 1e-3 {
		t.Errorf("half way it is at %v, want 20", x)
	}
}
