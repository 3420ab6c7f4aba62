package input

import (
	"strings"
	"testing"

	"example.com/throng/sim/geom"
)

func TestActionFollowsAnyOfItsButtons(t *testing.T) {
	var l Latch
	var bound Bindings
	bound.Bind("jump", KeyQ)
	bound.Bind("jump", KeySpace, PadRightTrigger)
	for i, step := range []struct {
		button Button
		value  float32
		want   Action
	}{
		{KeyQ, 1, Action{}},
		{PadRightTrigger, 0.25, Action{Value: 0.25}},
		{PadRightTrigger, 0.75, Action{Held: true, Pressed: true, Value: 0.75}},
		{KeySpace, 1, Action{Held: true, Pressed: true, Value: 1}},
		{PadRightTrigger, 0, Action{Held: true, Value: 1}},
		{KeySpace, 0, Action{Released: true}},
	} {
		l.Set(step.button, step.value)
		s := tick(&l)
		s.bindings = bound.actions
		if got := s.Action("jump"); got != step.want || s.Action("unbound") != (Action{}) {
			t.Errorf("step %d: %+v, want %+v", i, got, step.want)
		}
	}
}

func TestDiagonalDirectionIsNoFaster(t *testing.T) {
	var bound Bindings
	bound.Bind("right", KeyD)
	bound.Bind("up", KeyW)
	s := State{bindings: bound.actions}
	new(Bot).Hold(&s, KeyD, KeyW)
	if got := s.Direction("left", "right", "up", "down"); got != geom.XY(1, -1).Unit() {
		t.Errorf("direction = %v", got)
	}
}

func TestBotPressesHoldsAndReleasesLikeAPlayer(t *testing.T) {
	var l Latch
	var bot Bot
	l.Set(KeyA, 1)
	for _, want := range [][3]bool{{true, true, false}, {false, true, false}, {false, false, true}, {}} {
		s := tick(&l)
		if want[1] {
			bot.Hold(s, MouseLeft)
		} else {
			bot.Hold(s)
		}
		wantButton(t, &s.Sample, MouseLeft, want[0], want[1], want[2])
		if !s.Held(KeyA) {
			t.Error("the bot displaced the player's key")
		}
	}
}

func TestButtonsAreReadByNameInAnyCase(t *testing.T) {
	for want, name := range map[Button]string{KeyA: "keya", Key9: "9", KeyMenu: " Menu", MouseForward: "MouseForward", PadLeft: "PADLEFT", PadRightStickDown: "PadRightStickDown"} {
		var got Button
		if err := got.UnmarshalText([]byte(name)); err != nil || got != want {
			t.Errorf("%q is %v, %v; want %v", name, got, err, want)
		}
	}
	for want := range named() {
		text, _ := want.MarshalText()
		if got := Button(0); got.UnmarshalText(text) != nil || got != want {
			t.Errorf("%s came back as %v", text, got)
		}
	}
	if err := new(Button).UnmarshalText([]byte("Spase")); err == nil || !strings.Contains(err.Error(), `"Spase"`) {
		t.Errorf("a misspelt name gave %v", err)
	}
}
