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

// ErrDesync is wrapped by the error of a guest whose hash differs from the host's.
var ErrDesync = errors.New("the game differs from the host's")

// A Guest plays or watches a host's match.
type Guest struct {
	session
	host    channel
	stage   stage
	loading bool   // it waits for the save to start from
	file    []byte // from the host, and not yet used

	expected []checkpoint // the host's hashes, for steps that have yet to settle
	agreed   int64        // the last step whose hash was the host's
	mismatch int64        // the first whose was not, or 0
	evidence int64        // the step of the save that is to explain that

	lead           float64 // steps by which it is ahead of where it should be, smoothed
	silent, waited time.Duration
}

// NewGuest asks to join.
func NewGuest(game Game, net Network, settings Settings) *Guest {
	g := &Guest{session: newSession(game, net, settings), host: channel{link: newLink()}, stage: asking}
	g.begin(0, Rules{})
	g.host.write(message{kind: helloMessage, identity: settings.Identity, key: settings.Key, count: settings.Players, hash: game.Hash()})
	return g
}

// leave ends the session, and tells the host why.
func (g *Guest) leave(err error) {
	if g.status.Over {
		return
	}
	if g.mismatch > 0 && !errors.Is(err, ErrDesync) {
		err = fmt.Errorf("%w %s, and then: %w", ErrDesync, g.when(), err)
	}
	reason := ""
	if err != nil {
		reason = err.Error()
	}
	g.net.Drop(0, reason)
	g.status.Over, g.status.Err, g.status.Pace = true, err, 1
}

func (g *Guest) when() string {
	return fmt.Sprintf("at step %d, having agreed at step %d", g.mismatch, g.agreed)
}

// Elapse implements [Session].
func (g *Guest) Elapse(dt time.Duration) {
	counted := g.elapse(dt)
	g.host.elapse(dt, len(g.pending))
	g.silent += counted
	if g.stage == asking || g.loading || g.mismatch > 0 {
		g.waited += counted
	}
}

// Opened implements [Session].
func (g *Guest) Opened(int) {}

// Closed implements [Session].
func (g *Guest) Closed(_ int, reason string) {
	switch {
	case reason == "":
		g.leave(errors.New("the host left"))
	case g.stage == asking:
		g.leave(text.Errorf("this guest was not admitted: %w", errors.New(reason)))
	default:
		g.leave(text.Errorf("this guest was dropped: %w", errors.New(reason)))
	}
}

// File implements [Session].
func (g *Guest) File(_ int, data []byte) {
	if g.file != nil {
		g.leave(errors.New("the host sent a file that was not asked for"))
	}
	g.file = data
}

// Datagram implements [Session].
func (g *Guest) Datagram(_ int, data []byte) {
	if g.status.Over {
		return
	}
	g.silent = 0
	if err := g.host.take(data, &g.lanes, g.handle); err != nil {
		g.leave(fmt.Errorf("the host was dropped: %w", err))
	}
}

func (g *Guest) handle(m *message) error {
	switch {
	case m.kind == welcomeMessage && g.stage == asking && m.rules.CheckEvery > 0:
		g.begin(m.step, m.rules)
		g.stage, g.loading, g.agreed = joining, m.withSave, m.step
	case g.stage == asking:
		return errMalformed
	case m.kind < turn.MaxPlayers || m.kind == repeatMessage:
		if m.kind == repeatMessage && m.clock {
			g.clock = min(g.clock+int64(m.count), g.last)
		}
		return g.takeTurns(m, g.allow)
	case m.kind == seatsMessage && g.stage == ready && bits.OnesCount8(uint8(m.seats)) == len(g.pending):
		g.stage = playing
		g.seat(m.seats)
		for _, seat := range g.status.Players {
			g.host.sent[seat], g.lanes[seat].spent = g.lanes[seat].known, 0
		}
	case m.kind == checkMessage && int64(len(g.expected)) <= g.steps(maxLag):
		g.expected = append(g.expected, checkpoint{step: m.step, hash: m.hash})
	case m.kind == evidenceMessage && g.mismatch > 0 && g.evidence == 0 && m.step >= g.mismatch:
		g.evidence = m.step
	case m.kind == endMessage && g.last == maxStep && m.step >= g.clock:
		g.endAfter(m.step)
	default:
		return errMalformed
	}
	return nil
}

