// Package turn holds what one player does in one step, in the form that recordings and matches
// share. It is apart from both so that it is not in the API.
package turn

import (
	"bytes"
	"encoding/binary"

	"example.com/throng/internal/buffer"
	"example.com/throng/internal/wire"
)

const (
	// MaxPlayers lets a set of players fit a byte.
	MaxPlayers = 8
	// MaxActions lets a set of actions fit a word.
	MaxActions = 64
	// MaxCommand is the most bytes in one command: an order to about 2,000 entities.
	MaxCommand = 4096
	// MaxCommands is the most bytes of commands in one turn, as when they wait for a paused game.
	MaxCommands = 64 << 10
)

// A Turn is one player's input for one step. The zero value is that of an empty seat.
type Turn struct {
	Present bool
	// These have a bit for each action, by its place in the game's bindings.
	Held, Pressed, Released uint64
	// Analog is how far each action is from its end: from 255 if it is held, and from 0 if not. So it
	// stays zero for keys.
	Analog   [MaxActions]uint8
	Commands []byte
}

// CopyFrom makes t equal to from, reusing its own memory.
func (t *Turn) CopyFrom(from *Turn) {
	commands := t.Commands[:0]
	commands = append(commands, from.Commands...)
	*t = *from
	t.Commands = commands
}

// ForgetEvents drops what happened, and keeps how things stand.
func (t *Turn) ForgetEvents() { t.Pressed, t.Released, t.Commands = 0, 0, t.Commands[:0] }

// Repeat makes t the turn that follows last if the player does nothing new.
func (t *Turn) Repeat(last *Turn) {
	*t = Turn{Present: last.Present, Held: last.Held, Analog: last.Analog, Commands: t.Commands[:0]}
}

// Repeats reports whether t is what [Turn.Repeat] makes of last.
func (t *Turn) Repeats(last *Turn) bool {
	return t.sameState(last) && t.Pressed|t.Released == 0 && len(t.Commands) == 0
}

// Equal reports whether a game could not tell t from u.
func (t *Turn) Equal(u *Turn) bool {
	return t.sameState(u) && t.Pressed == u.Pressed && t.Released == u.Released && bytes.Equal(t.Commands, u.Commands)
}

func (t *Turn) sameState(u *Turn) bool {
	return t.Present == u.Present && t.Held == u.Held && t.Analog == u.Analog
}

// Follow adds a later turn to t. It reports false if that had commands for which there is no room.
func (t *Turn) Follow(next *Turn) bool {
	t.Present, t.Held, t.Analog = next.Present, next.Held, next.Analog
	t.Pressed |= next.Pressed
	t.Released |= next.Released
	return t.AddCommands(next.Commands)
}

// AddCommands appends whole commands, or reports that there is no room for them.
func (t *Turn) AddCommands(commands []byte) bool {
	if len(t.Commands)+len(commands) > MaxCommands {
		return false
	}
	t.Commands = append(t.Commands, commands...)
	return true
}

// AppendCommand appends a command, of the type that tag stands for.
func AppendCommand(b []byte, tag uint32, body []byte) []byte {
	return wire.AppendBytes(binary.LittleEndian.AppendUint32(b, tag), body)
}

// CutCommand splits off the first command. Commands that make no sense end the list.
func CutCommand(commands []byte) (tag uint32, body, rest []byte, ok bool) {
	r := wire.Reader{Data: commands}
	tag = uint32(r.Fixed(4))
	body = r.Bytes(MaxCommand)
	return tag, body, r.Data, !r.Failed()
}

// A List is the turns of one step, by player. It hides them so that input.Turns, which is the same
// type under another name, shows nothing.
type List struct{ turns []Turn }

// All returns the turns, not a copy.
func (l *List) All() []Turn { return l.turns }

// Resize keeps the first n turns, and adds those of empty seats.
func (l *List) Resize(n int) []Turn {
	old := len(l.turns)
	l.turns = buffer.Resized(l.turns, n)
	for i := old; i < n; i++ {
		l.turns[i].Repeat(&Turn{})
	}
	return l.turns
}

// Set makes the list a copy of turns, reusing its own memory.
func (l *List) Set(turns []Turn) {
	l.turns = buffer.Resized(l.turns, len(turns))
	for i := range turns {
		l.turns[i].CopyFrom(&turns[i])
	}
}
