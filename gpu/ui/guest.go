package ui

import (
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// Guest is [Systems] for a second world, whose UI lies over host's and so has the pointer and the keys
// first. A game that has an app needs only App.Local, which is built on this.
//
// The guest's [Binding] widgets are for host's actions. Run its frame within the host's, before
// "ui-pointer". Of several guests, the one made last comes first.
func Guest(host *arche.World) []arche.System {
	taken, above := new(claim), arche.Resource[claims](host)
	above.guests = append(above.guests, taken)
	p := seat{arche.Resource[input.Latch](host), arche.Resource[input.Bindings](host), above, len(above.guests)}
	setUp := func(s *arche.Scope) arche.Job {
		frame, own := &arche.ReadResource[input.Latch](s).Frame, arche.WriteResource[focus](s)
		return func(*arche.Chunk) {
			*taken = claim{pointer: frame.OverUI, keys: own.tookKeys}
			own.tookKeys = false
			p.latch.Frame.OverUI = p.latch.Frame.OverUI || frame.OverUI
		}
	}
	return append(systems(p), arche.System{Name: "ui-claim", Set: "ui", Phase: arche.Output, Priority: 650, Setup: setUp})
}

// A claim is what a guest's UI has taken in this frame.
type claim struct{ pointer, keys bool }

// claims is the host's resource that lists those of its guests, from the bottom up.
type claims struct{ guests []*claim }

func (claims) Traits() arche.Traits { return arche.External }

// A seat is where a world's UI meets the player. All of it is the host's.
type seat struct {
	latch    *input.Latch // that the window feeds
	bindings *input.Bindings
	claims   *claims
	level    int // how many guests lie at or below this world
}

// orOwn turns the zero seat into that of a world that is no guest.
func (p seat) orOwn(s *arche.Scope) seat {
	if p.latch != nil {
		return p
	}
	return seat{arche.WriteResource[input.Latch](s), arche.ReadResource[input.Bindings](s), arche.ReadResource[claims](s), 0}
}

// taken returns what the worlds above have claimed.
func (p seat) taken() (all claim) {
	for _, c := range p.claims.guests[p.level:] {
		all = claim{pointer: all.pointer || c.pointer, keys: all.keys || c.keys}
	}
	return all
}
