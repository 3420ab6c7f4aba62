// Package inspect gives any game an inspector on one key. It picks an entity, shows and edits its
// components, lists the systems with their order and cost, and pauses and steps the game.
//
// The inspector lives in a world of its own, so looking changes nothing. An edit enters the game as a
// player's command, so a recording of the run still replays.
package inspect

import (
	"slices"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

// Add gives an app the inspector, which key shows and hides. In a match every machine must add it or none,
// and then any player can edit the game.
func Add(a *app.App, key input.Button) error {
	_, err := add(a, key)
	return err
}

func add(a *app.App, key input.Button) (*inspector, error) {
	own := arche.NewWorld(arche.Config{Workers: 1, Warn: a.World.Warn})
	in := &inspector{app: a, key: key, own: own}
	err := own.AddSystems(slices.Concat(input.Guest(a.World), []arche.System{sim.HierarchySystem()}, interp.Systems(), ui.Guest(a.World), gpu.Guest(a.World))...)
	if err == nil {
		// They join built-in sets, so that a change of scene leaves them on.
		err = a.World.AddSystems(
			arche.System{Name: "inspector-edits", Set: "input", Phase: arche.Input, Priority: -950, RealTime: true, Setup: setUpEdits},
			arche.System{Name: "inspector", Set: "drawing", Phase: arche.Output, Priority: 540, RealTime: true, Setup: in.setUp})
	}
	if err != nil {
		own.Close()
	}
	return in, err
}

// refreshInterval is the seconds between readings of the game. Any faster, numbers can't be read.
const refreshInterval = 0.2

type inspector struct {
	app *app.App
	key input.Button
	own *arche.World

	latch  *input.Latch // the game's
	picker picker

	window   window
	selected arche.Entity
	wait     float32 // seconds until the next reading
}

func (in *inspector) setUp(s *arche.Scope) arche.Job {
	s.OnCaller() // alone, so that it may read any component
	s.OnClose(in.own.Close)
	in.latch, in.picker = arche.WriteResource[input.Latch](s), newPicker(s)
	return func(c *arche.Chunk) {
		toggled, shown := in.latch.Frame.Pressed(in.key), in.own.Alive(in.window.root)
		switch {
		case toggled && shown:
			in.own.Despawn(in.window.root)
			in.own.Frame(c.Dt(), 0) // an empty one gives the pointer and the keys back
		case toggled:
			in.open()
			fallthrough
		case shown:
			in.update(c.Dt())
		}
	}
}

func (in *inspector) update(dt float32) {
	in.window.frames++
	in.wait -= dt
	if in.wait <= 0 {
		in.wait = refreshInterval
		in.refresh()
	}
	in.own.Frame(dt, 0)
	in.own.Step() // its own, since the game's clock may be stopped

	if frame := &in.latch.Frame; frame.Pressed(input.MouseLeft) && !frame.OverUI {
		frame.OverUI = true
		in.choose(in.picker.at(frame.PressedAt()))
	}
	in.picker.mark(in.selected)
}

func (in *inspector) choose(e arche.Entity) {
	in.selected, in.wait = e, 0
	in.tell(nil)
}
