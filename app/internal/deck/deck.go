// Package deck lets package match take over an app's recording and its steps, without adding to the public API.
package deck

import (
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// Deck is the resource that holds the recording being made, and what stands in for parts of the app.
type Deck struct {
	Recording *input.Recording // nil if there is none
	// Settled is set while a match runs, whose world is partly a guess. It calls visit with the world
	// as it was after the last step that is certain. The match then appends the samples itself.
	Settled func(visit func())
	// CheckedStep is set while a sync test runs, and takes the place of World.Step.
	CheckedStep func()
}

// Traits marks the deck as no part of the simulation.
func (Deck) Traits() arche.Traits { return arche.External }

// Hash returns w's hash after the last step that a recording would hold.
func (d *Deck) Hash(w *arche.World) (hash uint64) {
	if d.Settled == nil {
		return w.Hash()
	}
	d.Settled(func() { hash = w.Hash() })
	return hash
}

// Step takes one step of w, under the sync test if that is on.
func (d *Deck) Step(w *arche.World) {
	if d.CheckedStep != nil {
		d.CheckedStep()
	} else {
		w.Step()
	}
}
