package protocol

import (
	"slices"

	"example.com/throng/internal/turn"
	"example.com/throng/internal/wire"
)

// A channel is a link that carries messages, and remembers how much of each lane it has carried.
type channel struct {
	link
	sent      [turn.MaxPlayers]int64
	last      [turn.MaxPlayers]turn.Turn
	sentClock int64
	incoming  message
}

// startAfter makes the step after the given one the first to be sent.
func (c *channel) startAfter(step int64) {
	for seat := range c.sent {
		c.sent[seat] = step
	}
	c.sentClock = step
}

func (c *channel) write(m message) { c.out = m.append(c.out) }

// writeTurns writes what is new in some lanes, and of the clock. Lanes that go on unchanged for equally
// long share a message, so a quiet match takes a few bytes a datagram.
func (c *channel) writeTurns(lanes *[turn.MaxPlayers]lane, which seats, clock int64) {
	for {
		var runs [turn.MaxPlayers]int
		clockRun := int(min(clock-c.sentClock, maxRepeats))
		count := clockRun
		for seat := range lanes {
			if which.has(seat) {
				runs[seat] = c.writeChanges(seat, &lanes[seat])
				count = max(count, runs[seat])
			}
		}
		if count <= 0 {
			return
		}
		head, same := repeatMessage|kind(count), seats(0)
		if clockRun == count {
			head |= repeatsClock
			c.sentClock += int64(count)
		}
		for seat, run := range runs {
			if run == count {
				same |= 1 << seat
				c.sent[seat] += int64(count)
			}
		}
		c.out = append(c.out, byte(head), byte(same))
	}
}

// writeChanges writes a lane's turns until one repeats the last, and returns how many in a row do.
func (c *channel) writeChanges(seat int, l *lane) (repeats int) {
	last := &c.last[seat]
	for repeats < maxRepeats && c.sent[seat]+int64(repeats) < l.known {
		next := l.at(c.sent[seat] + int64(repeats) + 1)
		switch {
		case next.Repeats(last):
			repeats++
		case repeats > 0:
			return repeats
		default:
			c.out = next.Append(append(c.out, byte(seat)), last)
			last.Repeat(next)
			c.sent[seat]++
		}
	}
	return repeats
}

// take passes on each message that a datagram completes, until one is refused.
func (c *channel) take(datagram []byte, lanes *[turn.MaxPlayers]lane, handle func(*message) error) error {
	if err := c.receive(datagram); err != nil {
		return err
	}
	rest := c.in
	for len(rest) > 0 {
		r := wire.Reader{Data: rest}
		c.incoming.read(&r, lanes)
		if r.Bad {
			return errUnreadable
		}
		if r.Short {
			break
		}
		if err := handle(&c.incoming); err != nil {
			return err
		}
		rest = r.Data
	}
	c.in = slices.Delete(c.in, 0, len(c.in)-len(rest))
	return nil
}
