package protocol

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"time"

	text "example.com/throng/internal/message"
	"example.com/throng/internal/turn"
)

// evidenceAge is for how long the host keeps the state behind a hash, to explain a mismatch. A guest
// that asks later is given a later one.
const evidenceAge = 2 * time.Second

// A Host admits guests, passes their turns on, and says when each joins and leaves.
type Host struct {
	session
	peers     []*peer
	keys      [turn.MaxPlayers]string // of each seat's last guest
	used      seats                   // those that have ever been taken
	started   bool
	announced int64 // the last step whose hash has been sent
}

// stage is how far a peer has come.
type stage int

const (
	unidentified stage = iota
	asking             // it has said hello
	joining            // it has been welcomed, and is catching up
	ready
	playing // or watching
	gone
)

type peer struct {
	channel
	id    int
	stage stage
	hello message
	seats seats // reserved from its welcome, and written by it once it is playing

	mismatch int64 // the step at which its hash differs, or 0
	answered bool

	silent, holdingUp, waited time.Duration
}

// NewHost starts a match from the game's present state.
func NewHost(game Game, net Network, settings Settings) *Host {
	h := &Host{session: newSession(game, net, settings)}
	h.begin(0, settings.Rules)
	h.seat(1<<settings.Players - 1)
	h.used = h.own
	return h
}

// End makes the last step that has been let begin the last of the match.
func (h *Host) End() {
	if h.last != maxStep {
		return
	}
	h.endAfter(h.clock)
	for _, p := range h.peers {
		if p.stage >= joining && h.started {
			p.waited = 0
			p.write(message{kind: endMessage, step: h.last})
		} else {
			h.drop(p, errOver)
		}
	}
}

var errOver = errors.New("the match is over")

func (h *Host) find(id int) *peer {
	for _, p := range h.peers {
		if p.id == id && p.stage != gone {
			return p
		}
	}
	return nil
}

func (h *Host) count(test func(*peer) bool) (n int) {
	for _, p := range h.peers {
		if p.stage != gone && test(p) {
			n++
		}
	}
	return n
}

// taken returns the seats of the host, and of the peers that have reached a stage.
func (h *Host) taken(from stage) seats {
	taken := h.own
	for _, p := range h.peers {
		if p.stage >= from && p.stage != gone {
			taken |= p.seats
		}
	}
	return taken
}

// drop frees p's lanes where they end. Nobody has had more of them than the host, so everyone sees
// its players leave on the same step.
func (h *Host) drop(p *peer, why error) {
	if p.stage == gone {
		return
	}
	p.stage = gone
	h.net.Drop(p.id, why.Error())
	h.game.Warn(text.Errorf("%s was dropped: %w", p.name(), why))
}

func (p *peer) name() string {
	if p.seats == 0 {
		return fmt.Sprint("guest ", p.id)
	}
	return fmt.Sprintf("guest %d (player %d)", p.id, bits.TrailingZeros8(uint8(p.seats)))
}

// Elapse implements [Session].
func (h *Host) Elapse(dt time.Duration) {
	counted, players, confirmed := h.elapse(dt), h.taken(playing), h.confirmed()
	for _, p := range h.peers {
		p.elapse(dt, bits.OnesCount8(uint8(players&^p.seats)))
		p.silent += counted
		if p.stage < playing || h.last != maxStep {
			p.waited += counted
		}
		for seat := range h.lanes {
			if p.stage == playing && p.seats.has(seat) && h.lanes[seat].known == confirmed && confirmed <= h.step && confirmed < h.clock {
				p.holdingUp += counted
				break
			}
		}
	}
}

// Opened implements [Session].
func (h *Host) Opened(id int) {
	p := &peer{channel: channel{link: newLink()}, id: id}
	if h.count(func(p *peer) bool { return p.stage == unidentified }) >= maxUnidentified {
		h.drop(p, errors.New("too many are joining at once"))
		return
	}
	h.peers = append(h.peers, p)
}

// Closed implements [Session].
func (h *Host) Closed(id int, reason string) {
	p := h.find(id)
	if p == nil {
		return
	}
	p.stage = gone
	if reason != "" {
		h.game.Warn(text.Errorf("%s left: %w", p.name(), errors.New(reason)))
	}
}

// File implements [Session].
func (h *Host) File(id int, _ []byte) {
	if p := h.find(id); p != nil {
		h.drop(p, errors.New("it sent a file, which only the host may"))
	}
}

// Datagram implements [Session].
func (h *Host) Datagram(id int, data []byte) {
	p := h.find(id)
	if p == nil {
		return
	}
	p.silent = 0
	if err := p.take(data, &h.lanes, func(m *message) error { return h.handle(p, m) }); err != nil {
		h.drop(p, err)
	}
}

