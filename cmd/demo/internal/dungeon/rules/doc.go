// Package rules is the dungeon's simulation. Each file holds a system or two, with the components
// and events that they are about. What a creature or a weapon is made of is in the play scene's
// file, as prefabs.
//
// The systems say what they must follow, which orders a tick like this:
//
//	Input     commands → orders; brains
//	Physics   knockback → walking → the engine's motion and collision → projectiles
//	Gameplay  weapons → damage → poison → death → pickups; lifetimes
//	World     rooms → score; remains → levels
package rules
