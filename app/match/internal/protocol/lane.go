package protocol

import "example.com/throng/internal/turn"

// A lane is one seat's turns that are certain, and still needed.
type lane struct {
	ring      []turn.Turn // by step; its length is a power of two
	forgotten int64       // the last step that is no longer held
	known     int64       // the last step that is held
	last      turn.Turn   // the input at that step without its presses and commands, which is the guess for every later step
	// spent is the bytes of commands that have yet to be paid off at commandRate. It goes by steps and
	// not by the time, so that the sender and the host agree on it exactly.
	spent int
}

func (l *lane) at(step int64) *turn.Turn { return &l.ring[step&int64(len(l.ring)-1)] }

func (l *lane) push(t *turn.Turn, tickRate int) {
	if int(l.known-l.forgotten) == len(l.ring) {
		old := *l
		l.ring = make([]turn.Turn, max(2*len(l.ring), 16))
		for step := l.forgotten + 1; step <= l.known; step++ {
			*l.at(step) = *old.at(step)
		}
	}
	l.known++
	l.at(l.known).CopyFrom(t)
	l.spent = max(l.spent+len(t.Commands)-max(commandRate/tickRate, 1), 0)
	l.last.Repeat(t)
}

// room returns how many bytes of commands the next turn may hold.
func (l *lane) room() int { return commandBurst - l.spent }
