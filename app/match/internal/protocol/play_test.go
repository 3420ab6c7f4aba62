package protocol

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/throng/internal/memtest"
	"example.com/throng/internal/turn"
)

var (
	fair = weather{latency: 20 * time.Millisecond}
	foul = weather{latency: 130 * time.Millisecond, jitter: 40 * time.Millisecond, loss: 0.1, repeats: 0.05}
)

// trio is a host and two guests who are all playing.
func trio(t *testing.T, w weather, host func(*Settings)) (p *party, a, b *machine) {
	p = newParty(t, 1, w, host)
	a = p.add(func(s *Settings) { s.Key = "a" })
	p.run(time.Second)
	b = p.add(nil)
	p.run(4 * time.Second)
	if len(a.Status().Players) != 1 || len(b.Status().Players) != 1 {
		t.Fatalf("%+v and %+v", a.Status(), b.Status())
	}
	return p, a, b
}

func TestInputTakesEffectAfterTheDelay(t *testing.T) {
	for _, delay := range []int{0, 1, 7} {
		p := newParty(t, 1, fair, func(s *Settings) { s.Delay = delay })
		host := p.machines[0]
		p.run(10 * frame)
		host.act = func(m *machine) { hold(&m.local[0], 1) }
		frames := 0
		for ; host.pressed == 0 && frames < 100; frames++ {
			p.run(frame)
		}
		if frames != delay+1 {
			t.Errorf("with a delay of %d, the press came on frame %d", delay, frames)
		}
	}
}

func TestMatchWaitsForItsPlayersAndThenHasThemFromTheFirstStep(t *testing.T) {
	p := newParty(t, 1, foul, func(s *Settings) { s.WaitFor = 4 })
	a := p.add(func(s *Settings) { s.Players = 2 })
	p.run(20 * time.Second)
	if p.host().Status().Begun || a.step > 0 || a.Status().Stalls > 0 {
		t.Fatalf("three players began: %+v", a.Status())
	}
	b := p.add(nil)
	p.run(3 * time.Second)
	p.finish(a, b)
	if b.present[0] != 0b1111 || !slices.Equal(a.Status().Players, []int{1, 2}) {
		t.Errorf("step 1 had the players %b, and the first guest %v", b.present[0], a.Status().Players)
	}
}

func TestStallStopsAtTheLimitLosesNoInputAndEnds(t *testing.T) {
	for _, prediction := range []int{0, 8} {
		p, a, b := trio(t, fair, func(s *Settings) { s.Delay, s.Prediction = 10, prediction })
		host := p.machines[0]
		if stalls := host.Status().Stalls; stalls > 0 {
			t.Errorf("%d stalls on a good network, with two joining late", stalls)
		}
		a.cutUntil = p.now + 3*time.Second
		p.run(time.Second)
		stuck := host.Status()
		b.act = func(m *machine) {
			hold(&m.local[0], 1)
			m.issue(4)
			m.act = nil
		}
		p.run(time.Second)
		if now := host.Status(); now.Step != stuck.Step || now.Step-now.Settled != int64(prediction) || now.Stalls != stuck.Stalls+61 {
			t.Errorf("it went from %+v to %+v", stuck, now)
		}
		p.run(3 * time.Second)
		p.finish(a, b)
		if host.step < stuck.Step+100 || host.pressed != 1 || len(host.commands[uint32(b.id)]) != 1 {
			t.Errorf("it ended on step %d with %d presses and the commands %v", host.step, host.pressed, host.commands)
		}
	}
}

func TestClocksDriftBackTogether(t *testing.T) {
	p, fast, slow := trio(t, weather{latency: 50 * time.Millisecond, jitter: 10 * time.Millisecond}, func(s *Settings) { s.Prediction = 30 })
	fast.speed, slow.speed = 1.01, 0.99
	slow.frozenUntil = p.now + 150*time.Millisecond
	p.run(time.Minute) // the clocks alone would be 72 steps apart
	for _, m := range []*machine{fast, slow} {
		s := m.Status()
		if lead := s.Step - p.host().step; max(lead, -lead) > 2 || s.Stalls > 0 || (s.Pace > 1) != (m == slow) {
			t.Errorf("at %v times the speed it leads by %d: %+v", m.speed, lead, s)
		}
		if s.Ping < 100*time.Millisecond || s.Ping > 150*time.Millisecond {
			t.Errorf("a round trip of about 110 ms is given as %v", s.Ping)
		}
	}
	p.finish(fast, slow)
}

func TestSilentPlayerIsDroppedOnOneStepAndComesBackToItsSeat(t *testing.T) {
	p, a, b := trio(t, foul, nil)
	watcher := p.add(func(s *Settings) { s.Players = 0 })
	p.run(3 * time.Second)
	a.dead = true
	p.run(7 * time.Second)
	wantText(t, fmt.Sprint(p.machines[0].warnings), "guest 1 (player 1) was dropped: nothing came from it for 5s")
	other := p.add(nil)
	p.run(3 * time.Second)
	back := p.add(func(s *Settings) { s.Key = "a" })
	p.run(8 * time.Second)
	p.finish(b, watcher, other, back)
	absent := func(m *machine) int { // counted from the end, since they joined at different steps
		return len(m.present) - slices.IndexFunc(m.present, func(s seats) bool { return s.has(2) && !s.has(1) })
	}
	if absent(b) != absent(p.machines[0]) || absent(b) != absent(watcher) || absent(b) > len(watcher.present) {
		t.Errorf("it left %d, %d and %d steps before the end", absent(p.machines[0]), absent(b), absent(watcher))
	}
	if seats := slices.Concat(back.Status().Players, other.Status().Players); !slices.Equal(seats, []int{1, 3}) || watcher.restores > 0 {
		t.Errorf("it and a newcomer have the seats %v, and the spectator rolled back %d times", seats, watcher.restores)
	}
}

