package input

import (
	"math"

	"example.com/throng/arche"
)

// Guest is [Systems] for a second world that shares host's keyboard, mouse and gamepad, as App.Local
// does. Its [State] has the actions of its own [Bindings] and of host's, worked by the buttons that the
// players have in host's [Latch]. Step it just before host, and run its frame within host's.
func Guest(host *arche.World) []arche.System {
	g := guest{arche.Resource[Latch](host), arche.Resource[Bindings](host)}
	return append(systems(g.setUpTick),
		arche.System{Name: "input-share", Set: "input", Phase: arche.Output, Priority: math.MinInt32, Setup: g.setUpFrame})
}

// guest holds what a second world reads of its host's.
type guest struct {
	latch    *Latch
	bindings *Bindings
}

// setUpFrame copies the host's frame, but for what the host's own picking and UI have found.
func (g guest) setUpFrame(s *arche.Scope) arche.Job {
	latch := arche.WriteResource[Latch](s)
	return func(*arche.Chunk) {
		frame := &latch.Frame
		frame.CopyFrom(&g.latch.Frame)
		frame.Widgets, frame.Picked, frame.OverUI = frame.Widgets[:0], arche.Entity{}, false
	}
}

func (g guest) setUpTick(s *arche.Scope) arche.Job {
	latch, own, all := arche.WriteResource[Latch](s), arche.ReadResource[Bindings](s), new(Bindings)
	take := takeInput(s, all)
	return func(c *arche.Chunk) {
		all.actions = append(append(all.actions[:0], own.actions...), g.bindings.actions...) // the first of a name counts
		g.shareTick(latch)
		take(c)
	}
}

// shareTick gives a guest's latch the input that waits for the host's tick. It keeps the entities that
// the guest's own frames found, since the host's mean nothing there.
func (g guest) shareTick(latch *Latch) {
	tick, shared := &latch.Tick, g.latch.Tick
	widgets, picked := tick.Widgets, tick.Picked
	shared.Widgets, shared.Turns = nil, Turns{}
	tick.CopyFrom(&shared)
	tick.Widgets, tick.Picked = widgets, picked

	latch.Players = max(latch.Players, g.latch.Players)
	for n := range latch.locals {
		rebound := &latch.locals[n].own
		rebound.actions = append(rebound.actions[:0], g.latch.locals[n].own.actions...)
	}
}
