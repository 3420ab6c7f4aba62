package input

// Bot works buttons from inside the simulation, so that a game can't tell it from a player. Keep it
// in a resource or a component: it remembers what it holds, and a save then does too.
type Bot struct{ held buttonSet }

// Hold keeps exactly these buttons down for this tick, on top of the player's own. Those that it did
// not hold last time are pressed, and those that it lets go of are released. Call it once a tick,
// from an Input system that runs before those that read s. To aim, set s.World.
func (b *Bot) Hold(s *State, buttons ...Button) {
	now := setOf(buttons)
	s.pressed = s.pressed.or(now.without(b.held))
	s.released = s.released.or(b.held.without(now))
	s.held = s.held.or(now)
	b.held = now
}
