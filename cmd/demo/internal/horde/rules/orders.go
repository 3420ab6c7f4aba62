package rules

import (
	"image"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

// These are the commands that a player can issue. One that breaks a rule does nothing.
type (
	// Build puts a structure on a cell.
	Build struct {
		Kind Blueprint
		Cell image.Point
	}
	// Sell takes down the structure on a cell, for half its price.
	Sell struct{ Cell image.Point }
	// Choose takes one of the upgrades on offer.
	Choose struct{ Upgrade Upgrade }
	// Pause stops the game for everyone, or lets it go on.
	Pause struct{ On bool }
	// Restart begins a new night. Only the first player, who is a match's host, may.
	Restart struct{}
)

// setUpMenuOrders obeys the commands that come from menus, which must work in a pause.
func setUpMenuOrders(s *arche.Scope) arche.Job {
	w, in := s.World(), arche.ReadResource[input.State](s)
	clock, night := arche.WriteResource[arche.GameClock](s), arche.WriteResource[Night](s)
	return func(*arche.Chunk) {
		for _, pause := range input.Commands[Pause](in.Live()) {
			clock.Paused = pause.On
		}
		for seat := range input.Commands[Restart](in.Live()) {
			if seat == 0 {
				restart(w)
			}
		}
		for seat, order := range input.Commands[Choose](in.Live()) {
			if night.mayAct(seat) && night.Owed(seat) > 0 && slices.Contains(night.Players[seat].Offer[:], order.Upgrade) {
				night.choose(seat, order.Upgrade, w.Rand())
			}
		}
	}
}

func (n *Night) mayAct(seat int) bool { return seat < MaxPlayers && n.Outcome == Undecided }

func setUpBuilding(s *arche.Scope) arche.Job {
	w, in, night := s.World(), arche.ReadResource[input.State](s), arche.WriteResource[Night](s)
	sell := newSeller(s)
	return func(*arche.Chunk) {
		for seat, order := range input.Commands[Sell](in) {
			if night.mayAct(seat) && night.Players[seat].Reaches(order.Cell) {
				sell(order.Cell)
			}
		}
		for seat, order := range input.Commands[Build](in) {
			if night.mayAct(seat) {
				build(w, &night.Players[seat], order.Kind, order.Cell)
			}
		}
	}
}

func newSeller(s *arche.Scope) (sell func(cell image.Point)) {
	w, q, night := s.World(), s.Query(), arche.WriteResource[Night](s)
	structures, poses := arche.Read[Structure](q), arche.Read[sim.Transform](q)
	find := func(cell image.Point) (arche.Entity, Blueprint) {
		for c := range q.Chunks {
			for i, pose := range poses.In(c) {
				if CellAt(pose.Position) == cell {
					return c.Entities()[i], structures.In(c)[i].Kind
				}
			}
		}
		return arche.Entity{}, 0
	}
	return func(cell image.Point) {
		if e, kind := find(cell); !e.IsZero() {
			raze(w, e)
			night.Gold += night.Price(kind) / 2
		}
	}
}