func TestSpectatorNeverHoldsThePlayersUp(t *testing.T) {
	p, a, b := trio(t, fair, nil)
	watcher := p.add(func(s *Settings) { s.Players = 0 })
	p.run(2 * time.Second)
	watcher.frozenUntil = p.now + 4*time.Second
	p.run(7 * time.Second)
	if behind := p.host().step - watcher.step; p.host().Status().Stalls > 0 || behind > 40 {
		t.Errorf("the host is at %+v, and the spectator %d behind", p.host().Status(), behind)
	}
	p.finish(a, b, watcher)
}

func TestMismatchIsExplainedFromOneStepAndLeavesTheMatchRunning(t *testing.T) {
	for every, words := range map[int]string{
		1:  "at step 401, having agreed at step 400: step 401 against step 401",
		30: "at step 420, having agreed at step 390: step 420 against step 420",
	} {
		p, a, b := trio(t, foul, func(s *Settings) { s.Rules = Rules{10, 30, every} })
		a.faultAt, a.act, b.act = 401, tapKeys, tapKeys
		p.run(6 * time.Second)
		if err := a.Status().Err; !errors.Is(err, ErrDesync) {
			t.Fatalf("got %v", err)
		}
		wantText(t, a.Status().Err.Error(), words)
		wantText(t, fmt.Sprint(p.machines[0].warnings), words)
		p.finish(b)
	}
}

func TestMismatchThatIsReportedLateIsExplainedFromALaterStep(t *testing.T) {
	p, a, b := trio(t, fair, nil)
	watcher := p.add(func(s *Settings) { s.Players = 0 })
	p.run(time.Second)
	watcher.faultAt, watcher.frozenUntil = 400, p.now+4500*time.Millisecond
	p.run(7 * time.Second)
	wantText(t, fmt.Sprint(watcher.Status().Err), "at step 420, having agreed at step 390: step 540 against step 540")
	p.finish(a, b)
}

func TestLargestCommandsArriveWhole(t *testing.T) {
	p, a, b := trio(t, foul, func(s *Settings) { s.Rules = Rules{10, 30, 30} })
	a.act = func(m *machine) {
		for range 3 {
			m.issue(turn.MaxCommand)
		}
		m.act = nil
	}
	p.run(25 * time.Second)
	p.finish(a, b)
	if len(b.commands[uint32(a.id)]) != 3 {
		t.Errorf("got %v", b.commands)
	}
}

func TestEachPeerIsSentUnder5kBASecondAndTheMatchKeepsItsSpeed(t *testing.T) {
	aim := func(m *machine) { m.issue(8) }
	for name, c := range map[string]struct {
		players int
		act     func(*machine)
	}{"eight on keys": {8, tapKeys}, "four on sticks": {4, moveStick}, "two who aim by command on every tick": {2, aim}} {
		p := newParty(t, 1, foul, func(s *Settings) { s.Rules, s.WaitFor = Rules{6, 60, 30}, c.players })
		for range c.players - 1 {
			p.add(nil)
		}
		for _, m := range p.machines {
			m.act = c.act
		}
		const seconds = 20
		p.run(seconds * time.Second)
		most := 0
		for _, m := range p.machines {
			for _, n := range m.bytes {
				most = max(most, n/seconds)
			}
		}
		t.Logf("%s: %d bytes a second, %+v", name, most, p.host().Status())
		if most >= 5000 || p.host().step < (seconds-2)*60 {
			t.Errorf("%s: %d bytes a second, and %d steps", name, most, p.host().step)
		}
		p.finish(p.machines[1:]...)
	}
}

// quiet is a game and a network that take no memory.
type quiet struct {
	Game
	to   Session
	from int
}

func (*quiet) Step([]turn.Turn)              {}
func (*quiet) Settle([]turn.Turn)            {}
func (*quiet) Snapshot(int)                  {}
func (*quiet) Restore(int)                   {}
func (*quiet) Hash() uint64                  { return 0 }
func (*quiet) CompareBuild([]byte) error     { return nil }
func (q *quiet) Send(_ int, datagram []byte) { q.to.Datagram(q.from, datagram) }
func (*quiet) SendFile(int, []byte)          {}
func (*quiet) Drop(int, string)              {}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	up, down, s := &quiet{from: 1}, &quiet{}, settings(func(s *Settings) { s.Delay, s.WaitFor = 0, 2 })
	host, guest := NewHost(down, down, s), NewGuest(up, up, s)
	up.to, down.to = host, guest
	host.Opened(1)
	local := make([]turn.Turn, 1)
	play := func() {
		for range 100 {
			local[0].Analog[0]++
			for _, s := range [...]Session{host, guest} {
				s.Elapse(frame)
				s.Advance(local)
			}
		}
	}
	play()
	play()
	memtest.None(t, play)
	if s := guest.Status(); s.Step < 280 || s.Rollback == 0 {
		t.Errorf("%+v", s)
	}
}
