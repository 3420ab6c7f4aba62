package input

import (
	"fmt"
	"hash/crc32"
	"iter"
	"reflect"

	"example.com/throng/arche"
	"example.com/throng/internal/turn"
)

// Issue gives a command for one of this machine's players, counted from 0. Call it from an Output
// system or between ticks. A coming tick finds it with [Commands], on every machine and in a replay.
//
// A command may hold booleans, finite numbers, strings and entities, and arrays, slices and structs
// of those with exported fields. It may take 4,096 bytes, and an entity in a list takes about two.
func Issue[T any](l *Latch, local int, command T) error {
	var e commandEncoder
	if err := e.value(reflect.ValueOf(&command).Elem()); err != nil {
		return fmt.Errorf("input: cannot issue a %v: %w", reflect.TypeFor[T](), err)
	}
	if !l.local(local).pending.AddCommands(turn.AppendCommand(nil, tagOf[T](), e.bytes)) {
		return fmt.Errorf("input: cannot issue a %v: %d KiB of commands are waiting for a tick already", reflect.TypeFor[T](), turn.MaxCommands>>10)
	}
	return nil
}

// Commands yields this tick's commands of type T, each with the player who issued it: by player, and
// then in order. A peer may send any value, so check that the player may give the order, and that
// its entities are alive.
func Commands[T any](s *State) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		turns := s.turns().All()
		for player := range turns {
			for rest := turns[player].Commands; len(rest) > 0; {
				var command T
				var found bool
				command, rest, found = cutCommand[T](rest)
				if found && !yield(player, command) {
					return
				}
			}
		}
	}
}

// cutCommand passes over a command of another type, and one that makes no sense. Every machine has
// the same bytes, and so passes over the same.
func cutCommand[T any](commands []byte) (command T, rest []byte, found bool) {
	tag, body, rest, ok := turn.CutCommand(commands)
	if !ok || tag != tagOf[T]() {
		return command, rest, false
	}
	decoded := new(T)
	found = decodeCommand(body, reflect.ValueOf(decoded).Elem())
	return *decoded, rest, found
}

func tagOf[T any]() uint32 { return crc32.ChecksumIEEE([]byte(arche.TypeOf[T]().Name())) }