func (h *Host) handle(p *peer, m *message) error {
	switch {
	case m.kind < turn.MaxPlayers || m.kind == repeatMessage && !m.clock:
		return h.takeTurns(m, func(seat int, next *turn.Turn) error { return h.allow(p, seat, next) })
	case m.kind == helloMessage && p.stage == unidentified:
		p.stage, p.hello = asking, *m
	case m.kind == readyMessage && p.stage == joining:
		p.stage = ready
	case m.kind == mismatchMessage && p.stage >= joining && p.mismatch == 0 && m.step > 0 && m.step <= h.announced:
		p.mismatch = m.step
	default:
		return errMalformed
	}
	return nil
}

func (h *Host) allow(p *peer, seat int, next *turn.Turn) error {
	l := &h.lanes[seat]
	switch {
	case p.stage != playing || !p.seats.has(seat):
		return fmt.Errorf("it spoke for player %d, who is not its own", seat)
	case l.known > h.clock+int64(h.rules.Prediction+h.rules.Delay):
		return fmt.Errorf("it sent input for step %d, far in the future of step %d", l.known+1, h.step)
	case len(next.Commands) > l.room():
		return fmt.Errorf("it sent more than %d bytes of commands a second", commandRate)
	case !next.Present:
		return errMalformed
	}
	p.holdingUp = 0
	return nil
}

// Advance implements [Session].
func (h *Host) Advance(local []turn.Turn) {
	h.gather(local)
	for _, p := range h.peers {
		if err := h.overdue(p); err != nil {
			h.drop(p, err)
		}
	}
	h.started = h.started || h.last == maxStep && bits.OnesCount8(uint8(h.taken(playing))) >= h.settings.WaitFor
	h.play(1, h.rules.Prediction, h.fill)
	h.announce()
	h.status.Ping = 0
	for _, p := range h.peers {
		h.serve(p)
	}
	h.peers = slices.DeleteFunc(h.peers, func(p *peer) bool { return p.stage == gone })
	unsent := h.settled
	for _, p := range h.peers {
		for seat, sent := range p.sent {
			if p.stage >= joining && !p.writes().has(seat) {
				unsent = min(unsent, sent)
			}
		}
	}
	h.forget(min(h.settled-h.steps(evidenceAge), h.announced), maxStep, unsent)
	h.status.Over = h.settled == h.last && len(h.peers) == 0
}

// writes returns the lanes that p fills itself.
func (p *peer) writes() seats {
	if p.stage == playing {
		return p.seats
	}
	return 0
}

func (h *Host) overdue(p *peer) error {
	switch timeout := h.settings.Timeout; {
	case p.stage == playing && p.silent > timeout:
		return fmt.Errorf("nothing came from it for %v", timeout)
	case p.holdingUp > timeout && p.silent < timeout/2: // or else silence is the better reason
		return fmt.Errorf("it held the match up for %v", timeout)
	case p.waited > joinTimeout:
		return fmt.Errorf("it did not catch up within %v", joinTimeout)
	case len(p.out) > maxBacklog:
		return errors.New("it does not keep up with what it is sent")
	}
	return nil
}

// fill lets the next step begin, with the turns of the host's players and of empty seats.
func (h *Host) fill() {
	if !h.started {
		return
	}
	h.clock = max(h.clock, h.horizon())
	h.supply()
	taken := h.taken(playing)
	for seat := range h.lanes {
		if !taken.has(seat) {
			h.leaveEmpty(seat, h.clock)
		}
	}
}

func (h *Host) leaveEmpty(seat int, until int64) {
	for h.lanes[seat].known < until {
		h.push(seat, &turn.Turn{})
	}
}

func (h *Host) announce() {
	for _, c := range h.checkpoints {
		if !c.hashed || c.step <= h.announced || c.step > h.settled {
			continue
		}
		h.announced = c.step
		for _, p := range h.peers {
			if p.stage >= joining {
				p.write(message{kind: checkMessage, step: c.step, hash: c.hash})
			}
		}
	}
}

// serve does what p has asked for. That waits until now, when no wrong guess is left in the game.
func (h *Host) serve(p *peer) {
	var err error
	switch {
	case p.stage == asking:
		err = h.admit(p)
	case p.stage == ready:
		h.handOver(p)
	case p.stage != gone && p.mismatch > 0 && !p.answered:
		err = h.sendEvidence(p)
	}
	if err != nil {
		h.drop(p, err)
	}
	if p.writes() != 0 {
		h.status.Ping = max(h.status.Ping, p.rtt)
	}
	if p.stage == gone || !p.due() {
		return
	}
	if p.stage >= joining {
		p.writeTurns(&h.lanes, ^p.writes(), h.clock)
	}
	h.send(p.id, &p.channel)
}

func (h *Host) sendEvidence(p *peer) error {
	c := h.checkpoints[slices.IndexFunc(h.checkpoints, func(c checkpoint) bool { return c.hashed && c.step >= p.mismatch })]
	p.answered = true
	p.write(message{kind: evidenceMessage, step: c.step})
	return h.sendSave(p, c.step)
}

func (h *Host) sendSave(p *peer, step int64) (err error) {
	var save []byte
	h.visit(step, func() { save, err = h.game.Save() })
	if err == nil {
		h.net.SendFile(p.id, save)
	}
	return err
}
