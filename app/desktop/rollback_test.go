//go:build cgo

package desktop

import (
	"bytes"
	"image"
	"image/color"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/match"
	"example.com/throng/app/tween"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// unpresented keeps the frame in the back buffer, for a screenshot.
type unpresented struct{ *Window }

func (unpresented) Present() {}

// film sets an app up in a real window, and returns each of its frames. There are two and a half to a tick.
func film(t *testing.T, frames int, setup func(*app.App) error) (shots []*image.RGBA) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	display.Do(t, func() {
		window, err := Open(Config{Width: 160, Height: 120, NoVsync: true})
		check(err)
		defer window.Close()
		a, err := app.New(app.Config{Window: unpresented{window}, LocalWorld: true, World: arche.Config{Warn: func(err error) { t.Error(err) }}})
		check(err)
		defer a.Close()
		check(setup(a))
		for range frames {
			a.Update(time.Second / 150)
			shot, err := window.Screenshot()
			check(err)
			shots = append(shots, shot)
		}
	})
	return shots
}

func block(w *arche.World, size float32, tint gpu.Color) arche.Value {
	return arche.With(gpu.Sprite{Image: w.Name(atlas.White), Size: geom.Vec2{X: size, Y: size}, Tint: tint})
}

// skirmish has all that frames keep from one to the next: a smooth camera, history, particles that flow
// and burst, a flash that ticks start and frames fade, and a HUD.
func skirmish(a *app.App) error {
	w := a.World
	hero := w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Velocity{Linear: geom.XY(90, 20)}),
		arche.With(interp.History{}), block(w, 16, gpu.RGB(40, 90, 255)), arche.With(gpu.Camera{Smoothing: 5}),
		arche.With(gpu.Effect{Material: w.Name(gpu.Flash)}),
		arche.With(particle.Emitter{Rate: 200, Spread: 6, Speed: particle.Between(20, 90), Colors: []gpu.Color{gpu.RGB(255, 160, 0)}}))
	arche.Resource[gpu.View](w).Camera = hero
	ui.Spawn(a.Local, arche.Entity{}, arche.With(ui.Label{Text: "HUD"}))
	hit := func(s *arche.Scope) arche.Job {
		w, bursts := s.World(), arche.Emit[particle.Burst](s)
		return func(c *arche.Chunk) {
			if c.Tick()%7 != 0 {
				return
			}
			bursts.Send(c, particle.Burst{Emitter: hero, Count: 30})
			arche.Edit[gpu.Effect](w, hero).Values[0] = 1
			w.Spawn(arche.With(*arche.Edit[sim.Transform](w, hero)), arche.With(sim.Velocity{Linear: geom.XY(-50, -80)}),
				arche.With(interp.History{}), arche.With(arche.Group{Period: 4}), block(w, 6, gpu.Color{}), arche.With(sim.Lifetime{Seconds: 0.4}),
				arche.With(tween.Tint{From: gpu.RGB(255, 0, 0), To: gpu.RGB(0, 255, 0), Timer: tween.Timer{Seconds: 0.3}}))
		}
	}
	fade := func(s *arche.Scope) arche.Job {
		effects := arche.Write[gpu.Effect](s)
		return func(c *arche.Chunk) { effects.In(c)[0].Values[0] *= 0.9 }
	}
	return w.AddSystems(particle.System(), tween.System(), sim.LifetimeSystem(),
		arche.System{Name: "hit", Setup: hit}, arche.System{Name: "fade", Phase: arche.Output, Setup: fade})
}

func TestARollbackThatChangesNothingIsNotSeen(t *testing.T) {
	const frames = 200
	want := film(t, frames, skirmish)
	var game *arche.World
	got := film(t, frames, func(a *app.App) error {
		game = a.World
		defer match.StartSyncTest(a, 6, func(err error) { t.Error(err) })
		return skirmish(a)
	})
	if _, restores := game.StepsAndRestores(); restores < 70 {
		t.Fatalf("there were only %d restores", restores)
	}
	for i := range want {
		if !bytes.Equal(got[i].Pix, want[i].Pix) {
			t.Fatalf("frame %d differs", i)
		}
		if i > 10 && bytes.Equal(want[i].Pix, want[i-1].Pix) {
			t.Fatalf("nothing moved in frame %d", i)
		}
	}
}

func TestTheLocalWorldsEffectsAndClipsAreDrawnAmongTheGames(t *testing.T) {
	flashed := func(w *arche.World, to gpu.Color) arche.Value {
		return arche.With(gpu.Effect{Material: w.Name(gpu.Flash), Color: to, Values: [4]float32{1}})
	}
	shot := film(t, 1, func(a *app.App) error {
		game, own := a.World, a.Local
		game.Spawn(arche.With(sim.At(0, 0)), block(game, 100, gpu.Color{}), flashed(game, gpu.RGB(255, 0, 0)),
			arche.With(gpu.Clip{Rect: gpu.Rect{X: -50, Y: -50, Width: 100, Height: 80}}))
		own.Spawn(arche.With(sim.At(40, 30)), arche.With(gpu.Screen{}), block(own, 20, gpu.Color{}), flashed(own, gpu.RGB(0, 255, 0)),
			arche.With(gpu.Clip{Rect: gpu.Rect{Width: 40, Height: 60}}))
		arche.Resource[gpu.View](own).ScreenZoom = 2
		return nil
	})[0]
	red, green, black := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{A: 255}
	for at, want := range map[image.Point]color.RGBA{{58, 60}: red, {61, 41}: green, {79, 79}: green, {81, 60}: red, {81, 95}: black} {
		if got := shot.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}
