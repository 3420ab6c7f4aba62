package protocol

import (
	"fmt"
	"slices"
	"testing"

	"example.com/throng/internal/turn"
	"example.com/throng/internal/wire"
)

// FuzzDecoder checks that whatever is read as a message can be written and read again, and that any part
// of one is waited for, not refused.
func FuzzDecoder(f *testing.F) {
	f.Add((&message{kind: helloMessage, count: 2, key: "key", identity: Identity{"game", "commit", 60, []byte("build")}}).append(nil))
	f.Add((&message{kind: welcomeMessage, step: 300, withSave: true, rules: Rules{1, 2, 3}}).append(nil))
	f.Add((&message{kind: checkMessage, step: 30, hash: 1 << 63}).append(nil))
	f.Add((&turn.Turn{Present: true, Held: 3, Released: 8, Analog: [64]uint8{63: 4}, Commands: []byte("order")}).Append([]byte{7}, &turn.Turn{}))
	f.Fuzz(func(t *testing.T, data []byte) {
		l := newLink()
		_ = l.receive(data)
		if len(l.early) > window || len(l.in) > len(data) {
			t.Fatalf("a datagram of %d bytes left %d and %d", len(data), len(l.early), len(l.in))
		}
		var lanes [turn.MaxPlayers]lane
		read := func(data []byte) (m message, r wire.Reader) {
			r.Data = data
			m.read(&r, &lanes)
			return m, r
		}
		m, r := read(data)
		if r.Failed() || m.kind == repeatMessage {
			return
		}
		written := m.append(nil)
		if m.kind < turn.MaxPlayers {
			written = m.turn.Append(written, &turn.Turn{})
		}
		if again, r := read(slices.Clone(written)); r.Failed() || len(r.Data) > 0 || fmt.Sprint(again) != fmt.Sprint(m) {
			t.Fatalf("%+v came back as %+v", m, again)
		}
		for n := range min(len(written), 100) {
			if _, r := read(written[:n]); !r.Short || r.Bad {
				t.Fatalf("the first %d bytes of %x gave %+v", n, written, r)
			}
		}
	})
}
