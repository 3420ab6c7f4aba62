package app_test

import (
	"fmt"
	"log"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

var pauseKey = arche.System{Name: "pause-key", RealTime: true, Setup: func(s *arche.Scope) arche.Job {
	in, clock := arche.ReadResource[input.State](s), arche.WriteResource[arche.GameClock](s)
	return func(*arche.Chunk) {
		if in.Live().Pressed(input.KeyEscape) {
			clock.Paused = !clock.Paused
		}
	}
}}

func Example_pause() {
	a, err := app.New(app.Config{})
	if err == nil {
		err = a.World.AddSystems(pauseKey)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer a.Close()
	for _, escape := range []float32{0, 1, 0, 0, 1, 0} {
		arche.Resource[input.Latch](a.World).Set(input.KeyEscape, escape)
		a.Update(time.Second/60 + 1)
		fmt.Print(a.World.Tick())
	}
	// Output: 122223
}
