package match_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/match"
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// oneTick is rounded up, so that it always makes a tick due.
const oneTick = time.Second/60 + 1

// A room is apps in one process, whose packets take three frames and are sometimes lost. The first hosts,
// and the second has no sprites.
type room struct {
	*testing.T
	random *rand.Rand
	frame  int
	seats  []*seat
}

// A seat is an app with its match, and is that match's transport.
type seat struct {
	*app.App
	match    *match.Match
	room     *room
	id       int
	inbox    []letter
	closed   bool
	sent     int // bytes of datagrams
	warnings []string
}

type letter struct {
	match.Packet
	due int
}

func newRoom(t *testing.T) *room { return &room{T: t, random: rand.New(rand.NewPCG(1, 2))} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, w := range words {
		if err == nil || !strings.Contains(err.Error(), w) {
			t.Errorf("got %v, want %q", err, w)
		}
	}
}

func (r *room) sit() *seat {
	s := &seat{room: r, id: len(r.seats)}
	a, err := newGame(arche.Config{Workers: 1 + s.id%2, Warn: func(err error) { s.warnings = append(s.warnings, err.Error()) }}, s.id == 1)
	must(r.T, err)
	r.Cleanup(a.Close)
	s.App, r.seats = a, append(r.seats, s)
	return s
}

func (s *seat) enter(config match.Config) *seat {
	begin := match.Host
	if s.id > 0 {
		begin = match.Join
		s.post(0, match.Opened, nil)
	}
	config.Game = "balls 1"
	var err error
	s.match, err = begin(s.App, s, config)
	must(s.room.T, err)
	return s
}

func (s *seat) post(to int, kind match.PacketKind, data []byte) {
	peer := s.room.seats[to]
	peer.inbox = append(peer.inbox, letter{match.Packet{Peer: s.id, Kind: kind, Data: slices.Clone(data)}, s.room.frame + 3})
}

func (s *seat) Send(peer int, data []byte) {
	s.sent += len(data)
	if !s.closed && s.room.random.IntN(10) > 0 {
		s.post(peer, match.Datagram, data)
	}
}

func (s *seat) SendFile(peer int, data []byte) { s.post(peer, match.File, data) }
func (s *seat) Drop(peer int, reason string)   { s.post(peer, match.Closed, []byte(reason)) }

func (s *seat) Receive() (p match.Packet, ok bool) {
	if ok = len(s.inbox) > 0 && s.inbox[0].due <= s.room.frame; ok {
		p, s.inbox = s.inbox[0].Packet, s.inbox[1:]
	}
	return p, ok
}

func (s *seat) Close() error {
	s.closed = true
	if s.id > 0 {
		s.Drop(0, "")
	}
	return nil
}

func (r *room) play(frames int) {
	for range frames {
		r.frame++
		for _, s := range r.seats {
			must(r.T, fidget(s.App, r.random))
			s.Update(oneTick)
		}
	}
}

// finish ends the match, and checks that the given guests end on the host's hash.
func (r *room) finish(guests ...*seat) {
	r.Helper()
	host := r.seats[0]
	host.match.End()
	for frames := 0; frames < 600 && !host.match.Status().Over; frames++ {
		r.play(1)
	}
	for _, s := range append(guests, host) {
		d, differ := s.World.Diff(host.World)
		if status := s.match.Status(); !status.Over || status.Err != nil || differ {
			r.Fatalf("machine %d ends as %+v; %v; the host heard %q", s.id, status, d, host.warnings)
		}
	}
}

// replay plays a recording alone, from a save or else from the start, and returns the game at its end.
func replay(t *testing.T, stored []byte, from *arche.Save) *app.App {
	t.Helper()
	r, err := input.ParseRecording(stored)
	must(t, err)
	a, err := newGame(arche.Config{Workers: 1}, false)
	must(t, err)
	t.Cleanup(a.Close)
	if from != nil {
		must(t, a.World.Load(from))
	}
	result := errors.New("the replay never ended")
	must(t, a.Replay(r, func(err error) { result = err }))
	for range r.Len() {
		a.Update(oneTick)
	}
	must(t, result)
	return a
}
