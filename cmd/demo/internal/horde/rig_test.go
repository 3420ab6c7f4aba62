package horde

import (
	"image"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
	"example.com/throng/sim/tile"
)

const oneTick = time.Second/60 + 1

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// game is the scene, running.
type game struct {
	*app.App
	t     testing.TB
	night *rules.Night
	field *rules.Field
	latch *input.Latch
}

// open makes an app for the scene, in which any warning fails the test.
func open(t testing.TB, workers int) game { return openIn(t, nil, workers) }

func openIn(t testing.TB, window app.Window, workers int) game {
	t.Helper()
	config := arche.Config{Workers: workers, Seed: 1, Warn: func(err error) { t.Error(err) }}
	a, err := app.New(app.Config{World: config, Files: Scene().Files, LocalWorld: true, Window: window})
	check(t, err)
	t.Cleanup(a.Close)
	return game{a, t, arche.Resource[rules.Night](a.World), arche.Resource[rules.Field](a.World), arche.Resource[input.Latch](a.World)}
}

// play starts a night that lasts so many seconds, with a small horde.
func play(t testing.TB, workers, seconds int, o scene.Options) game {
	t.Helper()
	return open(t, workers).begin(seconds, o)
}

func (g game) begin(seconds int, o scene.Options) game {
	t := g.t
	t.Helper()
	o.Link = new(scene.Link)
	check(t, Scene().Install(g.App, o))
	*arche.Resource[rules.Settings](g.World) = rules.Settings{Seconds: seconds, Peak: 1500}
	check(t, Scene().Populate(g.App, o))
	return g
}

func (g game) frames(n int) {
	for range n {
		g.Update(oneTick)
	}
}

// until runs frames until something has happened, which must be within so many seconds.
func (g game) until(what string, seconds int, done func() bool) {
	g.t.Helper()
	for range 60 * seconds {
		g.frames(1)
		if done() {
			return
		}
	}
	g.t.Fatalf("%d seconds passed without %s: %v", seconds, what, stats(g.World))
}

func order[T any](g game, command T) {
	g.t.Helper()
	check(g.t, input.Issue(g.latch, 0, command))
	g.frames(1)
}

// tap presses and releases each button within one frame, and waits for what follows.
func (g game) tap(buttons ...input.Button) {
	for _, b := range buttons {
		g.latch.Set(b, 1)
		g.latch.Set(b, 0)
		g.frames(4)
	}
}

func (g game) pointAt(cell image.Point) {
	g.latch.Frame.Pointer = arche.Resource[gpu.View](g.World).FromWorld(rules.Center(cell).Vec2())
	g.frames(2)
}

// cell returns one that is counted from the beacon's.
func (g game) cell(x, y int) image.Point { return rules.CellAt(g.field.Home).Add(image.Pt(x, y)) }

func (g game) land() tile.Map {
	m, _ := arche.Get[tile.Map](g.World, g.field.Map)
	return m
}

func (g game) built(cell image.Point) bool { return g.land().At(g.field.Works, cell) != 0 }

// places returns where the entities that have a T are.
func places[T any](g game) (all []geom.Vec3) {
	q := g.World.Query()
	arche.Require[T](q)
	poses := arche.Read[sim.Transform](q)
	for c := range q.Chunks {
		for _, pose := range poses.In(c) {
			all = append(all, pose.Position)
		}
	}
	return all
}
