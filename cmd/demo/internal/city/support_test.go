package city

import (
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

const (
	// town is enough agents to fill the smallest city as densely as any other.
	town = 32 * agentsPerBlock
	// village has every kind of agent, and is quick.
	village = 1000

	tickTime = time.Second/60 + 1
)

// A game is a headless run of the scene.
type game struct {
	*app.App
	t     testing.TB
	view  *gpu.View
	latch *input.Latch
}

func emptyGame(t testing.TB, workers int) game {
	t.Helper()
	a, err := app.New(app.Config{World: arche.Config{Workers: workers, Seed: 1, Warn: func(err error) { t.Error(err) }}})
	check(t, err)
	t.Cleanup(a.Close)
	check(t, install(a, scene.Options{}))
	return game{a, t, arche.Resource[gpu.View](a.World), arche.Resource[input.Latch](a.World)}
}

func newGame(t testing.TB, agents, workers int) game {
	t.Helper()
	g := emptyGame(t, workers)
	check(t, populate(g.App, scene.Options{Entities: agents}))
	g.Update(0)
	return g
}

// reloaded returns a new game that starts from a save of g.
func (g game) reloaded(workers int) game {
	g.t.Helper()
	save, err := g.World.Save("city")
	check(g.t, err)
	save, err = arche.ParseSave(save.Bytes())
	check(g.t, err)
	next := emptyGame(g.t, workers)
	check(g.t, next.World.Load(save))
	return next
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// step runs ticks with no frames.
func (g game) step(ticks int) {
	for range ticks {
		g.World.Step()
	}
}

// play runs ticks with a frame after each.
func (g game) play(ticks int) {
	for range ticks {
		g.Update(tickTime)
	}
}

func (g game) tap(b input.Button) {
	g.latch.Set(b, 1)
	g.play(1)
	g.latch.Set(b, 0)
	g.play(1)
}

// all returns the entities that have a T.
func all[T any](g game) (entities []arche.Entity) {
	q := g.World.Query()
	arche.Require[T](q)
	for c := range q.Chunks {
		entities = append(entities, c.Entities()...)
	}
	return entities
}

func get[T any](g game, e arche.Entity) T {
	component, ok := arche.Get[T](g.World, e)
	if !ok {
		g.t.Fatalf("%v has no %T", e, component)
	}
	return component
}

func (g game) position(e arche.Entity) geom.Vec3 { return get[sim.Transform](g, e).Position }
func (g game) drawn(e arche.Entity) geom.Vec3    { return get[interp.Pose](g, e).Position }

func (g game) image(e arche.Entity) string { return g.World.Text(get[gpu.Sprite](g, e).Image) }

func (g game) lookAt(e arche.Entity) { g.view.Center = g.drawn(e).Vec2() }

func (g game) first(k kind) arche.Entity {
	for _, e := range all[agent](g) {
		if get[agent](g, e).Kind == k {
			return e
		}
	}
	g.t.Fatalf("there is no agent of kind %d", k)
	return arche.Entity{}
}

func apart(a, b geom.Vec2) float32 { return geom.XY(a.X-b.X, a.Y-b.Y).Len() }
