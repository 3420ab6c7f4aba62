package arche

import (
	"math/bits"

	"example.com/throng/arche/internal/storage"
)

// Group is a shared component that has its entity simulated on one tick in Period: those where
// tick mod Period equals Phase. Queries marked [Due] visit it only then, with a step Period times
// as long. An entity with no Group is due on every tick.
type Group struct {
	Period uint8 // 1, 2, 4, 8 or 16
	Phase  uint8 // below Period
}

// Traits implements [Traited].
func (Group) Traits() Traits { return Shared }

// Defaults implements [Defaulter].
func (g *Group) Defaults() { g.Period = 1 }

// Due reports whether the group is simulated on the given tick.
func (g Group) Due(tick int64) bool { return uint8(tick)&(g.Period-1) == g.Phase }

// Deal returns a group of the given period, taking its phases in turn so that ticks share the work
// evenly.
func (w *World) Deal(period int) Group {
	w.mustBeIdle("Deal", "Do")
	g := Group{Period: uint8(min(max(period, 0), 255))}
	storage.Group(g).Check()
	next := &w.core.Dealt[bits.TrailingZeros8(g.Period)]
	g.Phase = *next % g.Period
	*next = (g.Phase + 1) % g.Period
	return g
}
