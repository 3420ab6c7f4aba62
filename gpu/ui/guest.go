package ui

import (
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// Guest is [Systems] for a second world, whose UI lies over host's and so has the pointer and the keys
// first. Its [Binding] widgets are for host's actions. Run its frame within the host's, before "ui-pointer".
func Guest(host *arche.World) []arche.System {
	taken := arche.Resource[claim](host)
	p := player{arche.Resource[input.Latch](host), arche.Resource[input.Bindings](host)}
	setUp := func(s *arche.Scope) arche.Job {
		frame, own := &arche.ReadResource[input.Latch](s).Frame, arche.WriteResource[focus](s)
		return func(*arche.Chunk) {
			taken.pointer, taken.keys = frame.OverUI, own.tookKeys
			own.tookKeys = false
			p.latch.Frame.OverUI = p.latch.Frame.OverUI || frame.OverUI
		}
	}
	return append(systems(p), arche.System{Name: "ui-claim", Set: "ui", Phase: arche.Output, Priority: 650, Setup: setUp})
}

// claim is the resource that says what a guest's UI has taken in this frame.
type claim struct{ pointer, keys bool }

func (claim) Traits() arche.Traits { return arche.External }
