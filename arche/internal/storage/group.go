package storage

import (
	"fmt"
	"math/bits"
)

// MaxPeriod is the longest period of a [Group].
const MaxPeriod = 16

// Group has the same fields as the public type of that name.
type Group struct{ Period, Phase uint8 }

// Valid reports whether g is a possible group.
func (g Group) Valid() bool {
	return bits.OnesCount8(g.Period) == 1 && g.Period <= MaxPeriod && g.Phase < g.Period
}

// Check panics if g is not valid.
func (g Group) Check() {
	if !g.Valid() {
		panic(fmt.Sprintf("arche: Group%+v needs a period of 1, 2, 4, 8 or 16, and a phase below it", g))
	}
}
