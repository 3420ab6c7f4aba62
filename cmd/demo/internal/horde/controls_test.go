package horde

import (
	"image"
	"slices"
	"testing"

	"example.com/throng/app/user"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/hud"
	"example.com/throng/cmd/demo/internal/horde/look"
	"example.com/throng/cmd/demo/internal/horde/menu"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

const up, down, enter, escape = input.KeyUp, input.KeyDown, input.KeyEnter, input.KeyEscape

// atTitle starts the game with its menus, which keep their files in a folder.
func atTitle(t *testing.T, folder string) (game, *look.Options) {
	g, looks := begun(t, scene.Options{}), &look.Options{Lights: true}
	check(t, menu.Install(g.App, menu.Config{Folder: user.Folder(folder), Title: true, Link: new(scene.Link), HUD: new(hud.HUD), Looks: looks}))
	g.frames(4)
	return g, looks
}

func (g game) shows(text string) bool {
	q := g.Local.Query()
	labels := arche.Read[ui.Label](q)
	for c := range q.Chunks {
		if slices.ContainsFunc(labels.In(c), func(l ui.Label) bool { return l.Text == text }) {
			return true
		}
	}
	return false
}

func (g game) wantScreen(heading string) {
	g.t.Helper()
	for _, each := range []string{"HORDE", "Paused", "Choose an upgrade", "Screen shake", "Dawn has come", "The beacon is out"} {
		if g.shows(each) != (each == heading) {
			g.t.Fatalf("%q is shown: %v; want the screen %q", each, g.shows(each), heading)
		}
	}
}

func TestAGameIsSavedInThePauseAndContinuedInAnotherRun(t *testing.T) {
	folder := t.TempDir()
	g, _ := atTitle(t, folder)
	g.wantScreen("HORDE")
	g.tap(enter)
	g.wantScreen("")
	g.tap(input.Key2, input.KeyF, escape)
	g.wantScreen("Paused")
	saved := *g.night
	g.tap(down, enter, down, down, enter)
	g.wantScreen("HORDE")
	if saved.Standing[rules.Ballista] != 1 || g.night.Standing[rules.Ballista] != 0 {
		t.Fatalf("%v stood in the game, and %v stand behind the title", saved.Standing, g.night.Standing)
	}

	g, _ = atTitle(t, folder)
	g.tap(down, enter)
	g.wantScreen("")
	if ran := g.night.Ticks - saved.Ticks; g.night.Standing != saved.Standing || ran < 1 || ran > 4 {
		t.Errorf("the game continued %d ticks on, with %v", ran, g.night.Standing)
	}
}

func TestOptionsAndKeysOutlastTheRun(t *testing.T) {
	folder := t.TempDir()
	g, _ := atTitle(t, folder)
	g.tap(down, enter)
	g.wantScreen("Screen shake")
	g.tap(down, enter, up, up, up, up, up, enter, input.KeyB, escape) // the lights, and the key that builds
	g.wantScreen("HORDE")

	g, looks := atTitle(t, folder)
	g.tap(enter, input.KeyF)
	before := g.night.Standing[rules.Wall]
	g.tap(input.KeyB)
	if looks.Lights || before != 0 || g.night.Standing[rules.Wall] != 1 {
		t.Errorf("the lights are on: %v; F built %d walls, and with B there are %d", looks.Lights, before, g.night.Standing[rules.Wall])
	}
}

func TestUpgradesPauseTheGameUntilTheLastIsChosen(t *testing.T) {
	g, _ := atTitle(t, t.TempDir())
	g.tap(enter, input.KeyE)
	g.wantScreen("")
	g.night.Level = 2
	g.tap(input.KeyE)
	p, ticks := &g.night.Players[0], g.night.Ticks
	second := p.Offer[1]
	g.tap(input.KeyRight, enter)
	g.wantScreen("Choose an upgrade")
	if p.Ranks[second] != 1 || g.night.Ticks != ticks || !g.shows(p.Offer[2].Effect()) {
		t.Errorf("after one choice and %d ticks, the player is %+v", g.night.Ticks-ticks, *p)
	}
	g.tap(enter)
	g.wantScreen("")
	if p.Chosen != 2 || g.night.Ticks == ticks {
		t.Errorf("%d were chosen, and the game has run %d ticks", p.Chosen, g.night.Ticks-ticks)
	}
}

func TestAnEndingOffersAnotherNight(t *testing.T) {
	g, _ := atTitle(t, t.TempDir())
	g.tap(enter)
	g.night.Beacon = 0
	g.until("the ending", 3, func() bool { return g.shows("The beacon is out") })
	g.frames(2)
	g.tap(enter)
	g.wantScreen("")
	if g.night.Outcome != rules.Undecided {
		t.Error("no night has begun")
	}
}

func TestAQuickStrokeOfTheMouseLaysAWallWithNoGap(t *testing.T) {
	g := begun(t, scene.Options{})
	g.frames(60) // for the view to settle
	g.pointAt(g.cell(4, 0))
	g.latch.Set(input.MouseLeft, 1)
	g.frames(2)
	g.pointAt(g.cell(4, 5))
	g.frames(6)
	g.latch.Set(input.MouseLeft, 0)
	g.pointAt(g.cell(4, 2))
	g.tap(input.MouseRight)
	for y := range 7 {
		if want := y != 2 && y != 6; g.built(g.cell(4, 0).Add(image.Pt(0, y))) != want {
			t.Errorf("cell %d of the stroke has a wall: %v", y, !want)
		}
	}
}

func TestATapBetweenTwoTicksLetsOffANova(t *testing.T) {
	g := begun(t, scene.Options{})
	g.tap(input.KeySpace)
	if g.night.Players[0].Charge == 0 {
		t.Error("it is still charged")
	}
}
