package city

import "example.com/throng/interp"

// An agent is anything that moves about the city and can be followed.
type agent struct {
	Kind kind
	Coat uint8 // which of its model's colours it has
}

type kind uint8

const (
	person kind = iota
	dog
	pigeon
	car
	bus
	cab
	carriage
	kinds
)

// The values of an agent's [interp.Status]. Its state says whether it is on the move.
const (
	going = iota
	halted
	states
)

// Its activity says why. Vehicles are always on an errand.
const (
	errand = iota
	leisure
	exercise
	activities
)

// A manner is how a kind of agent behaves in some state and activity.
type manner struct {
	move  string  // its animation
	pace  float32 // in metres a second, for those on foot
	words string  // what the HUD calls it
}

// manners holds a manner by kind, state and activity.
type manners [kinds][states][activities]manner

func allManners() *manners {
	always := func(m manner) [activities]manner { return [...]manner{m, m, m} }
	rail := [states][activities]manner{
		always(manner{move: "roll", words: "A train between stations"}), always(manner{move: "board", words: "A train at a station"}),
	}
	return &manners{
		person: {
			going:  {{"walk", 1.5, "Someone walking to work"}, {"carry", 1, "Someone out shopping"}, {"run", 2.6, "Someone jogging"}},
			halted: {{"phone", 0, "Someone reading their phone"}, {"wave", 0, "Someone waving"}, {"stretch", 0, "Someone stretching"}},
		},
		dog: {
			going:  {{"trot", 1.8, "A dog on a scent"}, {"trot", 1.2, "A dog out for a walk"}, {"run", 4.5, "A dog running"}},
			halted: {{"sniff", 0, "A dog sniffing"}, {"wag", 0, "A dog wagging its tail"}, {"wag", 0, "A dog getting its breath back"}},
		},
		pigeon: {
			going:  {{"strut", 0.6, "A pigeon looking for crumbs"}, {"strut", 0.4, "A pigeon strutting"}, {"fly", 5, "A pigeon flying"}},
			halted: always(manner{"peck", 0, "A pigeon pecking"}),
		},
		car:      {always(manner{move: "drive", words: "A car driving"}), always(manner{move: "brake", words: "A car braking"})},
		bus:      {always(manner{move: "drive", words: "A bus driving"}), always(manner{move: "brake", words: "A bus braking"})},
		cab:      rail,
		carriage: rail,
	}
}

func (m *manners) of(k kind, status interp.Status) *manner {
	return &m[k][status.State][status.Activity]
}

// enter starts the timer again if the state is a new one.
func enter(status *interp.Status, state uint16) {
	if status.State != state {
		status.State, status.Timer = state, 0
	}
}
