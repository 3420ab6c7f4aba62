package protocol

import (
	"errors"
	"math"
	"slices"
	"time"

	"example.com/throng/internal/turn"
)

// Game is the simulation that a match keeps in step.
type Game interface {
	// Step runs one step, with a turn for every seat. It must not keep them.
	Step(turns []turn.Turn)
	// Settle is told each step's turns once more, in order, when they can no longer change.
	Settle(turns []turn.Turn)
	// Snapshot and Restore keep states in slots, which are counted from 0.
	Snapshot(slot int)
	Restore(slot int)
	Hash() uint64
	Save() ([]byte, error)
	Load(save []byte) error
	// Explain says how the game differs from a save.
	Explain(save []byte) string
	// CompareBuild says how another build differs from this one, if it does.
	CompareBuild(build []byte) error
	// Warn hears of trouble that does not end the match.
	Warn(err error)
}

// Network carries what a session sends. It must not keep a datagram. A guest's host is peer 0.
type Network interface {
	Send(peer int, datagram []byte)
	SendFile(peer int, file []byte)
	Drop(peer int, reason string)
}

// Rules are what the host decides for everyone, in steps.
type Rules struct{ Delay, Prediction, CheckEvery int }

// Identity is what a guest must share with its host.
type Identity struct {
	Game     string
	Revision string // of the source, if that is known
	TickRate int
	Build    []byte
}

// Settings are one machine's. They must be within the limits.
type Settings struct {
	Identity
	Players int // at this machine
	Timeout time.Duration
	Key     string

	// The rest are for a host.
	Rules
	Seats, Spectators, WaitFor int
}

// Status is how a session stands.
type Status struct {
	Begun, Over   bool
	Err           error // why it is over, unless the match ended as it should
	Step, Settled int64
	Players       []int // the seats of this machine's players
	Ping          time.Duration
	Rollback      int // the deepest of the last second or two
	Stalls        int64
	// Pace is how fast the machine's clock should run, to drift towards the host's.
	Pace float64
}

// Session is a [Host] or a [Guest]. Whenever a step is due, call Elapse, then the next four for what
// has arrived, and then Advance.
type Session interface {
	Elapse(dt time.Duration)
	Opened(peer int)
	Datagram(peer int, data []byte)
	File(peer int, data []byte)
	Closed(peer int, reason string)
	// Advance takes what this machine's players have done since the last call.
	Advance(local []turn.Turn)

	Status() Status
	// Settled calls look with the game as it was after the last step that is certain.
	Settled(look func())
	// Unwind takes the game back to that step for good. The session must not be used afterwards.
	Unwind()
}

// session is what a host and a guest have in common.
type session struct {
	timeline
	settings Settings
	net      Network
	status   Status

	pending  []turn.Turn // by local player: what has yet to get into a lane
	own      seats
	next     turn.Turn
	datagram []byte

	sinceReview time.Duration
	deepest     [2]int // rollbacks, in this second and the last
}

func newSession(game Game, net Network, settings Settings) session {
	return session{
		timeline: timeline{game: game, rate: settings.TickRate}, settings: settings, net: net,
		status: Status{Pace: 1}, pending: make([]turn.Turn, settings.Players),
	}
}

func (s *session) Status() Status {
	status := s.status
	status.Begun, status.Step, status.Settled, status.Rollback = s.begun(), s.step, s.settled, max(s.deepest[0], s.deepest[1])
	return status
}

func (s *session) Settled(look func()) { s.visit(s.settled, look) }

func (s *session) Unwind() {
	s.endAfter(s.settled)
	s.rollBack()
}

func (s *session) seat(own seats) { s.own, s.status.Players = own, own.list() }

// steps converts a time, rounding up.
func (s *session) steps(d time.Duration) int64 {
	return int64(math.Ceil(d.Seconds() * float64(s.rate)))
}

// elapse returns how much of dt counts towards timeouts. A long frame is this machine's own fault, so
// it counts for little.
func (s *session) elapse(dt time.Duration) time.Duration {
	s.sinceReview += dt
	if s.sinceReview >= time.Second {
		s.sinceReview, s.deepest = 0, [2]int{0, s.deepest[0]}
	}
	return min(dt, s.settings.Timeout/4)
}

var errTooManyCommands = errors.New("commands are issued faster than they can be sent, so some were lost; a player may send 1 kB a second")

// gather keeps events until a lane has room, so that a stall loses none. Presses from before the
// player's first step are dropped, since they were not meant for it.
func (s *session) gather(local []turn.Turn) {
	for i := range min(len(local), len(s.pending)) {
		if s.own == 0 || !s.begun() {
			s.pending[i].Pressed, s.pending[i].Released = 0, 0
		}
		if !s.pending[i].Follow(&local[i]) {
			s.game.Warn(errTooManyCommands)
		}
	}
}

// horizon is the step for which input is taken now.
func (s *session) horizon() int64 { return min(s.step+1+int64(s.rules.Delay), s.last) }

// supply fills this machine's lanes up to the horizon.
func (s *session) supply() {
	for i, seat := range s.status.Players {
		for l, pending := &s.lanes[seat], &s.pending[i]; l.known < s.horizon(); {
			n := wholeCommands(pending.Commands, l.room())
			s.next = *pending
			s.next.Present, s.next.Commands = true, pending.Commands[:n]
			s.push(seat, &s.next)
			pending.Pressed, pending.Released, pending.Commands = 0, 0, slices.Delete(pending.Commands, 0, n)
		}
	}
}

// wholeCommands returns the size of as many commands as fit the room.
func wholeCommands(commands []byte, room int) (size int) {
	for {
		_, _, rest, ok := turn.CutCommand(commands[size:])
		if !ok || len(commands)-len(rest) > room {
			return size
		}
		size = len(commands) - len(rest)
	}
}

// play rolls back if it must, and then runs up to n steps.
func (s *session) play(n, prediction int, supply func()) {
	supply() // first, since a seat that is left empty proves guesses wrong too
	s.deepest[0] = max(s.deepest[0], s.rollBack())
	for i := range n {
		if i > 0 {
			supply()
		}
		if s.advance(prediction) {
			continue
		}
		if i == 0 && s.begun() && s.step < s.last {
			s.status.Stalls++
		}
		break
	}
	s.settle()
}

// takeTurns puts a turn or repeats into their lanes, for as long as allowed says so.
func (s *session) takeTurns(m *message, allowed func(seat int, next *turn.Turn) error) error {
	for seat := range s.lanes {
		next, count := &m.turn, 0
		if m.kind == repeatMessage && m.seats.has(seat) {
			next, count = &s.lanes[seat].last, m.count
		} else if m.kind == kind(seat) {
			count = 1
		}
		for range count {
			if err := allowed(seat, next); err != nil {
				return err
			}
			s.push(seat, next)
		}
	}
	return nil
}

func (s *session) send(peer int, c *channel) {
	s.datagram = c.appendDatagram(s.datagram[:0], s.step)
	s.net.Send(peer, s.datagram)
}
