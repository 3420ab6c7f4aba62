package level_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
	"example.com/throng/sim/tile"
)

type (
	Door struct {
		Key      arche.Entity
		MaxSpeed float32
		Paint    gpu.Color
		Sign     string
		Stops    []geom.Vec2
	}
	Chest struct {
		Gold int
		Note string
	}
	Jukebox struct{ Music arche.Name }
)

func xy(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// files is a copy of testdata that a test may change.
type files struct {
	fstest.MapFS
	t testing.TB
}

func fixtures(t testing.TB) files {
	f, disk := files{fstest.MapFS{}, t}, os.DirFS("testdata")
	must(t, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, "fuzz") {
			var data []byte
			data, err = fs.ReadFile(disk, name)
			f.put(name, string(data))
		}
		return err
	}))
	return f
}

func (f files) text(name string) string { return string(f.MapFS[name].Data) }

func (f files) put(name, text string) files {
	f.MapFS[name] = &fstest.MapFile{Data: []byte(text)}
	return f
}

func (f files) replace(name, old, now string) files {
	f.t.Helper()
	if !strings.Contains(f.text(name), old) {
		f.t.Fatalf("%s has no %q", name, old)
	}
	return f.put(name, strings.Replace(f.text(name), old, now, 1))
}

// A game has prefabs for what the fixtures hold.
type game struct {
	*app.App
	t        testing.TB
	config   level.Config
	warnings []string
	screen   screen
}

type screen struct{ frame gpu.Headless }

func (s *screen) Backend() gpu.Backend   { return &s.frame }
func (s *screen) Poll(*input.Latch) bool { return true }
func (s *screen) Present()               {}

func (g *game) draw(center geom.Vec2) []gpu.Quad {
	arche.Resource[gpu.View](g.World).Center = center
	g.Update(0)
	return g.screen.frame.Quads
}

func newGame(t testing.TB, f fs.FS) *game {
	g := &game{t: t, screen: screen{gpu.Headless{Width: 400, Height: 400}}}
	var err error
	g.App, err = app.New(app.Config{Files: f, Window: &g.screen, World: arche.Config{Workers: 1, Warn: func(err error) { g.warnings = append(g.warnings, err.Error()) }}})
	must(t, err)
	t.Cleanup(g.Close)
	w, off, fitted := g.World, arche.With(arche.Disabled{}), arche.With(collide.Collider{Solid: collide.All})
	g.config = level.Config{
		Prefabs: map[string]arche.Entity{
			"Door":  w.Spawn(off, fitted, arche.With(Door{Sign: "shut", Stops: []geom.Vec2{{}}})),
			"Chest": w.Spawn(off, fitted, arche.With(Chest{})),
			"Level": w.Spawn(off, arche.With(Jukebox{})),
		},
		Kinds:           map[string]tile.Kind{"Wall": tile.Solid()},
		CollisionLayers: []string{"walls", "doors"},
	}
	return g
}

func (g *game) load(path string) *level.Level {
	g.t.Helper()
	l, err := level.Load(g.App, path, g.config)
	must(g.t, err)
	return l
}

func (g *game) layer(l *level.Level, name string) level.Layer {
	g.t.Helper()
	layer, err := l.Layer(name)
	must(g.t, err)
	return layer
}

func (g *game) object(l *level.Level, name string) level.Object {
	g.t.Helper()
	object, err := l.Object(name)
	must(g.t, err)
	return object
}

func (g *game) wantWarnings(wanted ...string) {
	g.t.Helper()
	all := strings.Join(g.warnings, "\n")
	for _, want := range wanted {
		if !strings.Contains(all, want) {
			g.t.Errorf("no warning has %q:\n%s", want, all)
		}
	}
	if len(g.warnings) > len(wanted) {
		g.t.Errorf("there are other warnings:\n%s", all)
	}
}

func get[T any](g *game, e arche.Entity) T {
	g.t.Helper()
	value, ok := arche.Get[T](g.World, e)
	if !ok {
		g.t.Fatalf("entity %v has no %T", e, value)
	}
	return value
}

func (g *game) placeOf(e arche.Entity) geom.Vec2 { return get[sim.Transform](g, e).Position.Vec2() }

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

const polygonWarning = `tiles.tsx:16: the polygon of tile "tiles 2" collides as the box around it`
