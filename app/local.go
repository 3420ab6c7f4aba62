package app

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim/input"
)

// openLocal makes the player's own world, and has the game's frames show it.
func (a *App) openLocal(config arche.Config) error {
	a.Local = arche.NewWorld(config)
	systems := slices.Concat(input.Guest(a.World), Physics(), interp.Systems(), ui.Guest(a.World), gpu.Guest(a.World))
	if err := a.Local.AddSystems(append(systems, audio.Guest(a.World))...); err != nil {
		return err
	}
	// It follows the game's own Output systems, which may fill it, and has the pointer before the game's UI.
	return a.World.AddSystems(arche.System{
		Name: "local-world", Set: "drawing", Phase: arche.Output, Priority: 550, Before: []string{"audio"}, RealTime: true, Setup: a.setUpLocalFrame,
	})
}

func (a *App) setUpLocalFrame(s *arche.Scope) arche.Job {
	s.OnCaller()
	// The other world's frame uses these, so no system that touches them may run beside this one.
	arche.ReadResource[gpu.View](s)
	arche.ReadResource[gpu.Pipeline](s)
	arche.WriteResource[gpu.Canvas](s)
	arche.WriteResource[gpu.Assets](s)
	arche.WriteResource[input.Latch](s)
	return func(c *arche.Chunk) { a.Local.Frame(c.Dt(), a.Clock.fraction()) }
}
