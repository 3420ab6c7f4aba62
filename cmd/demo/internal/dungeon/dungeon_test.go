package dungeon

import (
	"fmt"
	"slices"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/cmd/demo/internal/dungeon/look"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim/input"
)

func TestBotClearsThreeRoomsAndALevel(t *testing.T) {
	for seed := uint64(1); seed <= 3; seed++ {
		g := botGame(t, seed, 1)
		for g.World.Tick() < 20_000 && g.run.Depth < 2 && (!testing.Short() || g.tally().RoomsCleared < 3) {
			g.ticks(100)
		}
		if s := stats(g.World); s["rooms_cleared"] < 3 || s["kills"] < 10 || s["shots"] < s["kills"] || g.run.Depth < 2 && !testing.Short() {
			t.Errorf("seed %d: %v", seed, s)
		}
	}
}

func TestBotStartsAgainAfterDying(t *testing.T) {
	g := botGame(t, 1, 1)
	g.ticks(300)
	arche.Edit[rules.Health](g.World, g.run.Hero).Now = 0
	g.ticks(150)
	g.wantScene("play")
	if !g.World.Alive(g.run.Hero) || stats(g.World)["deaths"] != 1 {
		t.Errorf("the hero is %v, and the stats %v", g.run.Hero, stats(g.World))
	}
}

func (g *game) wantSame(other *game, what string) {
	g.t.Helper()
	if g.World.Hash() != other.World.Hash() {
		difference, _ := g.World.Diff(other.World)
		g.t.Fatalf("%s, at tick %d: %v", what, g.World.Tick(), difference)
	}
}

func TestHashIgnoresWorkersAndFrames(t *testing.T) {
	const ticks = 900
	want := botGame(t, 1, 1)
	want.ticks(ticks)
	for frames, workers := range []int{8, 2, 3} {
		g := botGame(t, 1, workers)
		for range ticks {
			g.World.Step()
			for range frames {
				g.World.Frame(0.01, 0.5)
			}
		}
		g.wantSame(want, fmt.Sprintf("%d workers and %d frames a tick", workers, frames))
	}
	if other := botGame(t, 2, 1); other.ticks(ticks) == want.World.Hash() {
		t.Error("another seed gave the same hash")
	}
}

// The constant holds on every processor. Update it after changing the rules, the prefabs or physics.
func TestGoldenDungeonHash(t *testing.T) {
	g := botGame(t, 1, 2)
	if got := g.ticks(3000); got != 0x5bc6465d82634976 {
		t.Errorf("got %#x", got)
	}
}

func TestLoadedGameGoesOnAlike(t *testing.T) {
	g := botGame(t, 1, 1)
	for _, ticks := range []int{20, 300, 433} { // in the menu, and in two fights
		g.frames(ticks)
		save, err := g.World.Save("")
		if err == nil {
			save, err = arche.ParseSave(save.Bytes())
		}
		loaded := botGame(t, 99, 3)
		if err == nil {
			err = loaded.World.Load(save)
		}
		if err != nil {
			t.Fatal(err)
		}
		g.wantSame(loaded, "straight after loading")
		g.ticks(200)
		loaded.frames(200)
		g.wantSame(loaded, "after playing on")
	}
}

// A second pass over the same fight finds every buffer grown.
func TestFightingFramesAllocateNothing(t *testing.T) {
	if arche.Debug || testing.Short() {
		t.Skip("debug checks and the race detector allocate")
	}
	g := botGame(t, 1, 1)
	g.frames(100)
	var start arche.Snapshot
	if err := g.World.Snapshot(&start); err != nil {
		t.Fatal(err)
	}
	g.frames(1500)
	g.World.Restore(&start)
	g.frames(10)
	memtest.None(t, func() { g.frames(1490) })
	if g.tally().RoomsCleared == 0 {
		t.Error("no room was cleared")
	}
}

