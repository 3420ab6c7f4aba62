package input

import (
	"fmt"
	"iter"
	"math"

	"example.com/throng/internal/turn"
	"example.com/throng/sim/geom"
)

// MaxPlayers is how many players a game can have, on all machines together.
const MaxPlayers = turn.MaxPlayers

// Turns holds each player's actions and commands for one step, as recordings and matches carry them. A
// game reads it through [State.Player] and [Commands].
type Turns turn.List

func (s *Sample) turns() *turn.List { return (*turn.List)(&s.Turns) }

// Controls is what one player is doing on this tick. [State.Player] returns it.
type Controls struct {
	state  *State
	player int
}

// Player returns the controls of player n, counted from 0. A game played alone has only player 0.
func (s *State) Player(n int) Controls { return Controls{s, n} }

// turn returns nil for a player who has none.
func (c Controls) turn() *turn.Turn {
	if turns := c.state.turns().All(); c.player >= 0 && c.player < len(turns) {
		return &turns[c.player]
	}
	return nil
}

// Present reports whether anyone plays as this player. It changes on the same tick on every machine.
func (c Controls) Present() bool {
	if t := c.turn(); t != nil {
		return t.Present
	}
	return c.player == 0
}

// Action returns the state of the player's action that has this name in [Bindings]. An unbound one
// is at rest, as are all of an absent player's. In a match, and for buttons that [Latch.Rebind] gave,
// its Value goes in steps of 1/255.
func (c Controls) Action(name string) Action {
	i := indexOf(c.state.bindings, name)
	if i < 0 {
		return Action{}
	}
	var direct Action // from the game's own buttons, which are the first player's
	if c.player == 0 {
		direct = c.state.action(c.state.bindings[i].buttons)
	}
	t := c.turn()
	if t == nil || i >= turn.MaxActions {
		return direct
	}
	// A turn rounds the value to a byte. Where the sample still has the value that was rounded, that
	// counts, or a game's sticks would change with its first command or its second player.
	a := actionIn(t, i)
	if toByte(direct.Value) == toByte(a.Value) {
		a.Value = direct.Value
	}
	return a
}

func toByte(value float32) uint8 { return uint8(math.Round(float64(value) * math.MaxUint8)) }

// Direction combines four actions into a vector no longer than 1, so diagonals are not faster.
func (c Controls) Direction(left, right, up, down string) geom.Vec3 {
	v := geom.XY(c.Action(right).Value-c.Action(left).Value, c.Action(down).Value-c.Action(up).Value)
	if v.Dot(v) > 1 {
		return v.Unit()
	}
	return v
}

func actionIn(t *turn.Turn, i int) Action {
	a, value := Action{Held: t.Held>>i&1 != 0, Pressed: t.Pressed>>i&1 != 0}, t.Analog[i]
	a.Released = t.Released>>i&1 != 0
	if a.Held {
		value = math.MaxUint8 - value
	}
	a.Value = float32(value) / math.MaxUint8
	return a
}

// addAction works action i, on top of what t has already.
func addAction(t *turn.Turn, i int, a Action) {
	old, bit := actionIn(t, i), uint64(1)<<i
	value := toByte(max(a.Value, old.Value))
	if a.Held {
		t.Held |= bit
	}
	if a.Pressed {
		t.Pressed |= bit
	}
	if a.Released {
		t.Released |= bit
	}
	if a.Held && !a.Released || old.Held && !old.Released { // one of the two kept it down throughout
		t.Released &^= bit
	}
	if t.Held&bit != 0 {
		value = math.MaxUint8 - value
	}
	t.Analog[i] = value
}

// localPlayer is what the latch keeps for someone at this machine.
type localPlayer struct {
	own     Bindings
	pending turn.Turn // only its commands
}

func (l *Latch) local(n int) *localPlayer {
	if n < 0 || n >= MaxPlayers {
		panic(fmt.Sprintf("input: there is no local player %d; count them from 0 to %d", n, MaxPlayers-1))
	}
	l.Players = max(l.Players, n+1)
	return &l.locals[n]
}

// Rebind gives one of this machine's players, counted from 0, buttons of their own for an action in
// [Bindings]. The first player has the game's buttons until then, and the others have none. This is
// no part of the simulation: it changes no hash, and a load leaves it alone.
func (l *Latch) Rebind(local int, action string, buttons ...Button) {
	l.local(local).own.Bind(action, buttons...)
}

// Buttons yields the buttons that work one of the game's actions for a player at this machine: keys
// first, then the mouse's, then the gamepad's.
func (l *Latch) Buttons(game *Bindings, local int, action string) iter.Seq[Button] {
	return func(yield func(Button) bool) { l.buttons(local, binding{action, game.buttons(action)}).all(yield) }
}

func (l *Latch) buttons(local int, game binding) buttonSet {
	if local < 0 || local >= MaxPlayers {
		return buttonSet{}
	}
	own := l.locals[local].own.actions
	if i := indexOf(own, game.name); i >= 0 {
		return own[i].buttons
	}
	if local > 0 {
		return buttonSet{}
	}
	return game.buttons
}

// BeginTick fills Tick.Turns from the buttons and commands of this machine's players, unless that has
// been done. A game need not call it: the app does before it records a sample, and otherwise the
// "input-tick" system does.
func (l *Latch) BeginTick(game *Bindings) {
	begun := l.begun || len(l.Tick.turns().All()) > 0
	l.begun = true
	if begun {
		return
	}
	turns := l.Tick.turns().Resize(min(max(l.Players, 0), MaxPlayers))
	for n := range turns {
		t, player := &turns[n], &l.locals[n]
		t.Present = true
		t.AddCommands(player.pending.Commands)
		player.pending.ForgetEvents()
		for i, b := range game.shared() {
			addAction(t, i, l.Tick.action(l.buttons(n, b)))
		}
	}
}

// shared returns the actions that fit a turn.
func (b *Bindings) shared() []binding { return b.actions[:min(len(b.actions), turn.MaxActions)] }
