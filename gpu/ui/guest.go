package ui

import (
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// Guest is [Systems] for a second world, whose UI lies over host's and so has the pointer first. Run its
// frame within the host's, before "ui-pointer".
func Guest(host *arche.World) []arche.System {
	taken, hostFrame := arche.Resource[claim](host), &arche.Resource[input.Latch](host).Frame
	setUp := func(s *arche.Scope) arche.Job {
		frame := &arche.ReadResource[input.Latch](s).Frame
		return func(*arche.Chunk) {
			taken.pointer = frame.OverUI
			hostFrame.OverUI = hostFrame.OverUI || frame.OverUI
		}
	}
	return append(Systems(), arche.System{Name: "ui-claim", Set: "ui", Phase: arche.Output, Priority: 650, Setup: setUp})
}

// claim is the resource that says what a guest's UI has taken in this frame.
type claim struct{ pointer bool }

func (claim) Traits() arche.Traits { return arche.External }
