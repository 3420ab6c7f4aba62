package match

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/internal/deck"
	"example.com/throng/app/match/internal/protocol"
	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

// ErrDesync is wrapped by the error of a guest whose hash differs from the host's.
var ErrDesync = protocol.ErrDesync

// A Match runs an app's ticks in step with other machines'. It takes over App.Step and Clock.Scale
// until it is closed, as it is with the app.
type Match struct {
	app       *app.App
	transport Transport
	session   protocol.Session
	game      game
	overlay   *ui.Profiler

	local   input.Sample // this machine's own input, while the latch holds everyone's
	dropped int64        // the clock's count, at the last step
	ending  atomic.Bool
	closed  bool
	// These are what the app had before.
	step  func()
	scale float64
}

// Status is how a match stands.
type Status struct {
	// Begun is false while the host waits for players, or a guest for the host.
	Begun bool
	// Over says that no more ticks will run. Err is nil if the match was ended or closed, and otherwise
	// says why this guest was refused, was dropped or fell out of step.
	Over bool
	Err  error
	// Players holds the numbers of this machine's players, once they have seats. It must not be changed.
	Players []int
	// Steps counts the steps since the match began. The first Settled of them are certain, and the rest
	// were run on a guess.
	Steps, Settled int64
}

// Host starts a match from the app's world as it is now. Guests that are dropped, and the reasons, go
// to the world's Warn. It takes the transport over, and closes it on an error.
func Host(a *app.App, transport Transport, config Config) (*Match, error) {
	return start(a, transport, config, func(m *Match, s protocol.Settings) protocol.Session {
		return protocol.NewHost(&m.game, transport, s)
	})
}

// Join asks to take part in a match, at its start or later. Add the game's systems first; the world's
// state is replaced by the host's. It returns at once, and [Match.Status] tells the outcome. It takes
// the transport over, and closes it on an error.
func Join(a *app.App, transport Transport, config Config) (*Match, error) {
	return start(a, transport, config, func(m *Match, s protocol.Settings) protocol.Session {
		return protocol.NewGuest(&m.game, transport, s)
	})
}

func start(a *app.App, transport Transport, config Config, begin func(*Match, protocol.Settings) protocol.Session) (*Match, error) {
	w := a.World
	m := &Match{app: a, transport: transport, overlay: arche.Resource[ui.Profiler](w), dropped: a.Clock.Dropped(), step: a.Step, scale: a.Clock.Scale}
	m.game = game{world: w, latch: arche.Resource[input.Latch](w), deck: arche.Resource[deck.Deck](w)}
	settings, err := config.settings(w, m.game.latch.Players)
	if err == nil {
		err = m.claim()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("match: cannot start: %w", err), transport.Close())
	}
	m.game.latch.Players = max(m.game.latch.Players, 1)
	m.session = begin(m, settings)
	m.game.deck.Settled, a.Step, a.Clock.Scale = m.settled, m.advance, 1
	return m, nil
}

// current is the resource that holds a world's match, so that closing the world closes that.
type current struct{ match *Match }

func (current) Traits() arche.Traits { return arche.External }

const closerName = "match-closer"

func (m *Match) claim() error {
	w := m.game.world
	slot := arche.Resource[current](w)
	if slot.match != nil {
		return errors.New("the app is in another; close that first")
	}
	m.game.snapshots = []*arche.Snapshot{{}}
	if err := w.Snapshot(m.game.snapshots[0]); err != nil {
		return err
	}
	if _, added := w.System(closerName); !added {
		if err := w.AddSystems(arche.System{Name: closerName, Phase: arche.Output, Disabled: true, Setup: setUpCloser}); err != nil {
			return err
		}
	}
	slot.match = m
	return nil
}

func setUpCloser(s *arche.Scope) arche.Job {
	slot := arche.ReadResource[current](s)
	s.OnClose(func() {
		if m := slot.match; m != nil {
			m.closed, m.game.deck.Settled = true, nil
			_ = m.transport.Close() // there is nobody left to tell
		}
	})
	return func(*arche.Chunk) {}
}

// advance is App.Step. It tells the time by the ticks that came due, so a test needs no real clock.
func (m *Match) advance() {
	clock, latch := &m.app.Clock, m.game.latch
	ticks := float64(1 + clock.Dropped() - m.dropped)
	m.dropped = clock.Dropped()
	m.session.Elapse(time.Duration(ticks / m.session.Status().Pace / float64(m.game.world.TickRate()) * float64(time.Second)))
	m.receive()
	if host, ok := m.session.(*protocol.Host); ok && m.ending.Load() {
		host.End()
	}
	latch.BeginTick(arche.Resource[input.Bindings](m.game.world))
	m.keepingInput(func() { m.session.Advance(turnsOf(&m.local).All()) })
	latch.EndTick()

	status := m.session.Status()
	clock.Scale = status.Pace
	m.overlay.Network = ui.Network{Active: true, Ping: status.Ping, Rollback: status.Rollback, Stalls: status.Stalls}
}

// keepingInput calls what may run steps, each of which overwrites the latch.
func (m *Match) keepingInput(run func()) {
	m.local.CopyFrom(&m.game.latch.Tick)
	run()
	m.game.latch.Tick.CopyFrom(&m.local)
}

func (m *Match) settled(look func()) { m.keepingInput(func() { m.session.Settled(look) }) }

func (m *Match) receive() {
	for p, ok := m.transport.Receive(); ok; p, ok = m.transport.Receive() {
		switch p.Kind {
		case Datagram:
			m.session.Datagram(p.Peer, p.Data)
		case File:
			m.session.File(p.Peer, p.Data)
		case Opened:
			m.session.Opened(p.Peer)
		case Closed:
			m.session.Closed(p.Peer, string(p.Data))
		}
	}
}

// Status returns how the match stands. It differs from one machine to the next, so only frames, and
// code between ticks, may act on it.
func (m *Match) Status() Status {
	s := m.session.Status()
	status := Status{Begun: s.Begun, Over: s.Over || m.closed, Players: s.Players, Steps: s.Step, Settled: s.Settled}
	if s.Err != nil {
		status.Err = fmt.Errorf("match: %w", s.Err)
	}
	return status
}

// End has a host finish the match within a few ticks, on the same one everywhere. Keep updating the app
// until the status says that it is over. On a guest it does nothing. Any goroutine may call it.
func (m *Match) End() { m.ending.Store(true) }

// Save is World.Save for the last step that is certain. Call it between ticks.
func (m *Match) Save(note string) (save *arche.Save, err error) {
	if m.closed {
		return m.game.world.Save(note)
	}
	m.settled(func() { save, err = m.game.world.Save(note) })
	return save, err
}

// Close leaves the match at once, and closes the transport. The world goes back to the last step that
// is certain, and the app runs alone from there. Call it between ticks. Closing twice does nothing.
func (m *Match) Close() error {
	if m.closed {
		return nil
	}
	m.closed = true
	m.keepingInput(m.session.Unwind)
	arche.Resource[current](m.game.world).match = nil
	m.game.deck.Settled, m.game.snapshots, m.overlay.Network = nil, nil, ui.Network{}
	m.app.Step, m.app.Clock.Scale = m.step, m.scale
	return m.transport.Close()
}
