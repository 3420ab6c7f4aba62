package app_test

import (
	"path/filepath"
	"slices"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
)

func TestPushedSceneStopsTheOneBelowAndKeepsItsEntities(t *testing.T) {
	g := loadedGame(t)
	g.script[3], g.script[10] = []app.SceneChange{app.Push(g.World.Name("pause"))}, []app.SceneChange{app.Pop()}
	g.steps(3)
	e, hero := g.hero()
	at, _ := arche.Get[sim.Transform](g.World, e)
	if g.open() != "play pause" || g.World.Len() != 4 {
		t.Fatalf("%q is open, with %d entities", g.open(), g.World.Len())
	}
	g.steps(7)
	wantComponent(g, e, at)
	wantComponent(g, e, hero)
	if g.open() != "play" || g.World.Len() != 3 {
		t.Fatalf("%q is open, with %d entities", g.open(), g.World.Len())
	}
	g.Step()
	if now, _ := arche.Get[sim.Transform](g.World, e); now.Position.X != at.Position.X+1 {
		t.Errorf("the hero went from %v to %v", at.Position, now.Position)
	}
}

func TestSceneEnablesExactlyItsSystems(t *testing.T) {
	g := loadedGame(t)
	arche.Send(g.World, app.Switch(g.World.Name("pause")))
	g.Step()
	for s := range g.World.Systems {
		if want := s.Set == "input" || s.Set == "drawing" || s.Name == "script" || s.Name == "scenes"; s.Enabled != want {
			t.Errorf("%s: enabled is %v", s.Name, s.Enabled)
		}
	}
	g.Clear()
	arche.Send(g.World, app.Switch(g.World.Name("play")))
	g.Step()
	if g.open() != "play" {
		t.Error("scenes can't be changed after Clear")
	}
}

func TestLeavingASceneDespawnsWhatItOwned(t *testing.T) {
	g := loadedGame(t)
	w := g.World
	hero, _ := g.hero()
	hat, stray := w.Spawn(), w.Spawn()
	g.must(sim.Attach(w, hat, hero, sim.KeepLocal))
	owned := []arche.Entity{hero, hat, w.Clone(hero), w.Spawn(arche.With(app.Owner{Scene: w.Name("play")}))}
	arche.Send(w, app.Push(w.Name("pause")), app.Switch(w.Name("play")))
	g.Step()
	if fresh, _ := g.hero(); slices.ContainsFunc(owned, w.Alive) || !w.Alive(stray) || !w.Alive(fresh) || w.Len() != 4 {
		t.Errorf("%d entities are left, and the stray is alive: %v", w.Len(), w.Alive(stray))
	}
}

func TestSenselessChangeIsAWarningAndChangesNothing(t *testing.T) {
	g := loadedGame(t)
	hero, _ := g.hero()
	arche.Send(g.World, app.Switch(g.World.Name("paws")), app.Push(g.World.Name("play")), app.Pop(), app.SceneChange{})
	g.Step()
	g.wantWarnings(`no scene "paws"; did you mean`, "open already", "no scene under", `no scene ""`)
	if g.open() != "play" || !g.World.Alive(hero) {
		t.Errorf("%q is open", g.open())
	}
}

func TestSceneChangesSurviveSnapshotsAndSaves(t *testing.T) {
	scripted := func(workers int) *game {
		g := newGame(t, workers)
		if workers > 1 {
			g.World.Name("so that names are numbered differently")
		}
		g.must(g.load())
		g.script[5] = []app.SceneChange{app.Push(g.World.Name("pause"))}
		g.script[12] = []app.SceneChange{app.Pop()}
		g.script[15] = []app.SceneChange{app.Switch(g.World.Name("play"))}
		return g
	}
	run := func(g *game) (hashes []uint64) {
		for range 10 {
			g.Step()
			hashes = append(hashes, g.World.Hash())
		}
		return hashes
	}
	g := scripted(1)
	g.steps(10) // paused
	var snapshot arche.Snapshot
	g.must(g.World.Snapshot(&snapshot))
	save, err := g.World.Save("")
	g.must(err)
	path := filepath.Join(t.TempDir(), "paused.save")
	g.must(save.WriteFile(path))
	want := run(g)

	g.World.Restore(&snapshot)
	if g.open() != "play pause" || !slices.Equal(run(g), want) {
		t.Error("the restored game went another way")
	}
	other := scripted(3)
	save, err = arche.ReadSave(path)
	g.must(err)
	g.must(other.World.Load(save))
	if other.open() != "play pause" || !slices.Equal(run(other), want) {
		t.Error("the loaded game went another way")
	}
}

func TestSteadyFramesOfAProjectAllocateNothing(t *testing.T) {
	g := loadedGame(t)
	frame := func() { g.Update(oneTick) }
	for range 20 {
		frame()
	}
	memtest.Steady(t, 50, frame)
}
