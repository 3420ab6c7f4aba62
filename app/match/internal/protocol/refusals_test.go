package protocol

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/throng/internal/turn"
)

func TestGuestIsRefusedWithTheReason(t *testing.T) {
	for reason, change := range map[string]func(*Settings){
		`it plays another game: "toy 2", and the host "toy 1"`:           func(s *Settings) { s.Game = "toy 2" },
		`it is another build: of the revision "b", and the host of "a"`:  func(s *Settings) { s.Revision = "b" },
		"it is another build: its toy has other fields":                  func(s *Settings) { s.Build = make([]byte, MaxBuild) },
		"it runs 30 ticks a second, and the host 60":                     func(s *Settings) { s.TickRate = 30 },
		"the match is full: it has 1 free seats, for 2 players":          func(s *Settings) { s.Players = 2 },
		"the match has room for 0 spectators":                            func(s *Settings) { s.Players = 0 },
		"it sent a message that makes no sense, or one past a limit, su": func(s *Settings) { s.Build = make([]byte, MaxBuild+1) },
	} {
		p, a, b := trio(t, fair, func(s *Settings) { s.Revision, s.Seats, s.Spectators = "a", 4, 0 })
		refused := p.add(change)
		p.run(8 * time.Second)
		wantText(t, fmt.Sprint(refused.Status().Err), "not admitted: "+reason)
		p.finish(a, b)
		if p.host().Status().Stalls > 0 {
			t.Errorf("%s: the match stalled", reason)
		}
	}
}

func TestOnlyTheKeyOfAPlayerTakesItsPlace(t *testing.T) {
	p, a, b := trio(t, fair, func(s *Settings) { s.Seats = 3 })
	stranger, keyless := p.add(func(s *Settings) { s.Key = "A" }), p.add(nil)
	p.run(time.Second)
	wantText(t, fmt.Sprint(stranger.Status().Err), "full")
	wantText(t, fmt.Sprint(keyless.Status().Err), "full")
	again := p.add(func(s *Settings) { s.Key = "a" })
	p.run(2 * time.Second)
	wantText(t, fmt.Sprint(a.Status().Err), "it joined again from elsewhere")
	p.finish(b, again)
	if !slices.Equal(again.Status().Players, []int{1}) {
		t.Errorf("%+v", again.Status())
	}
}

// Each misdeed is player 1's. It must be dropped within a third of a second, and stall nobody.
func TestPeerThatBreaksALimitIsDroppedQuicklyAndTheMatchGoesOn(t *testing.T) {
	say := func(data ...byte) func(*machine, *Guest) {
		return func(_ *machine, g *Guest) { g.host.out = append(g.host.out, data...) }
	}
	send := func(datagram ...byte) func(*machine, *Guest) {
		return func(m *machine, _ *Guest) { m.party.host().Datagram(m.id, datagram) }
	}
	order := func(size int) []byte {
		return (&turn.Turn{Present: true, Commands: make([]byte, size)}).Append([]byte{1}, &turn.Turn{})
	}
	for i, c := range []struct {
		reason  string
		misdeed func(*machine, *Guest)
	}{
		{"it spoke for player 0, who is not its own", say(0, 1)},
		{"it spoke for player 2, who is not its own", say(byte(repeatMessage|1), 0b100)},
		{"it spoke for player 7, who is not its own", say(7, 1)},
		{"far in the future", say(byte(repeatMessage|maxRepeats), 0b10)},
		{"past a limit, such as 4096 bytes for a command", say(order(commandBurst + 1)[:8]...)},
		{"more than 1000 bytes of commands a second", func(m *machine, g *Guest) {
			say(order(500)...)(m, g)
			m.party.host().lanes[1].spent = commandBurst - 300
		}},
		{"a datagram of 1101 bytes, and the limit is 1100", send(make([]byte, MaxDatagram+1)...)},
		{"version 2 of the protocol, not 1", send(2)},
		{"makes no sense", send()},
		{"makes no sense", send(slices.Concat(appendNumbers([]byte{version}, 1<<30, 0, 0), make([]byte, 4))...)},
		{"makes no sense", send(slices.Concat(appendNumbers([]byte{version}, 0, 1<<30, 0), make([]byte, 5))...)},
		{"makes no sense", say(1, 0)},
		{"makes no sense", say(byte(repeatMessage|repeatsClock|1), 0)},
		{"makes no sense", say(byte(endMessage), 1)},
		{"makes no sense", say(byte(mismatchMessage), 0xff, 0x7f)},
		{"makes no sense", say(0x7f)},
		{"more than 200 datagrams a second", func(m *machine, g *Guest) {
			datagram := g.host.appendDatagram(nil, 0)
			for range datagramBurst + 10 {
				m.party.host().Datagram(m.id, datagram)
			}
		}},
		{"it sent a file", func(m *machine, _ *Guest) { m.SendFile(0, []byte("save")) }},
	} {
		t.Run(fmt.Sprint(i, c.reason), func(t *testing.T) {
			p, a, b := trio(t, fair, func(s *Settings) { s.Prediction = 20 })
			c.misdeed(a, a.Session.(*Guest))
			p.run(time.Second / 3)
			wantText(t, fmt.Sprint(a.Status().Err), c.reason)
			wantText(t, fmt.Sprint(p.machines[0].warnings), c.reason)
			p.run(time.Second)
			a.sums = nil // what it settled is not what it said
			p.finish(b)
			if p.host().Status().Stalls > 0 || b.present[len(b.present)-1] != 0b101 {
				t.Errorf("the host ends as %+v, with the players %b", p.host().Status(), b.present[len(b.present)-1])
			}
		})
	}
}

