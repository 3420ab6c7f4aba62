package app_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/arche"
)

// doom ends the game after some ticks.
type doom struct{ Ticks int64 }

func (d doom) setUp(s *arche.Scope) arche.Job {
	changes, over := arche.Emit[app.SceneChange](s), s.Name("over")
	return func(c *arche.Chunk) {
		if c.Tick() == d.Ticks {
			changes.Send(c, app.Switch(over))
		}
	}
}

func ExampleApp_LoadProject() {
	a, err := app.New(app.Config{Files: fstest.MapFS{
		"project.json": {Data: []byte(`{
			"scenes": {"play": "play.json", "over": "over.json"},
			"systems": [{"name": "doom", "settings": {"ticks": 2}}]
		}`)},
		"play.json": {Data: []byte(`{"entities": [{"components": {"Transform": {"position": [3, 4]}}}]}`)},
		"over.json": {Data: []byte(`{"systems": ["defaults"]}`)},
	}})
	if err != nil {
		log.Fatal(err)
	}
	defer a.Close()
	err = a.LoadProject("project.json", app.Constructors{
		"doom": func(settings app.Settings) (arche.System, error) {
			config := doom{Ticks: 600} // the defaults
			err := settings.Decode(&config)
			return arche.System{Setup: config.setUp}, err
		},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	for range 2 {
		a.Step()
		fmt.Println(a.World.Text(arche.Resource[app.Scenes](a.World).Current()), a.World.Len())
	}
	// Output:
	// play 1
	// over 0
}
