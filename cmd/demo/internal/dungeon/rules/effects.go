package rules

import (
	"errors"

	"example.com/throng/arche"
)

// An Effect is one link of a weapon's chain.
type Effect struct {
	Do     Deed
	Amount float32      // to spend, or how many projectiles to fire
	Prefab arche.Entity // to fire or swing
	Spread float32      // radians between projectiles, or the most that a single one strays
}

// A Deed is a kind of effect.
type Deed uint8

// The deeds. Nothing ends a chain.
const (
	Nothing Deed = iota
	SpendAmmo
	SpendMana
	Fire
	Swing
)

// String returns the name by which scene files know d.
func (d Deed) String() string {
	if names := [...]string{"nothing", "spend-ammo", "spend-mana", "fire", "swing"}; int(d) < len(names) {
		return names[d]
	}
	return ""
}

// Validate has a scene file refuse a bill that would pay the bearer.
func (e Effect) Validate() error {
	if e.Amount < 0 {
		return errors.New("an effect's amount can't be negative")
	}
	return nil
}

// A purse is what a chain may spend.
type purse struct{ ammo, mana float32 }

// runChain runs effects in order until one is blocked, and returns what is left to spend and whether
// it attacked. Costs are paid only when an attack follows them, so a blocked chain costs nothing.
func runChain(effects []Effect, have purse, attack func(Effect)) (left purse, attacked bool) {
	left = have
	for _, effect := range effects {
		switch effect.Do {
		case SpendAmmo:
			have.ammo -= effect.Amount
		case SpendMana:
			have.mana -= effect.Amount
		case Fire, Swing:
			attack(effect)
			left, attacked = have, true
		}
		if effect.Do == Nothing || have.ammo < 0 || have.mana < 0 {
			break
		}
	}
	return left, attacked
}