func TestSpectatorCannotSpeakForAnyone(t *testing.T) {
	p, a, b := trio(t, fair, nil)
	watcher := p.add(func(s *Settings) { s.Players = 0 })
	p.run(time.Second)
	g := watcher.Session.(*Guest)
	g.host.out = append(g.host.out, 3, 1)
	p.run(time.Second)
	wantText(t, fmt.Sprint(watcher.Status().Err), "it spoke for player 3")
	p.finish(a, b)
}

func TestPeerThatAnswersButNeverPlaysIsDropped(t *testing.T) {
	p, a, b := trio(t, fair, nil)
	g := a.Session.(*Guest)
	g.status.Players, g.settings.Timeout = nil, time.Hour
	p.run(7 * time.Second)
	wantText(t, fmt.Sprint(a.Status().Err), "it held the match up for 5s")
	p.finish(b)
}

func TestStrangersAreLimitedInNumberAndInTime(t *testing.T) {
	p, a, b := trio(t, fair, nil)
	for range maxUnidentified {
		p.add(nil).dead = true
	}
	extra := p.add(nil)
	p.run(time.Second)
	wantText(t, fmt.Sprint(extra.Status().Err), "too many are joining at once")
	p.run(joinTimeout)
	wantText(t, fmt.Sprint(p.machines[0].warnings), "did not catch up within 1m0s")
	late := p.add(nil)
	p.run(time.Second)
	p.finish(a, b, late)
}

func TestGuestGivesUpOnAHostThatHasGone(t *testing.T) {
	p, a, b := trio(t, fair, nil)
	p.machines[0].dead = true
	p.machines[0].Drop(b.id, "")
	p.run(6 * time.Second)
	wantText(t, fmt.Sprint(a.Status().Err), "nothing came from the host for 5s")
	wantText(t, fmt.Sprint(b.Status().Err), "the host left")
}

// FuzzMessages puts bytes into the stream of a match under way, in either direction, or sends them as a
// datagram. Nothing may panic, and what a guest sends must not harm the others.
func FuzzMessages(f *testing.F) {
	for _, m := range []message{
		{kind: helloMessage, count: 1, identity: settings(nil).Identity}, {kind: readyMessage}, {kind: mismatchMessage, step: 30},
		{kind: welcomeMessage, step: 9, rules: Rules{1, 1, 1}}, {kind: seatsMessage, seats: 2}, {kind: checkMessage, step: 60},
		{kind: evidenceMessage, step: 60}, {kind: endMessage, step: 70},
	} {
		for way := range byte(6) {
			f.Add(way, m.append(nil))
		}
	}
	f.Add(byte(0), (&turn.Turn{Present: true, Held: 3, Analog: [64]uint8{4}, Commands: []byte("order")}).Append([]byte{1}, &turn.Turn{}))
	f.Add(byte(1), bytes.Repeat([]byte{0xff, 0xfd}, 3))
	f.Fuzz(func(t *testing.T, way byte, data []byte) {
		p := newParty(t, 1, fair, func(s *Settings) { s.Timeout = time.Second })
		a, b := p.add(nil), p.add(nil)
		b.act = tapKeys
		p.run(time.Second)
		if way%6 >= 4 {
			a = p.add(nil)
		}
		up, down := &a.Session.(*Guest).host, &p.host().find(a.id).channel
		switch way % 6 {
		case 0:
			up.out = append(up.out, data...)
		case 1, 5:
			down.out = append(down.out, data...)
		case 2:
			p.host().Datagram(a.id, data)
		case 3:
			a.Datagram(0, data)
		case 4:
			up.out = slices.Clone(data)
		}
		p.run(time.Second)
		leave(a, true)
		a.sums = nil
		p.finish(b)
	})
}