func (g *Guest) allow(seat int, _ *turn.Turn) error {
	switch {
	case g.own.has(seat):
		return fmt.Errorf("it spoke for player %d, who is not its own", seat)
	case g.lanes[seat].known > g.step+g.steps(maxLag)+MaxDelay+MaxPrediction:
		return fmt.Errorf("it is more than %v ahead of this machine", maxLag)
	}
	return nil
}

// Advance implements [Session].
func (g *Guest) Advance(local []turn.Turn) {
	if g.status.Over {
		return
	}
	g.gather(local)
	if err := g.proceed(); err != nil || g.agreed == g.last && !g.loading {
		g.leave(err)
		return
	}
	g.status.Ping = g.host.rtt
	if g.host.due() {
		g.host.writeTurns(&g.lanes, g.own, 0)
		g.send(0, &g.host)
	}
}

func (g *Guest) proceed() error {
	switch timeout := g.settings.Timeout; {
	case g.stage != asking && g.silent > timeout:
		return fmt.Errorf("nothing came from the host for %v", timeout)
	case g.waited > joinTimeout:
		return fmt.Errorf("the host did not answer within %v", joinTimeout)
	case len(g.host.out) > maxBacklog:
		return errors.New("the host does not keep up with what it is sent")
	case g.stage == asking || g.loading && g.file == nil:
		return nil
	case g.loading:
		if err := g.game.Load(g.file); err != nil {
			return err
		}
		g.loading, g.file, g.waited = false, nil, 0
	}
	prediction := 0
	if g.own != 0 {
		prediction = g.rules.Prediction
	}
	g.play(g.pace(), prediction, g.supply)
	if g.stage == joining && g.caughtUp() {
		g.stage = ready
		g.host.write(message{kind: readyMessage})
	}
	if err := g.verify(); err != nil {
		return err
	}
	unsent := g.settled
	for _, seat := range g.status.Players {
		unsent = min(unsent, g.host.sent[seat])
	}
	if g.evidence > 0 {
		g.forget(g.evidence, g.evidence, unsent)
	} else {
		g.forget(g.agreed+1, maxStep, unsent)
	}
	return nil
}

// verify compares hashes. After a mismatch the guest plays on, so as not to stall the others, until
// the host's save has come and can say what differs.
func (g *Guest) verify() error {
	for len(g.expected) > 0 && g.expected[0].step <= g.settled && g.mismatch == 0 {
		theirs := g.expected[0]
		g.expected = slices.Delete(g.expected, 0, 1)
		switch own := g.hashed(theirs.step); {
		case theirs.step <= g.agreed: // it joined on the last step
		case own == nil:
			return fmt.Errorf("the host was dropped: %w", errMalformed)
		case own.hash == theirs.hash:
			g.agreed = theirs.step
		default:
			g.mismatch = theirs.step
			g.host.write(message{kind: mismatchMessage, step: g.mismatch})
		}
	}
	// Each step that the host's hash has not confirmed may hold a snapshot, so there must be a limit.
	maxUnverified := g.steps(g.settings.Timeout) + int64(g.rules.CheckEvery+g.rules.Delay+g.rules.Prediction)
	if g.evidence == 0 && g.settled-max(g.agreed, g.mismatch) > maxUnverified {
		return errors.New("the host has stopped comparing hashes")
	}
	if g.evidence == 0 || g.file == nil || g.hashed(g.evidence) == nil || g.evidence > g.settled {
		return nil
	}
	var what string
	g.visit(g.evidence, func() { what = g.game.Explain(g.file) })
	return fmt.Errorf("%w %s: %s", ErrDesync, g.when(), what)
}

func (g *Guest) hashed(step int64) *checkpoint {
	if i := g.latest(step); i >= 0 && g.checkpoints[i].step == step && g.checkpoints[i].hashed {
		return &g.checkpoints[i]
	}
	return nil
}
