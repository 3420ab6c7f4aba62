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
	a.localLatch = arche.Resource[input.Latch](a.Local)
	systems := slices.Concat(input.Systems(), Physics(), interp.Systems(), ui.Guest(a.World), gpu.Guest(a.World))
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
	game, own := &arche.WriteResource[input.Latch](s).Frame, &a.localLatch.Frame
	return func(c *arche.Chunk) {
		own.CopyFrom(game)
		own.Widgets, own.Picked, own.OverUI = own.Widgets[:0], arche.Entity{}, false
		a.Local.Frame(c.Dt(), a.Clock.fraction())
	}
}

// stepLocal gives the player's world this machine's input, and the clicks that its own frames found. It
// comes before the game's tick, which therefore gets the commands that handlers issue.
func (a *App) stepLocal() {
	tick := &a.localLatch.Tick
	widgets, picked := tick.Widgets, tick.Picked
	shared := a.latch.Tick
	shared.Widgets = nil
	tick.CopyFrom(&shared)
	tick.Widgets, tick.Picked = widgets, picked
	a.Local.Step()
}
