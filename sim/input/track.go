package input

import (
	"encoding/binary"
	"math"

	"example.com/throng/internal/turn"
	"example.com/throng/internal/wire"
)

// A track is the players' part of a recording. It lists only the steps on which something is new, so
// a recording with no players has none.
type track struct {
	data  []byte
	last  turn.List
	quiet uint64 // steps since the last that is listed
}

func (t *track) append(turns []turn.Turn) {
	resized, changed := len(turns) != len(t.last.All()), byte(0)
	last := t.last.Resize(len(turns))
	for i := range turns {
		if !turns[i].Repeats(&last[i]) {
			changed |= 1 << i
		}
	}
	if changed == 0 && !resized {
		t.quiet++
		return
	}
	t.data = append(binary.AppendUvarint(t.data, t.quiet), byte(len(turns)), changed)
	for i := range turns {
		if changed>>i&1 != 0 {
			t.data = turns[i].Append(t.data, &last[i])
		}
	}
	t.last.Set(turns)
	t.quiet = 0
}

type trackReader struct {
	wire.Reader
	turns turn.List
	quiet uint64
}

func (t *trackReader) next() {
	turns := t.turns.All()
	for i := range turns {
		turns[i].ForgetEvents()
	}
	ahead := t.Reader
	if len(t.Data) == 0 || ahead.Varint(math.MaxUint64) > t.quiet {
		t.quiet++
		return
	}
	t.Reader, t.quiet = ahead, 0
	turns = t.turns.Resize(int(t.Varint(MaxPlayers)))
	changed := t.Byte()
	for i := range turns {
		if changed>>i&1 != 0 {
			turns[i].Read(&t.Reader, &turns[i], turn.MaxCommands)
		}
	}
}
