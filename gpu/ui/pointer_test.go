package ui_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func (r *rig) wantState(e arche.Entity, want string) {
	r.t.Helper()
	var states []string
	if r.box(e).Hovered() {
		states = append(states, "hovered")
	}
	if r.box(e).Held() {
		states = append(states, "held")
	}
	if r.box(e).Clicked() {
		states = append(states, "clicked")
	}
	if got := strings.Join(states, " "); got != want {
		r.t.Errorf("the widget is %q, want %q", got, want)
	}
}

func (r *rig) button(values ...arche.Value) (button arche.Entity, calls *int) {
	name, calls := r.handler("handler of " + string(rune('a'+r.Len())))
	return r.spawn(screen, append(values, at(10, 10, 100, 40), arche.With(ui.Button{Handler: name}))...), calls
}

func (r *rig) wantCalls(calls *int, want int) {
	r.t.Helper()
	if *calls != want {
		r.t.Errorf("the handler ran %d times, want %d", *calls, want)
	}
}

func TestAClickLastsOneFrameAndItsHandlerRunsInTheNextTick(t *testing.T) {
	r := newRig(t)
	button, calls := r.button()
	r.mouse(20, 20)
	r.wantState(button, "hovered")
	r.mouse(20, 20, down)
	r.wantState(button, "hovered held")
	r.Step()
	r.mouse(20, 20, up)
	r.wantState(button, "hovered clicked")
	r.frame()
	r.wantState(button, "hovered")
	r.wantCalls(calls, 0)
	r.Step()
	r.wantCalls(calls, 1)
	r.Step()
	r.wantCalls(calls, 1)
}

func TestAClickNeedsBothPressAndReleaseOnTheWidget(t *testing.T) {
	r := newRig(t)
	button, calls := r.button()
	r.mouse(20, 20, down)
	r.mouse(200, 20)
	r.wantState(button, "held")
	r.mouse(200, 20, up)
	r.wantState(button, "")
	r.mouse(200, 20, down)
	r.mouse(20, 20)
	r.wantState(button, "hovered")
	r.mouse(20, 20, up)
	r.Step()
	r.wantCalls(calls, 0)
}

func TestClicksQuickerThanAFrameCount(t *testing.T) {
	r := newRig(t)
	button, calls := r.button()
	r.mouse(20, 20, down, up)
	r.wantState(button, "hovered clicked")
	r.mouse(20, 20, down)
	r.mouse(20, 20, up, down)
	r.wantState(button, "hovered held clicked")
	r.mouse(20, 20, up)
	r.Step()
	r.wantCalls(calls, 3)
}

func TestTheTopmostEnabledWidgetIsHovered(t *testing.T) {
	r := newRig(t)
	top, _ := r.button(arche.With(gpu.Order{Layer: 1}))
	below, _ := r.button()
	r.spawn(screen, arche.With(ui.Label{Text: "labels do not get in the way"}), at(0, 0, 300, 300), arche.With(gpu.Order{Layer: 2}))
	r.mouse(20, 20)
	r.wantState(top, "hovered")
	r.wantState(below, "")
	arche.Edit[ui.Button](r.World, top).Disabled = true
	r.frame()
	r.wantState(top, "")
	r.wantState(below, "hovered")
	r.spawn(screen, arche.With(ui.Panel{Framed: true}), arche.With(gpu.Order{Layer: 3}))
	r.frame()
	r.wantState(below, "")
}

func TestADisabledWidgetIsNeverHoveredHeldOrClicked(t *testing.T) {
	r := newRig(t)
	button, calls := r.button()
	disable := func(disabled bool) { arche.Edit[ui.Button](r.World, button).Disabled = disabled }
	r.mouse(20, 20, down)
	disable(true)
	r.frame()
	r.wantState(button, "")
	r.mouse(20, 20, up, down)
	r.wantState(button, "")
	disable(false)
	r.mouse(20, 20, up)
	r.wantState(button, "hovered")
	r.mouse(20, 20, down, up)
	disable(true) // between the click and its tick
	r.Step()
	r.wantCalls(calls, 0)
}

