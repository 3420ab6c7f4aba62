package desktop_test

import (
	"image"
	"log"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func ExampleRun() {
	err := desktop.Run(desktop.Config{Title: "Hello"}, func(a *app.App) error {
		ui.Spawn(a.World, arche.Entity{}, arche.With(ui.Label{Text: "Hello, throng"}))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleRun_display() {
	var crosshair image.Image // as from png.Decode
	err := desktop.Run(desktop.Config{Title: "Sparks"}, func(a *app.App) error {
		a.Display.Fullscreen = true
		a.Display.CursorImage, a.Display.CursorHotSpot = crosshair, image.Pt(16, 16)

		return a.World.AddSystems(arche.System{Name: "f11", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
			latch := arche.ReadResource[input.Latch](s)
			return func(*arche.Chunk) {
				if latch.Frame.Pressed(input.KeyF11) {
					a.Display.Fullscreen = !a.Display.Fullscreen
				}
			}
		}})
	})
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleRun_capturedCursor() {
	err := desktop.Run(desktop.Config{}, func(a *app.App) error {
		a.Display.Cursor = app.CursorCaptured

		return a.World.AddSystems(arche.System{Name: "look", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
			latch, last := arche.ReadResource[input.Latch](s), geom.Vec2{}
			return func(*arche.Chunk) {
				moved := latch.Frame.Pointer.Sub(last)
				last = latch.Frame.Pointer
				log.Print(moved)
			}
		}})
	})
	if err != nil {
		log.Fatal(err)
	}
}
