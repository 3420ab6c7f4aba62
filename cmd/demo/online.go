package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"example.com/throng/app/match"
	"example.com/throng/app/match/quic"
)

func (o *options) online() bool { return o.gave("host") || o.gave("join") }

func (o *options) checkMatchFlags() error {
	switch {
	case o.gave("host") && o.gave("join"):
		return errors.New("-host starts a match and -join enters one; give one of them")
	case o.gave("host") && o.host == "":
		return errors.New("-host needs an address, such as 127.0.0.1:7777")
	case o.gave("join") && !strings.Contains(o.join, "@"):
		return errors.New("-join needs all that the host printed, in the form INVITATION@ADDRESS")
	case o.gave("players") && !o.gave("host"):
		return errors.New("-players is how many a host waits for; add -host")
	case o.online() && o.replay != "":
		return errors.New("-replay needs no network; leave out -host and -join")
	}
	for _, name := range []string{"load", "record", "seed", "entities", "ticks"} {
		if o.gave("join") && o.gave(name) {
			return fmt.Errorf("-%s is for the host to give, since a guest gets its game from there", name)
		}
	}
	return nil
}

func (s *session) checkSceneIsPlayable() error {
	switch config := s.scene.Match; {
	case !s.online():
	case config == nil:
		return usageError{fmt.Errorf("%s has no network play; add -scene horde", s.title())}
	case s.players < 1 || s.players > config.Seats:
		return usageError{fmt.Errorf("-players %d is out of range; give 1 to %d", s.players, config.Seats)}
	}
	return nil
}

// goOnline hosts or joins a match, if the flags ask for one.
func (s *session) goOnline() error {
	switch {
	case s.gave("host"):
		return blame("host", s.host, s.hostMatch())
	case s.gave("join"):
		invitation, address, _ := strings.Cut(s.join, "@")
		return blame("join", address, s.joinMatch(address, invitation))
	}
	return nil
}

func (s *session) hostMatch() error {
	transport, err := quic.Listen(s.host)
	if err != nil {
		return err
	}
	config := *s.scene.Match
	config.WaitFor = s.players
	s.link.Match, err = match.Host(s.app, transport, config)
	if err == nil {
		fmt.Fprintf(os.Stderr, "others join with: -scene %s -join %s@%s\n", s.scene.Name, transport.Invitation(), transport.Address())
	}
	return err
}

func (s *session) joinMatch(address, invitation string) error {
	transport, err := quic.Dial(context.Background(), address, invitation)
	if err != nil {
		return err
	}
	s.link.Match, err = match.Join(s.app, transport, *s.scene.Match)
	return err
}

// matchGoesOn ends the match when its time has come, and reports whether the run should go on. A host
// ends it on the same tick everywhere. A player at a window who is left without one may play on alone.
func (s *session) matchGoesOn() bool {
	status, stopped := s.link.Match.Status(), s.interrupted.Load()
	ending := stopped || s.gave("ticks") && status.Begun && status.Steps >= int64(s.ticks)
	switch {
	case status.Over && status.Begun && s.window != nil && !ending:
		s.leaveMatch()
		return true
	case status.Over, stopped && (s.gave("join") || !status.Begun):
		return false
	case ending:
		s.link.Match.End()
	}
	return true
}

// leaveMatch takes the world back to the last tick that is certain.
func (s *session) leaveMatch() {
	if m := s.link.Match; m != nil {
		s.link.Match, s.link.Left = nil, true
		s.matchResult = errors.Join(m.Status().Err, m.Close())
	}
}