func TestSystemsRunInTheirDeclaredOrder(t *testing.T) {
	var names []string
	for s := range started(t, app.Config{}).World.Systems {
		if s.Enabled {
			names = append(names, s.Name)
		}
	}
	for _, chain := range [][]string{
		{"input-tick", "bot", "commands", "orders", "knockback", "walking", "motion", "wielding", "hierarchy", "collision", "projectiles"},
		{"weapons", "damage", "poison", "death", "rooms", "cues", "remains", "levels", "figures", "animation"},
		{"framing", "camera", "terrain", "light", "auras", "sparks", "hud", "ui-layout", "minimap", "particles", "draw"},
	} {
		if got := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(chain, name) }); !slices.Equal(got, chain) {
			t.Errorf("got %v, want %v", got, chain)
		}
	}
}

func TestEveryPictureAndSoundThatAPrefabNamesExists(t *testing.T) {
	g := started(t, app.Config{})
	check := func(load func(string) error, names ...arche.Name) {
		for _, name := range slices.DeleteFunc(names, arche.Name.IsZero) {
			if err := load(g.World.Text(name)); err != nil {
				t.Error(err)
			}
		}
	}
	_, sprites := each[gpu.Sprite](g, true)
	for _, s := range sprites {
		check(g.Atlas.Load, s.Image)
	}
	_, animations := each[gpu.Animation](g, true)
	for _, a := range animations {
		check(g.Atlas.Load, a.Clip)
	}
	_, figures := each[look.Figure](g, true)
	for _, f := range figures {
		check(g.Atlas.Load, f.Idle, f.Walk)
	}
	_, cues := each[look.Cues](g, true)
	for _, c := range cues {
		check(g.Sounds.Load, c.Born.Sound, c.Hurt.Sound, c.Gone.Sound)
	}
}

func TestPausingStopsEverythingUntilResumed(t *testing.T) {
	g, unpaused := started(t, app.Config{}), started(t, app.Config{})
	g.latch().Set(input.KeyD, 1)
	unpaused.latch().Set(input.KeyD, 1)
	g.frames(5)
	g.tap(input.KeyEscape)
	g.wantScene("pause")
	at, pose := g.at(g.run.Hero), *arche.Edit[gpu.Animation](g.World, g.run.Hero)
	g.frames(30)
	if g.at(g.run.Hero) != at || *arche.Edit[gpu.Animation](g.World, g.run.Hero) != pose {
		t.Error("the hero moved while paused")
	}
	g.tap(input.KeyEscape)
	g.wantScene("play")
	unpaused.frames(7) // the ticks that the other has played
	if got, want := g.at(g.run.Hero), unpaused.at(unpaused.run.Hero); got != want || got == at {
		t.Errorf("the hero went on from %v to %v, want %v", at, got, want)
	}
}

// click presses the button with the given handler, where it is drawn.
func (g *game) click(handler string) {
	g.t.Helper()
	entities, buttons := each[ui.Button](g, false)
	i := slices.IndexFunc(buttons, func(b ui.Button) bool { return g.World.Text(b.Handler) == handler })
	if i < 0 {
		g.t.Fatalf("%s has no button for %q", g.scene(), handler)
	}
	g.latch().Frame.Pointer = arche.Edit[ui.Box](g.World, entities[i]).Rect().Center()
	g.frames(1)
	g.tap(input.MouseLeft)
	g.frames(2)
}

func TestButtonsLeadThroughEveryScene(t *testing.T) {
	g := open(t, app.Config{World: arche.Config{Workers: 1}}, false)
	g.frames(1)
	inMenu := g.World.Len()
	g.click("play")
	g.tap(input.KeyP)
	g.click("resume")
	g.wantScene("play")
	if g.tally().Shots > 0 {
		t.Error("a click on a button fired the gun")
	}
	first := slices.Clone(arche.Resource[level.Map](g.World).Rows)
	arche.Edit[rules.Health](g.World, g.run.Hero).Now = 0
	g.frames(70)
	g.wantScene("over")
	g.click("play")
	g.wantScene("play")
	if g.run.Depth != 1 || slices.Equal(first, arche.Resource[level.Map](g.World).Rows) {
		t.Error("a new run must start on a new first level")
	}
	g.tap(input.KeyEscape)
	g.click("menu")
	g.wantScene("menu")
	if g.World.Len() != inMenu {
		t.Errorf("%d entities are left over", g.World.Len()-inMenu)
	}
	g.click("quit")
	if g.Update(0) {
		t.Error("the app goes on after Quit")
	}
}
