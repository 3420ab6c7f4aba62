package input

// Bot works buttons from inside the simulation, so that a game can't tell it from a player. Keep it
// in a resource or a component: it remembers what it holds, and a save then does too.
type Bot struct{ held buttonSet }

// Hold keeps exactly these buttons down for this tick, on top of the player's own. Those that it did
// not hold last time are pressed, and those that it lets go of are released. Call it once a tick,
// from an Input system that runs before those that read s. To aim, set s.World.
func (b *Bot) Hold(s *State, buttons ...Button) {
	now := setOf(buttons)
	own := Sample{held: now, pressed: now.without(b.held), released: b.held.without(now)}
	s.held, s.pressed, s.released = s.held.or(now), s.pressed.or(own.pressed), s.released.or(own.released)
	b.held = now
	if first := s.Player(0).turn(); first != nil {
		for i, action := range (&Bindings{s.bindings}).shared() {
			addAction(first, i, own.action(action.buttons))
		}
	}
}
