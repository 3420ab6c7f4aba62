package protocol

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"math/bits"
	"time"

	text "example.com/throng/internal/message"
	"example.com/throng/internal/turn"
)

// seatingTime is how long, beyond a round trip, a guest that has caught up gets to move from watching
// to playing. With less, the others would stall for its first turn.
const seatingTime = 500 * time.Millisecond

// admit starts p off as a spectator, so that nobody waits while it fetches the save.
func (h *Host) admit(p *peer) error {
	if h.last != maxStep {
		return errOver
	}
	if err := h.compare(&p.hello.identity); err != nil {
		return err
	}
	for _, old := range h.peers {
		if old.stage >= joining && sameKey(old.hello.key, p.hello.key) {
			h.drop(old, errors.New("it joined again from elsewhere"))
		}
	}
	if err := h.reserve(p); err != nil {
		return err
	}
	withSave := h.step > 0 || h.game.Hash() != p.hello.hash
	p.stage = joining
	p.startAfter(h.settled)
	p.write(message{kind: welcomeMessage, step: h.settled, withSave: withSave, rules: h.rules})
	if withSave {
		return h.sendSave(p, h.settled)
	}
	return nil
}

func sameKey(a, b string) bool {
	return a != "" && subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1
}

func (h *Host) compare(theirs *Identity) error {
	switch own := &h.settings.Identity; {
	case theirs.Game != own.Game:
		return text.Errorf("it plays another game: %q, and the host %q", theirs.Game, own.Game)
	case theirs.TickRate != own.TickRate:
		return fmt.Errorf("it runs %d ticks a second, and the host %d", theirs.TickRate, own.TickRate)
	case theirs.Revision != own.Revision && theirs.Revision != "" && own.Revision != "":
		return text.Errorf("it is another build: of the revision %q, and the host of %q", theirs.Revision, own.Revision)
	}
	if err := h.game.CompareBuild(theirs.Build); err != nil {
		return fmt.Errorf("it is another build: %w", err)
	}
	return nil
}

// reserve prefers the seats that p's key had, and then those that nobody may come back for.
func (h *Host) reserve(p *peer) error {
	if p.hello.count == 0 {
		if h.count(func(q *peer) bool { return q.stage >= joining && q.seats == 0 }) >= h.settings.Spectators {
			return fmt.Errorf("the match has room for %d spectators, and is full", h.settings.Spectators)
		}
		return nil
	}
	free, former := (1<<h.settings.Seats-1)&^h.taken(joining), seats(0)
	if n := bits.OnesCount8(uint8(free)); n < p.hello.count {
		return fmt.Errorf("the match is full: it has %d free seats, for %d players", n, p.hello.count)
	}
	for seat, key := range h.keys {
		if sameKey(key, p.hello.key) {
			former |= 1 << seat
		}
	}
	for _, choice := range []seats{free & former, free &^ h.used, free} {
		for _, seat := range choice.list() {
			if bits.OnesCount8(uint8(p.seats)) < p.hello.count {
				p.seats |= 1 << seat
				h.keys[seat] = p.hello.key
			}
		}
	}
	return nil
}

// handOver gives p its lanes, from a step that it can reach in time.
func (h *Host) handOver(p *peer) {
	until := h.clock
	if h.started {
		until += h.steps(min(p.rtt, h.settings.Timeout) + seatingTime)
	}
	for _, seat := range p.seats.list() {
		l := &h.lanes[seat]
		if l.last.Present { // the last player is seen to leave
			h.push(seat, &turn.Turn{})
		}
		h.leaveEmpty(seat, until)
		l.spent = 0
	}
	p.writeTurns(&h.lanes, ^seats(0), h.clock)
	p.write(message{kind: seatsMessage, seats: p.seats})
	p.stage, p.silent = playing, 0
	h.used |= p.seats
}
