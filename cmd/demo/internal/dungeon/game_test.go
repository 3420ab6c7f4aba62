package dungeon

import (
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// A game is the whole dungeon, as the demo installs it. Any warning fails its test.
type game struct {
	*app.App
	t   *testing.T
	run *rules.Run
}

func open(t *testing.T, config app.Config, autoplay bool) *game {
	t.Helper()
	config.Files, config.World.Warn = files, func(err error) { t.Error(err) }
	a, err := app.New(config)
	if err != nil {
		t.Fatal(err)
	}
	if config.Window == nil {
		t.Cleanup(a.Close)
	}
	if err := install(a, scene.Options{Autoplay: autoplay}); err != nil {
		t.Fatal(err)
	}
	return &game{a, t, arche.Resource[rules.Run](a.World)}
}

func botGame(t *testing.T, seed uint64, workers int) *game {
	return open(t, app.Config{World: arche.Config{Seed: seed, Workers: workers}}, true)
}

// started returns a game that a person has just begun.
func started(t *testing.T, config app.Config) *game {
	config.World.Workers = 1
	g := open(t, config, false)
	g.tap(input.KeyEnter)
	g.frames(2)
	return g
}

// frames runs a tick in each.
func (g *game) frames(n int) {
	for range n {
		g.Update(time.Second/60 + 1)
	}
}

// ticks skips drawing, which is most of the work, and returns the hash.
func (g *game) ticks(n int) uint64 {
	for range n {
		g.World.Step()
	}
	return g.World.Hash()
}

func (g *game) latch() *input.Latch { return arche.Resource[input.Latch](g.World) }

func (g *game) tap(b input.Button) {
	g.latch().Set(b, 1)
	g.latch().Set(b, 0)
	g.frames(2)
}

func (g *game) scene() string       { return g.World.Text(arche.Resource[app.Scenes](g.World).Current()) }
func (g *game) tally() *rules.Tally { return arche.Resource[rules.Tally](g.World) }

func (g *game) wantScene(name string) {
	g.t.Helper()
	if g.scene() != name {
		g.t.Fatalf("the scene is %q, want %q", g.scene(), name)
	}
}

func (g *game) at(e arche.Entity) geom.Vec3 {
	t, _ := arche.Get[sim.Transform](g.World, e)
	return t.Position
}

// each returns every T in the world, those of prefabs too if asked.
func each[T any](g *game, prefabs bool) (entities []arche.Entity, components []T) {
	q := g.World.Query()
	handle := arche.Read[T](q)
	if prefabs {
		arche.MaybeRead[arche.Disabled](q)
	}
	for c := range q.Chunks {
		entities, components = append(entities, c.Entities()...), append(components, handle.In(c)...)
	}
	return entities, components
}