func TestAHandlerMayDespawnItsWidgetWithClicksStillToCome(t *testing.T) {
	r := newRig(t)
	calls := 0
	ui.Handle(r.World, "close", func(w *arche.World, widget arche.Entity) { calls++; w.Despawn(widget) })
	r.spawn(screen, at(0, 0, 50, 50), arche.With(ui.Button{Handler: r.Name("close")}))
	r.mouse(20, 20, down, up)
	r.mouse(20, 20, down, up)
	r.Step()
	r.frame()
	if calls != 1 || len(r.backend.Quads) != 0 {
		t.Errorf("%d calls, and %d quads left", calls, len(r.backend.Quads))
	}
}

func TestAnUnknownHandlerIsAWarning(t *testing.T) {
	r := newRig(t)
	r.handler("start")
	r.spawn(screen, at(0, 0, 50, 50), arche.With(ui.Button{Handler: r.Name("strat")}))
	r.mouse(20, 20, down, up)
	r.Step()
	if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], `no handler "strat" was given to ui.Handle; did you mean "start"?`) {
		t.Errorf("got %q", r.warnings)
	}
}

func TestATickCanTellThatTheUITookAClick(t *testing.T) {
	r := newRig(t)
	r.button()
	r.spawn(screen, at(200, 0, 50, 50), arche.With(ui.Panel{Framed: true, Margin: 5}))
	r.spawn(screen, at(300, 0, 50, 50), arche.With(ui.Panel{}))
	r.spawn(screen, at(400, 0, 50, 50), arche.With(ui.Button{Disabled: true}))
	for x, want := range map[float32]bool{20: true, 150: false, 202: false, 220: true, 320: false, 420: true} {
		r.mouse(x, 20, down, up)
		r.mouse(700, 500) // the pointer has moved on by the time of the tick
		r.Step()
		if in := arche.Resource[input.State](r.World); !in.Pressed(input.MouseLeft) || in.OverUI != want {
			t.Errorf("for a click at %v, OverUI is %v", x, in.OverUI)
		}
	}
}

func TestThePointerIsMappedIntoEachWidgetsSpace(t *testing.T) {
	r := newRig(t)
	view := arche.Resource[gpu.View](r.World)
	view.ScreenZoom, view.Zoom, view.Center = 2, 4, geom.Vec2{X: 1000}
	onScreen, _ := r.button()
	inWorld := r.Spawn(arche.With(sim.At(1010, 0)), at(0, 0, 5, 5), arche.With(ui.Button{}))
	r.mouse(210, 90)
	r.wantState(onScreen, "hovered")
	r.mouse(450, 310)
	r.wantState(inWorld, "hovered")
}

func TestACheckboxTogglesInTheTickBeforeItsHandlerRuns(t *testing.T) {
	r := newRig(t)
	var seen []bool
	ui.Handle(r.World, "note", func(_ *arche.World, e arche.Entity) { seen = append(seen, get[ui.Checkbox](r, e).Checked) })
	box := r.spawn(screen, arche.With(ui.Checkbox{Handler: r.Name("note")}), arche.With(ui.Label{Text: "its text is part of it"}))
	r.mouse(60, 10, down, up)
	r.mouse(5, 10, down, up)
	if get[ui.Checkbox](r, box).Checked {
		t.Error("a frame checked it")
	}
	r.Step()
	if len(seen) != 2 || !seen[0] || seen[1] {
		t.Errorf("the handler saw %v", seen)
	}
}

func TestASliderFollowsADragInStepsAndStopsAtItsEnds(t *testing.T) {
	r := newRig(t)
	name, calls := r.handler("moved")
	// At size 20 the knob's radius is 11, so its middle travels from 11 to 111.
	slider := r.spawn(screen, at(0, 0, 122, 30), arche.With(ui.Label{Size: 20}), arche.With(ui.Slider{Min: 100, Max: 305, Step: 20, Value: 100, Handler: name}))
	r.mouse(61, 15, down)
	for _, step := range []struct{ x, want float32 }{{61, 200}, {62, 200}, {31, 140}, {900, 305}, {-50, 100}} {
		r.mouse(step.x, 400)
		r.Step()
		if got := get[ui.Slider](r, slider).Value; got != step.want || !arche.Resource[input.State](r.World).OverUI && step.x != 61 {
			t.Errorf("at %v the value is %v, want %v, with the pointer still the UI's", step.x, got, step.want)
		}
	}
	r.mouse(31, 400, up)
	r.mouse(90, 15)
	r.Step()
	if got := get[ui.Slider](r, slider).Value; got != 140 {
		t.Errorf("let go at 140, the value is %v", got)
	}
	r.wantCalls(calls, 5)
}

