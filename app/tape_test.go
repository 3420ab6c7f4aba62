package app_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/sim/input"
)

// recordPlay records a user who clicks about and holds a key, at an uneven frame rate.
func recordPlay(t *testing.T) (*input.Recording, tally) {
	a, win := windowed(t)
	n := count(t, a)
	win.user = func(l *input.Latch) {
		l.Frame.Pointer.X = float32(win.polls)
		l.Set(input.MouseLeft, float32(win.polls/3%2))
		l.Set(input.KeySpace, float32(win.polls/7%2))
	}
	stop := a.Record()
	for frame := range 110 {
		a.Update(oneTick * time.Duration(frame%7) / 3)
	}
	return stop(), *n
}

func TestRunRecordedInAWindowReplaysHeadlessToTheSameHash(t *testing.T) {
	r, want := recordPlay(t)
	a := start(t, app.Config{})
	n := count(t, a)
	result := errors.New("the replay never ended")
	if err := a.Replay(r, func(err error) { result = err }); err != nil {
		t.Fatal(err)
	}
	for range r.Len() {
		a.Update(oneTick)
	}
	if result != nil || *n != want || n.Presses == 0 || a.World.Hash() != r.EndHash {
		t.Errorf("replayed %+v of %+v: %v", *n, want, result)
	}
	if a.Update(oneTick); n.Held != want.Held {
		t.Error("a key stayed held after the replay")
	}
}

func TestReplayReportsAWorldThatStartsOrEndsDifferently(t *testing.T) {
	r, _ := recordPlay(t)
	a := start(t, app.Config{})
	n := count(t, a)
	n.Held = 1
	if err := a.Replay(r, nil); err == nil || !strings.Contains(err.Error(), "starts from") {
		t.Errorf("another start gave %v", err)
	}
	n.Held = 0
	var result error
	if err := a.Replay(r, func(err error) { result = err; a.Quit() }); err != nil {
		t.Fatal(err)
	}
	for a.Update(5 * oneTick) {
		n.Held++
	}
	if result == nil || !strings.Contains(result.Error(), "ended with") {
		t.Errorf("another end gave %v", result)
	}
}
