package input

import (
	"math"
	"testing"

	"example.com/throng/sim/geom"
)

// tick takes a sample as the "input-tick" system does.
func tick(l *Latch) *State {
	var s State
	s.CopyFrom(&l.Tick)
	l.EndTick()
	return &s
}

func wantButton(t *testing.T, s *Sample, b Button, pressed, held, released bool) {
	t.Helper()
	if got, want := [3]bool{s.Pressed(b), s.Held(b), s.Released(b)}, [3]bool{pressed, held, released}; got != want {
		t.Errorf("%v: pressed, held, released = %v, want %v", b, got, want)
	}
}

func TestTapBetweenTicksIsSeenByExactlyOneTickAndOneFrame(t *testing.T) {
	for _, b := range []Button{KeySpace, MouseLeft, MouseForward, PadA, PadRightTrigger} {
		var l Latch
		l.Set(b, 1)
		l.Set(b, 0)
		wantButton(t, &l.Frame, b, true, false, true)
		l.EndFrame()
		wantButton(t, &l.Frame, b, false, false, false)
		l.EndFrame()
		wantButton(t, &tick(&l).Sample, b, true, false, true)
		wantButton(t, &tick(&l).Sample, b, false, false, false)
	}
}

func TestKeyIsPressedOnceThenHeldThenReleased(t *testing.T) {
	var l Latch
	l.Set(KeyW, 1)
	wantButton(t, &tick(&l).Sample, KeyW, true, true, false)
	l.Set(KeyW, 1) // key repeat
	wantButton(t, &tick(&l).Sample, KeyW, false, true, false)
	l.Set(KeyW, 0)
	wantButton(t, &tick(&l).Sample, KeyW, false, false, true)
}

func TestClickArrivesWithWhatItsFrameFoundUnderIt(t *testing.T) {
	var l Latch
	l.Frame.Pointer = geom.Vec2{X: 5, Y: 6}
	l.Set(MouseLeft, 1)
	wantButton(t, &tick(&l).Sample, MouseLeft, false, false, false) // no frame has looked yet
	l.Frame.World, l.Frame.Picked, l.Frame.OverUI = geom.Vec2{X: 50, Y: 60}, someEntity(7), true
	l.EndFrame()
	l.Frame.Pointer, l.Frame.World = geom.Vec2{X: 9}, geom.Vec2{X: 90}
	l.EndFrame()

	s := tick(&l)
	if !s.Pressed(MouseLeft) || s.Pointer.X != 5 || s.World.X != 50 || s.Picked != someEntity(7) || !s.OverUI {
		t.Errorf("the click arrived as %+v", s.Sample)
	}
	l.EndFrame()
	if s := tick(&l); !s.Held(MouseLeft) || s.Pointer.X != 9 || s.World.X != 90 || s.Picked == someEntity(7) || s.OverUI {
		t.Errorf("the drag arrived as %+v", s.Sample)
	}
}

func TestPickMadeOnAReleaseReachesTheTick(t *testing.T) {
	for _, tickBetween := range []bool{false, true} {
		var l Latch
		l.Set(MouseLeft, 1)
		l.EndFrame()
		if tickBetween {
			tick(&l)
		}
		l.Set(MouseLeft, 0)
		l.Frame.Picked = someEntity(7)
		l.EndFrame()
		l.EndFrame()
		if s := tick(&l); !s.Released(MouseLeft) || s.Picked != someEntity(7) {
			t.Errorf("tick between press and release: %v; got %+v", tickBetween, s.Sample)
		}
	}
}

func TestTextWheelAndWidgetsAddUpUntilATickTakesThem(t *testing.T) {
	var l Latch
	for i, r := range []rune("hé") {
		l.Type(r)
		l.Scroll(1, -2)
		l.Frame.Widgets = append(l.Frame.Widgets, WidgetEvent{someEntity(1), float32(i)})
		l.EndFrame()
	}
	s := tick(&l)
	if string(s.Text) != "hé" || s.Wheel != (geom.Vec2{X: 2, Y: -4}) || len(s.Widgets) != 2 || s.Widgets[1].Value != 1 {
		t.Errorf("the first tick got %+v", s.Sample)
	}
	if s := tick(&l); len(s.Text)+len(s.Widgets) > 0 || s.Wheel != (geom.Vec2{}) {
		t.Errorf("the second tick got %+v", s.Sample)
	}
}

func TestEventsOfAPausedGameAreBounded(t *testing.T) {
	var l Latch
	for i := range 2 * maxEvents {
		l.Type('x')
		l.Frame.Widgets = append(l.Frame.Widgets, WidgetEvent{Value: float32(i)})
		l.EndFrame()
	}
	s := tick(&l)
	if len(s.Text) != maxEvents || len(s.Widgets) != maxEvents || s.Widgets[maxEvents-1].Value != 2*maxEvents-1 {
		t.Errorf("%d characters and %d widget events waited", len(s.Text), len(s.Widgets))
	}
}

func TestReleaseAllLetsGoOfEveryButton(t *testing.T) {
	var l Latch
	held := []Button{KeyA, MouseRight, PadLeftStickUp}
	for _, b := range held {
		l.Set(b, 1)
	}
	l.EndFrame()
	tick(&l)
	l.ReleaseAll()
	l.EndFrame()
	s := tick(&l)
	for _, b := range held {
		wantButton(t, &s.Sample, b, false, false, true)
	}
	wantButton(t, &s.Sample, KeyB, false, false, false)
}

func TestSticksHaveAValueAndAreHeldFromHalfWay(t *testing.T) {
	for _, c := range []struct {
		set, want float32
		held      bool
	}{{0.25, 0.25, false}, {0.5, 0.5, true}, {7, 1, true}, {-1, 0, false}, {float32(math.NaN()), 0, false}} {
		var l Latch
		l.Set(PadLeftStickUp, c.set)
		if s := tick(&l); s.Value(PadLeftStickUp) != c.want || s.Held(PadLeftStickUp) != c.held {
			t.Errorf("set to %v: value %v, held %v", c.set, s.Value(PadLeftStickUp), s.Held(PadLeftStickUp))
		}
	}
}