func TestWithNoUINoSystemRuns(t *testing.T) {
	r := newRig(t)
	r.Step()
	r.mouse(1, 1, down)
	for system := range r.Systems {
		if strings.HasPrefix(system.Name, "ui-") && system.Total != 0 {
			t.Errorf("%s ran", system.Name)
		}
	}
}

// form fills a world with one of everything, and returns a label that shows a number.
func (r *rig) form() (counter arche.Entity) {
	ui.Handle(r.World, "spawn", func(w *arche.World, _ arche.Entity) { w.Spawn(arche.With(sim.At(float32(w.Tick()), 0))) })
	panel := r.spawn(screen, at(0, 0, 200, 300), arche.With(ui.Panel{Layout: ui.Vertical, Framed: true}))
	r.spawn(panel, arche.With(ui.Slider{Max: 1e6}), arche.With(ui.Label{Text: "Volume {,.1}"}))
	r.spawn(panel, arche.With(ui.Button{Handler: r.Name("spawn")}), arche.With(ui.Label{Text: "Spawn"}))
	r.spawn(panel, arche.With(ui.Checkbox{}), arche.With(ui.Label{Text: "Check"}))
	r.spawn(panel, arche.With(ui.Progress{Value: 0.01}))
	r.spawn(panel, r.sprite(8, 8))
	return r.spawn(panel, arche.With(ui.Label{Text: "Score {}", Shadow: true}))
}

func TestARecordedRunReplaysToTheSameHashWithNoFrames(t *testing.T) {
	live, replay, random := newRig(t), newRig(t), rand.New(rand.NewPCG(5, 6))
	live.form()
	replay.form()
	var recording input.Recording
	before := live.Len()
	for range 300 {
		for range random.IntN(4) {
			live.mouse(200*random.Float32(), 150*random.Float32(), float32(random.IntN(2)))
		}
		recording.Append(&live.latch.Tick)
		live.Step()
	}
	for player := recording.Play(); player.Next(&replay.latch.Tick); {
		replay.Step()
	}
	if live.Hash() != replay.Hash() || live.Len() == before {
		t.Errorf("hashes are %x and %x, after %d clicks of the button", live.Hash(), replay.Hash(), live.Len()-before)
	}
}

func TestSteadyFramesAllocateNothingWhileNumbersChange(t *testing.T) {
	r := newRig(t)
	counter := r.form()
	arche.Resource[ui.Profiler](r.World).Shown = true
	r.mouse(100, 25, down)
	var n float32
	frame := func() {
		n++
		arche.Edit[ui.Label](r.World, counter).Values[0] = float64(n * n * n)
		r.Step()
		r.mouse(n/2, 25)
	}
	for range 130 { // until the profiler's graph is full
		frame()
	}
	memtest.Steady(t, 200, frame)
}

func TestLosingTheFocusOverAHeldButtonIsNoClick(t *testing.T) {
	r := newRig(t)
	_, calls := r.button()
	r.mouse(50, 30, down)
	r.latch.ReleaseAll()
	r.frame()
	r.latch.Set(input.MouseLeft, down) // and the same within one frame
	r.latch.ReleaseAll()
	r.frame()
	r.Step()
	r.wantCalls(calls, 0)

	r.latch.ReleaseAll() // the focus comes back with a click, before the next frame
	r.mouse(50, 30, down, up)
	r.Step()
	r.wantCalls(calls, 1)
}

func TestPressCountsWhereItWasMadeWithinAFrame(t *testing.T) {
	r := newRig(t)
	button, calls := r.button()
	r.mouse(300, 300)
	r.latch.Set(input.MouseLeft, down)
	r.mouse(50, 30)
	r.mouse(50, 30, up)
	r.Step()
	r.wantCalls(calls, 0)
	if arche.Resource[input.State](r.World).OverUI {
		t.Error("the UI took a press that was made beside it")
	}

	r.latch.Set(input.MouseLeft, down)
	r.mouse(300, 300)
	r.wantState(button, "held")
}
