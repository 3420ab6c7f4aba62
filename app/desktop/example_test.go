//go:build cgo

package desktop_test

import (
	"log"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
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
