package input

import (
	"slices"
	"testing"

	"example.com/throng/sim/geom"
)

func TestActionThatIsReleasedAndPressedWithinATickHasBothEdges(t *testing.T) {
	for _, rebound := range []bool{false, true} {
		var l Latch
		var game Bindings
		game.Bind("fire", KeySpace, KeyEnter)
		if rebound {
			l.Rebind(0, "fire", KeySpace, KeyEnter)
		}
		bounce := func() Action {
			l.Set(KeySpace, 1)
			tick(&l)
			l.Set(KeySpace, 0)
			l.Set(KeySpace, 1)
			l.BeginTick(&game)
			s := tick(&l)
			s.bindings = game.actions
			return s.Action("fire")
		}
		if got, want := bounce(), (Action{Held: true, Pressed: true, Released: true, Value: 1}); got != want {
			t.Errorf("rebound %v: %+v, want %+v", rebound, got, want)
		}
		l.Set(KeyEnter, 1)
		if bounce().Released {
			t.Errorf("rebound %v: released, though another of its keys stayed down", rebound)
		}
	}
}

func TestPressKeepsItsPlaceWhenThePointerMovesOnWithinTheFrame(t *testing.T) {
	var l Latch
	pressed, later := geom.Vec2{X: 5, Y: 6}, geom.Vec2{X: 300}
	l.Frame.Pointer = pressed
	l.Set(MouseLeft, 1)
	l.Frame.Pointer = later
	if got := l.Frame.PressedAt(); got != pressed {
		t.Errorf("the frame has the press at %v", got)
	}
	l.EndFrame()
	if got := tick(&l).Pointer; got != pressed {
		t.Errorf("the tick has the press at %v", got)
	}
	l.EndFrame()
	if got := tick(&l).Pointer; got != later {
		t.Errorf("the next tick has the pointer at %v", got)
	}
}

func TestLostFocusReleasesOnceAndSaysWhy(t *testing.T) {
	var l Latch
	l.Set(MouseLeft, 1)
	l.Set(KeyW, 1)
	l.EndFrame()
	tick(&l)
	l.ReleaseAll()
	s := tick(&l)
	wantButton(t, &s.Sample, FocusLost, true, false, true)
	wantButton(t, &s.Sample, MouseLeft, false, false, true)
	wantButton(t, &s.Sample, KeyW, false, false, true)
	l.Frame.Picked = someEntity(3)
	l.EndFrame()
	s = tick(&l)
	if s.Released(MouseLeft) || !s.Picked.IsZero() {
		t.Errorf("the next tick got a click on %v", s.Picked)
	}
}

func TestKeyRepeatReachesTicksAndRecordings(t *testing.T) {
	var l Latch
	var r Recording
	want := []bool{true, false, true, true, false}
	for i, repeats := range want {
		l.Set(KeyBackspace, 1)
		if repeats && i > 0 {
			l.Repeat(KeyBackspace)
		}
		r.Append(&tick(&l).Sample)
	}
	read, err := ParseRecording(r.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var got []bool
	for p, s := read.Play(), new(Sample); p.Next(s); {
		got = append(got, s.Repeated(KeyBackspace))
		wantButton(t, s, KeyBackspace, len(got) == 1, true, false)
	}
	if !slices.Equal(got, want) {
		t.Errorf("repeats = %v, want %v", got, want)
	}
}

func TestDroppedPressesLeaveWhatIsHeldAndOwedReleases(t *testing.T) {
	var l Latch
	l.Set(KeyW, 1)
	tick(&l)
	l.Set(KeyW, 0)
	l.Set(KeySpace, 1)
	l.Set(KeySpace, 0)
	l.Set(KeyD, 1)
	l.Type('d')
	l.DropPresses()
	s := tick(&l)
	wantButton(t, &s.Sample, KeyW, false, false, true)
	wantButton(t, &s.Sample, KeySpace, false, false, false)
	wantButton(t, &s.Sample, KeyD, false, true, false)
	if len(s.Text) > 0 {
		t.Errorf("%q was typed", string(s.Text))
	}
}

func TestButtonsPressedForAMenuNeverReachATick(t *testing.T) {
	var l Latch
	l.Set(KeyW, 1)
	tick(&l)
	l.TakeKeys()
	l.EndFrame()

	l.Set(PadA, 1)
	l.Set(PadLeftStickUp, 0.3)
	l.Set(KeyW, 0)
	l.Type('x')
	l.Set(CloseRequested, 1)
	wantButton(t, &l.Frame, PadA, true, true, false)
	s := tick(&l)
	wantButton(t, &s.Sample, KeyW, false, false, true)
	if s.Held(PadA) || s.Value(PadLeftStickUp) > 0 || len(s.Text) > 0 || !s.Pressed(CloseRequested) {
		t.Errorf("the tick got %+v", s.Sample)
	}

	l.EndFrame()   // the menu has closed,
	l.Set(PadA, 1) // and a gamepad reports its buttons at every poll
	wantButton(t, &tick(&l).Sample, PadA, false, false, false)
	l.Set(PadA, 0)
	l.Set(PadA, 1)
	wantButton(t, &tick(&l).Sample, PadA, true, true, false)
}

func TestBindingsAreReadBack(t *testing.T) {
	var l Latch
	var game Bindings
	game.Bind("jump", PadA, KeySpace)
	game.Bind("fire", MouseLeft)
	l.Rebind(0, "fire", KeyF13, Mouse8)
	if got := slices.Collect(game.Actions); !slices.Equal(got, []string{"jump", "fire"}) {
		t.Errorf("actions = %v", got)
	}
	for _, c := range []struct{ got, want []Button }{
		{slices.Collect(l.Buttons(&game, 0, "fire")), []Button{KeyF13, Mouse8}},
		{slices.Collect(l.Buttons(&game, 0, "jump")), []Button{KeySpace, PadA}},
		{slices.Collect(l.Buttons(&game, 1, "jump")), nil},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("buttons = %v, want %v", c.got, c.want)
		}
	}
}

func TestLastButtonOfEachGroupHasItsName(t *testing.T) {
	for b, want := range map[Button]string{KeyF25: "F25", KeyOther: "Other", Mouse8: "Mouse8", CloseRequested: "CloseRequested"} {
		if b.String() != want {
			t.Errorf("button %d is named %v, want %s", b, b, want)
		}
	}
}
