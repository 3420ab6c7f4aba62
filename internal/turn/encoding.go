package turn

import (
	"encoding/binary"
	"math"

	"example.com/throng/internal/wire"
)

// A turn is stored as its change from the last: a byte of these flags, and then the parts that they
// name, in this order.
const (
	isPresent = 1 << iota
	hasHeld
	hasExtraEdges // presses and releases that don't follow from the change in what is held
	hasAnalog
	hasCommands
	allFlags = 1<<iota - 1
)

// Append appends what [Turn.Read] needs to make t of last.
func (t *Turn) Append(b []byte, last *Turn) []byte {
	at, flags := len(b), byte(0)
	b = append(b, 0)
	if t.Present {
		flags |= isPresent
	}
	if t.Held != last.Held {
		flags |= hasHeld
		b = binary.AppendUvarint(b, t.Held)
	}
	if t.Pressed != t.Held&^last.Held || t.Released != last.Held&^t.Held {
		flags |= hasExtraEdges
		b = binary.AppendUvarint(binary.AppendUvarint(b, t.Pressed), t.Released)
	}
	if t.Analog != last.Analog {
		flags |= hasAnalog
		b = t.appendAnalog(b, last)
	}
	if len(t.Commands) > 0 {
		flags |= hasCommands
		b = wire.AppendBytes(b, t.Commands)
	}
	b[at] = flags
	return b
}

func (t *Turn) appendAnalog(b []byte, last *Turn) []byte {
	var changed uint64
	for i := range t.Analog {
		if t.Analog[i] != last.Analog[i] {
			changed |= 1 << i
		}
	}
	b = binary.AppendUvarint(b, changed)
	for i, value := range t.Analog {
		if changed>>i&1 != 0 {
			b = append(b, value)
		}
	}
	return b
}

// Read makes t the turn that follows last, which may be t itself. It refuses more than maxCommands
// bytes of commands.
func (t *Turn) Read(r *wire.Reader, last *Turn, maxCommands int) {
	before, flags := last.Held, r.Byte()
	if flags > allFlags {
		r.Refuse()
	}
	t.Repeat(last)
	t.Present = flags&isPresent != 0
	if flags&hasHeld != 0 {
		t.Held = r.Varint(math.MaxUint64)
	}
	t.Pressed, t.Released = t.Held&^before, before&^t.Held
	if flags&hasExtraEdges != 0 {
		t.Pressed, t.Released = r.Varint(math.MaxUint64), r.Varint(math.MaxUint64)
	}
	if flags&hasAnalog != 0 {
		changed := r.Varint(math.MaxUint64)
		for i := range t.Analog {
			if changed>>i&1 != 0 {
				t.Analog[i] = r.Byte()
			}
		}
	}
	if flags&hasCommands != 0 {
		t.Commands = append(t.Commands, r.Bytes(maxCommands)...)
	}
}
