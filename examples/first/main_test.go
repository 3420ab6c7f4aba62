//go:build cgo

package main

import (
	"testing"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

func TestSparksAreDrawnAndChaseThePointer(t *testing.T) {
	display.Xdotool(t, "mousemove", "1270", "360") // the window opens in the screen's corner
	var drawn int
	var x float32
	config := desktop.Config{App: app.Config{Sound: new(audio.Memory)}}
	display.Do(t, func() {
		err := desktop.Run(config, func(a *app.App) error {
			a.Step = func() {
				a.World.Step()
				if a.World.Tick() == 30 {
					drawn, x = arche.Resource[gpu.Stats](a.World).Sprites, meanX(a.World)
					a.Quit()
				}
			}
			return setup(a)
		})
		if err != nil {
			t.Fatal(err)
		}
	})
	if drawn < 9000 || x < 30 {
		t.Errorf("%d sparks were drawn, around x = %v", drawn, x)
	}
}

func meanX(w *arche.World) (x float32) {
	q := w.Query()
	transforms := arche.Read[sim.Transform](q)
	for c := range q.Chunks {
		for _, t := range transforms.In(c) {
			x += t.Position.X
		}
	}
	return x / float32(q.Len())
}
