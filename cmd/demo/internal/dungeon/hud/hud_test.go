package hud

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
)

// fake is a backend that keeps what it was last told.
type fake struct {
	gauges  [gauges][2]float32
	slot    int
	notice  string
	opacity float32
}

func (f *fake) Gauge(which Gauge, value, limit float32) { f.gauges[which] = [2]float32{value, limit} }
func (f *fake) Weapon(slot int)                         { f.slot = slot }
func (f *fake) Notice(text string, opacity float32)     { f.notice, f.opacity = text, opacity }
func (f *fake) open(*arche.Scope) Backend               { return f }

// newRun returns a world whose hero has a blade and then a gun.
func newRun(t *testing.T, open func(*arche.Scope) Backend) (w *arche.World, hero, gun arche.Entity) {
	w = arche.NewWorld(arche.Config{Workers: 1})
	t.Cleanup(w.Close)
	if err := w.AddSystems(append(ui.Systems(), System(open))...); err != nil {
		t.Fatal(err)
	}
	hero = w.Spawn(arche.With(rules.Health{Now: 40.2, Max: 100}), arche.With(rules.Mana{Now: 5, Max: 50}), arche.With(rules.Hands{Slot: 1}))
	for _, weapon := range []rules.Weapon{{}, {Ammo: 7, Magazine: 12, ReloadTime: 2}} {
		gun = w.Spawn(arche.With(weapon))
		if err := sim.Attach(w, gun, hero, sim.KeepLocal); err != nil {
			t.Fatal(err)
		}
	}
	*arche.Resource[rules.Run](w) = rules.Run{Hero: hero, Depth: 2, Points: 300}
	*arche.Resource[rules.Tally](w) = rules.Tally{Deepest: 3, Best: 900}
	return w, hero, gun
}

func TestGaugesShowTheHeroAndTheRun(t *testing.T) {
	var f fake
	w, _, _ := newRun(t, f.open)
	w.Frame(0, 0)
	if want := (fake{gauges: [gauges][2]float32{{40.2, 100}, {5, 50}, {7, 12}, {2, 3}, {300, 900}}, slot: 1}); f != want {
		t.Errorf("got %+v, want %+v", f, want)
	}
}

func TestAmmoBarFillsDuringAReload(t *testing.T) {
	var f fake
	w, _, gun := newRun(t, f.open)
	*arche.Edit[rules.Weapon](w, gun) = rules.Weapon{Magazine: 12, ReloadTime: 2, Reloading: 0.5}
	w.Frame(0, 0)
	if f.gauges[Ammo] != [2]float32{9, 12} {
		t.Errorf("three quarters through, ammo reads %v", f.gauges[Ammo])
	}
}

func TestDeadHerosBarsAreEmptyButTheScoreStays(t *testing.T) {
	var f fake
	w, hero, _ := newRun(t, f.open)
	w.Frame(0, 0)
	w.Despawn(hero)
	w.Frame(0, 0)
	if f.gauges != [gauges][2]float32{Depth: {2, 3}, Score: {300, 900}} {
		t.Errorf("gauges read %v", f.gauges)
	}
}

func TestNoticeShowsTheLatestNewsAndFades(t *testing.T) {
	var f fake
	w, _, _ := newRun(t, f.open)
	arche.Send(w, rules.RoomCleared, rules.StairsOpened, rules.HeroFired)
	for _, frame := range []struct{ dt, opacity float32 }{{0, 1}, {noticeTime - fadeTime/2, 0.5}, {fadeTime, 0}} {
		w.Frame(frame.dt, 0)
		if f.notice != "The stairs are open" || f.opacity != frame.opacity {
			t.Errorf("%q at %v, want %v", f.notice, f.opacity, frame.opacity)
		}
	}
}

func TestWidgetsShowTheHUDInUIElements(t *testing.T) {
	w, _, _ := newRun(t, Widgets)
	held, put, screen := gpu.RGB(1, 0, 0), gpu.RGB(2, 0, 0), arche.Entity{}
	bar := ui.Spawn(w, screen, arche.With(Readout{Health}), arche.With(ui.Label{}), arche.With(ui.Progress{}))
	notice := ui.Spawn(w, screen, arche.With(Notice{}), arche.With(ui.Label{}))
	first := ui.Spawn(w, screen, arche.With(Slot{0, held, put}), arche.With(ui.Box{}))
	second := ui.Spawn(w, screen, arche.With(Slot{1, held, put}), arche.With(ui.Box{}))
	arche.Send(w, rules.RoomCleared)
	w.Frame(0, 0)
	if values, fill := arche.Edit[ui.Label](w, bar).Values, arche.Edit[ui.Progress](w, bar).Value; values != [4]float64{41, 100} || fill < 0.4 || fill > 0.41 {
		t.Errorf("the bar reads %v, and is %v full", values, fill)
	}
	if arche.Edit[ui.Box](w, first).Color != put || arche.Edit[ui.Box](w, second).Color != held {
		t.Error("the second slot alone must be lit")
	}
	if text := arche.Edit[ui.Label](w, notice).Text; text != "Room cleared" {
		t.Errorf("the notice is %q", text)
	}
}
