package inspect_test

import (
	"log"

	"example.com/throng/app"
	"example.com/throng/app/inspect"
	"example.com/throng/sim/input"
)

func setup(a *app.App) error {
	return inspect.Add(a, input.KeyF12)
}

func Example() {
	a, err := app.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer a.Close()
	if err := setup(a); err != nil {
		log.Print(err)
	}
}
