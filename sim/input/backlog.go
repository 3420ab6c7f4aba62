package input

// backlog is the resource that keeps, for the next tick, what happened in the idle steps before it.
// It is simulation state, since a snapshot can fall between a press and its tick.
type backlog struct {
	waiting bool
	events  Sample
	ignored buttonSet // pressed during a pause, and so the menu's
	// ignoredActions is the same for each player's actions.
	ignoredActions [MaxPlayers]uint64
}

// keep takes all of a step's events, while the game is slowed.
func (b *backlog) keep(s *Sample) {
	b.waiting = true
	b.events.follow(s)
}

// keepReleases takes only the releases of buttons that the game has seen go down, while it is paused.
// Commands are kept too, since a player may give orders in a pause.
func (b *backlog) keepReleases(s *Sample) {
	b.waiting = true
	tapped := s.pressed.without(s.held)
	b.events.released = b.events.released.or(s.released.without(tapped).without(b.ignored))
	b.ignored = b.ignored.or(s.pressed)
	turns := s.turns().All()
	kept := b.events.turns().Resize(len(turns))
	for i := range turns {
		t := &turns[i]
		kept[i].Released |= t.Released &^ (t.Pressed &^ t.Held) &^ b.ignoredActions[i]
		kept[i].AddCommands(t.Commands)
		b.ignoredActions[i] |= t.Pressed
	}
}

// deliver puts what has waited ahead of a tick's own events.
func (b *backlog) deliver(s *Sample) {
	b.events.follow(s)
	s.CopyFrom(&b.events)
	b.events.CopyFrom(&Sample{})
	b.waiting, b.ignored = false, buttonSet{}
	clear(b.ignoredActions[:])
}

// follow adds a later sample to s. A click keeps the place where it was made.
func (s *Sample) follow(next *Sample) {
	if !s.pressed.meets(mouseButtons()) {
		s.Pointer, s.World, s.Picked, s.OverUI = next.Pointer, next.World, next.Picked, next.OverUI
	}
	s.held, s.analog = next.held, next.analog
	s.pressed, s.released = s.pressed.or(next.pressed), s.released.or(next.released)
	s.repeated = s.repeated.or(next.repeated).and(s.held)
	s.Wheel.X += next.Wheel.X
	s.Wheel.Y += next.Wheel.Y
	s.Text, s.Widgets = append(s.Text, next.Text...), append(s.Widgets, next.Widgets...)
	later := next.turns().All()
	turns := s.turns().Resize(len(later))
	for i := range turns {
		turns[i].Follow(&later[i])
	}
}
