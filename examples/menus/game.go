package main

import (
	"errors"
	"math"

	"example.com/throng/app"
	"example.com/throng/app/user"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

// A game keeps its menus in the app's local world, so that saves hold none of them.
type game struct {
	*app.App
	folder  user.Folder
	options options
	start   arche.Snapshot // of a new game
	screen  arche.Entity   // the menu that is shown, if any
}

// options are the game's own. The window, the volumes and the bindings are stored without being asked for.
type options struct {
	Name string
	Size int // of the menus, as an index in zooms
}

type hero struct{}

var actions = []string{"Left", "Right", "Up", "Down"}

func (g *game) setup(a *app.App) (err error) {
	w := a.World
	g.App, g.options = a, options{Name: "Wanderer"}
	if g.folder, err = user.FolderFor("Throng Wanderer"); err != nil {
		return err
	}
	bindings := arche.Resource[input.Bindings](w)
	bindings.Bind("Left", input.KeyA, input.PadLeft)
	bindings.Bind("Right", input.KeyD, input.PadRight)
	bindings.Bind("Up", input.KeyW, input.PadUp)
	bindings.Bind("Down", input.KeyS, input.PadDown)
	bindings.Bind("Pause", input.KeyEscape, input.PadStart, input.FocusLost)
	arche.Resource[audio.Buses](w)[audio.Music].Volume = 0.5
	user.LoadOptions(g.folder, a, &g.options)

	w.Spawn(arche.With(hero{}), arche.With(sim.At(0, 0).Scaled(32, 32)), arche.With(sim.Velocity{}), arche.With(interp.History{}),
		arche.With(gpu.Sprite{Image: w.Name(atlas.White), Tint: gpu.RGB(255, 180, 60)}))
	if err := w.AddSystems(arche.System{Name: "walk", Setup: walk}, arche.System{Name: "pause", Setup: g.pauseKey}); err != nil {
		return err
	}
	music := audio.NewSource(a.Local.Name("drone"))
	music.Bus, music.Loop, music.FadeIn = audio.Music, true, 2
	a.Local.Spawn(arche.With(music))
	g.title()
	return errors.Join(a.Sounds.Add("drone", tone(110, 1)), a.Sounds.Add("blip", tone(660, 0.05)), w.Snapshot(&g.start))
}

func (g *game) save() error {
	save, err := g.World.Save("")
	if err != nil {
		return err
	}
	return g.folder.WriteSave(slot, save)
}

func (g *game) load() error {
	save, err := g.folder.ReadSave(slot)
	if err != nil {
		return err
	}
	return g.World.Load(save)
}

func walk(s *arche.Scope) arche.Job {
	arche.Require[hero](s)
	velocities, in := arche.Write[sim.Velocity](s), arche.ReadResource[input.State](s)
	return func(c *arche.Chunk) {
		velocities.In(c)[0].Linear = in.Direction("Left", "Right", "Up", "Down").Scale(200)
	}
}

func (g *game) pauseKey(s *arche.Scope) arche.Job {
	in := arche.ReadResource[input.State](s)
	return func(*arche.Chunk) {
		if in.Action("Pause").Pressed {
			g.World.Later(func() { g.pause("Paused") })
		}
	}
}

// tone makes a sine wave. A whole number of cycles loops with no click.
func tone(hertz, seconds float64) audio.Clip {
	clip := audio.Clip{Rate: 48000, Samples: make([]float32, int(48000*seconds))}
	for i := range clip.Samples {
		clip.Samples[i] = 0.15 * float32(math.Sin(2*math.Pi*hertz*float64(i)/48000))
	}
	return clip
}
