package app_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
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
	a.Update(oneTick)
	if n.Held != want.Held {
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

// replay plays a recording to its last tick, and returns the verdict.
func replay(t *testing.T, a *app.App, r *input.Recording) error {
	t.Helper()
	result := errors.New("the replay never ended")
	if err := a.Replay(r, func(err error) { result = err }); err != nil {
		t.Fatal(err)
	}
	updates(a, r.Len())
	return result
}

// Three versions of one component: as it was recorded, with an unused field, and with one that starts set.
type (
	bodyAsRecorded struct{ Mass float32 }
	bodyWithUnused struct{ Mass, Drag float32 }
	bodyWithMore   struct{ Mass, Friction float32 }
)

func (bodyAsRecorded) TypeName() string { return "body" }
func (bodyWithUnused) TypeName() string { return "body" }
func (bodyWithMore) TypeName() string   { return "body" }

func gameWith(t *testing.T, body arche.Value) (*app.App, *tally) {
	a := start(t, app.Config{})
	a.World.Spawn(body, arche.With(sim.At(1, 2)), arche.With(sim.Velocity{Linear: geom.XY(3, 4)}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}))
	return a, count(t, a)
}

func recordTaps(t *testing.T) *input.Recording {
	a, _ := gameWith(t, arche.With(bodyAsRecorded{2}))
	stop := a.Record()
	for tick := range 60 {
		arche.Resource[input.Latch](a.World).Set(input.KeySpace, float32(tick/5%2))
		a.Update(oneTick)
	}
	return stop()
}

func TestRecordingsOutliveNewFields(t *testing.T) {
	// The fixture is recordTaps as the first release ran it, and must never be rewritten.
	released, err := input.ReadRecording("testdata/taps-v1.rec")
	if err != nil {
		t.Fatal(err)
	}
	current, err := input.ParseRecording(recordTaps(t).Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		recording *input.Recording
		body      arche.Value
		verified  bool
	}{
		{released, arche.With(bodyAsRecorded{2}), true},
		{released, arche.With(bodyWithUnused{Mass: 2}), false},
		{current, arche.With(bodyWithUnused{Mass: 2}), true},
		{current, arche.With(bodyWithMore{2, 1}), false},
	} {
		a, n := gameWith(t, c.body)
		err := replay(t, a, c.recording)
		if n.Presses != 6 || c.verified != (err == nil) || err != nil && !strings.Contains(err.Error(), "an earlier version recorded it") {
			t.Errorf("case %d played %d presses, and gave %v", i, n.Presses, err)
		}
	}
}

// hesitate makes every other call of Step do nothing, as when it waits for a peer.
func hesitate(a *app.App) {
	calls := 0
	a.Step = func() {
		calls++
		if calls%2 == 0 {
			a.World.Step()
		}
	}
}

func TestWaitingLeavesNoTraceInARecording(t *testing.T) {
	a, _ := gameWith(t, arche.With(bodyAsRecorded{}))
	hesitate(a)
	stop := a.Record()
	for call := range 10 {
		arche.Resource[input.Latch](a.World).Set(input.KeySpace, float32(call/3%2))
		a.Update(oneTick)
	}
	r := stop()
	plain, n := gameWith(t, arche.With(bodyAsRecorded{}))
	if err := replay(t, plain, r); err != nil || r.Len() != 5 || n.Held != 3 {
		t.Errorf("%d samples replayed as %+v: %v", r.Len(), *n, err)
	}

	waiting, _ := gameWith(t, arche.With(bodyAsRecorded{}))
	hesitate(waiting)
	result := errors.New("the replay never ended")
	if err := waiting.Replay(r, func(err error) { result = err }); err != nil {
		t.Fatal(err)
	}
	updates(waiting, 10)
	if result != nil {
		t.Errorf("a replay that waits too: %v", result)
	}
}

func TestRecordingStoppedFromInsideAStepHoldsThatStep(t *testing.T) {
	a, _ := gameWith(t, arche.With(bodyAsRecorded{}))
	stop, samples := a.Record(), 0
	a.Step = func() {
		a.World.Step()
		samples = stop().Len()
		a.Quit()
	}
	updates(a, 3)
	if samples != 1 || stop().Len() != 1 {
		t.Errorf("it had %d samples then, and has %d now", samples, stop().Len())
	}
}
