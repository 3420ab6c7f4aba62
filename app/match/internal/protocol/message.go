package protocol

import (
	"encoding/binary"
	"fmt"
	"slices"

	"example.com/throng/internal/turn"
	"example.com/throng/internal/wire"
)

// kind is a message's first byte. One below turn.MaxPlayers is a seat, and its next turn follows.
type kind byte

const (
	// From a guest.
	helloMessage    kind = turn.MaxPlayers + iota
	readyMessage         // it has caught up
	mismatchMessage      // its hash differs at a step

	// From the host.
	welcomeMessage  // the step to start from, and the rules
	seatsMessage    // these lanes are the guest's, from where they now end
	checkMessage    // the hash at a step
	evidenceMessage // a save of this step is on its way, to explain a mismatch
	endMessage      // the last step

	// repeatMessage says that some lanes go on unchanged. It holds the count, and a set of seats follows.
	repeatMessage kind = 0x80
	repeatsClock  kind = 0x40
	maxRepeats         = 0x3f
)

// seats has a bit for each seat.
type seats uint8

func (s seats) has(seat int) bool { return s>>seat&1 != 0 }

// list returns the seats in rising order.
func (s seats) list() (all []int) {
	for seat := range turn.MaxPlayers {
		if s.has(seat) {
			all = append(all, seat)
		}
	}
	return all
}

type message struct {
	kind  kind
	step  int64
	hash  uint64
	seats seats
	// count is the number of repeats, or of a guest's players.
	count    int
	clock    bool // the host's clock advances by count too
	turn     turn.Turn
	rules    Rules
	withSave bool
	identity Identity
	key      string
}

// append is for all but turns and repeats, which a [channel] writes.
func (m *message) append(b []byte) []byte {
	b = append(b, byte(m.kind))
	switch m.kind {
	case helloMessage:
		b = binary.LittleEndian.AppendUint64(appendNumbers(b, int64(m.count), int64(m.identity.TickRate)), m.hash)
		for _, text := range []string{m.identity.Game, m.identity.Revision, m.key, string(m.identity.Build)} {
			b = wire.AppendBytes(b, []byte(text))
		}
	case welcomeMessage:
		withSave := int64(0)
		if m.withSave {
			withSave = 1
		}
		b = appendNumbers(b, m.step, withSave, int64(m.rules.Delay), int64(m.rules.Prediction), int64(m.rules.CheckEvery))
	case seatsMessage:
		b = append(b, byte(m.seats))
	case checkMessage:
		b = binary.LittleEndian.AppendUint64(appendNumbers(b, m.step), m.hash)
	case mismatchMessage, evidenceMessage, endMessage:
		b = appendNumbers(b, m.step)
	}
	return b
}

// read needs the lanes because a turn is sent as its change from the last.
func (m *message) read(r *wire.Reader, lanes *[turn.MaxPlayers]lane) {
	m.kind = kind(r.Byte())
	switch {
	case m.kind < turn.MaxPlayers:
		m.turn.Read(r, &lanes[m.kind].last, commandBurst)
	case m.kind >= repeatMessage:
		m.count, m.clock, m.seats = int(m.kind&maxRepeats), m.kind&repeatsClock != 0, seats(r.Byte())
		m.kind = repeatMessage
	case m.kind == helloMessage:
		m.count, m.identity.TickRate, m.hash = int(r.Varint(turn.MaxPlayers)), int(r.Varint(1<<30)), r.Fixed(8)
		m.identity.Game, m.identity.Revision, m.key = string(r.Bytes(MaxText)), string(r.Bytes(MaxText)), string(r.Bytes(MaxText))
		m.identity.Build = slices.Clone(r.Bytes(MaxBuild))
	case m.kind == welcomeMessage:
		m.step, m.withSave = number(r, maxStep), r.Varint(1) == 1
		m.rules = Rules{int(r.Varint(MaxDelay)), int(r.Varint(MaxPrediction)), int(r.Varint(MaxCheckEvery))}
	case m.kind == seatsMessage:
		m.seats = seats(r.Byte())
	case m.kind == checkMessage:
		m.step, m.hash = number(r, maxStep), r.Fixed(8)
	case m.kind == mismatchMessage || m.kind == evidenceMessage || m.kind == endMessage:
		m.step = number(r, maxStep)
	case m.kind != readyMessage:
		r.Refuse()
	}
}

var errUnreadable = fmt.Errorf("%w, or one past a limit, such as %d bytes for a command", errMalformed, turn.MaxCommand)
