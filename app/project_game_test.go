package app_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
)

const playFile, projectFile = "scenes/play.json", "project.json"

type Hero struct {
	Health   int
	Mood     Mood
	Weapon   arche.Entity
	Portrait arche.Name
	Tint     gpu.Color
}

func (h *Hero) Defaults() { h.Health = 100 }

type Mood uint8

func (m Mood) String() string { return [...]string{"calm", "grim"}[m] }

// A game is an app with the kept project's files, in memory, and the systems that they ask for.
type game struct {
	*app.App
	t            testing.TB
	files        fstest.MapFS
	constructors app.Constructors
	script       map[int64][]app.SceneChange // what the system "script" sends on each tick
	warnings     []string
}

func newGame(t testing.TB, workers int) *game {
	g := &game{t: t, files: fstest.MapFS{}, script: map[int64][]app.SceneChange{}}
	for _, name := range []string{projectFile, playFile, "scenes/pause.json"} {
		data, err := fs.ReadFile(os.DirFS("testdata/project-v1"), name)
		g.must(err)
		g.files[name] = &fstest.MapFile{Data: data}
	}
	var err error
	warn := func(err error) { g.warnings = append(g.warnings, err.Error()) }
	g.App, err = app.New(app.Config{Files: g.files, World: arche.Config{Workers: workers, Warn: warn}})
	g.must(err)
	t.Cleanup(g.Close)
	g.constructors = app.Constructors{"wear": wear, "script": func(app.Settings) (arche.System, error) {
		return arche.System{Setup: func(s *arche.Scope) arche.Job {
			changes := arche.Emit[app.SceneChange](s)
			return func(c *arche.Chunk) { changes.Send(c, g.script[c.Tick()]...) }
		}}, nil
	}}
	return g
}

func wear(settings app.Settings) (arche.System, error) {
	var config struct{ Rate int }
	err := settings.Decode(&config)
	return arche.System{Setup: func(s *arche.Scope) arche.Job {
		heroes := arche.Write[Hero](s)
		return func(c *arche.Chunk) {
			for i := range c.Len() {
				heroes.In(c)[i].Health -= config.Rate
			}
		}
	}}, err
}

func loadedGame(t testing.TB) *game {
	g := newGame(t, 1)
	g.must(g.load())
	return g
}

func (g *game) load() error { return g.LoadProject(projectFile, g.constructors) }

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) edit(file, from, to string) {
	g.t.Helper()
	text := string(g.files[file].Data)
	if !strings.Contains(text, from) {
		g.t.Fatalf("%s has no %s", file, from)
	}
	g.files[file].Data = []byte(strings.Replace(text, from, to, 1))
}

func (g *game) steps(n int) {
	for range n {
		g.Step()
	}
}

func (g *game) hero() (arche.Entity, Hero) {
	q := g.World.Query()
	heroes := arche.Read[Hero](q)
	for c := range q.Chunks {
		return c.Entities()[0], heroes.In(c)[0]
	}
	return arche.Entity{}, Hero{}
}

func (g *game) open() string {
	var names []string
	for _, name := range arche.Resource[app.Scenes](g.World).Open {
		names = append(names, g.World.Text(name))
	}
	return strings.Join(names, " ")
}

func (g *game) wantWarnings(parts ...string) {
	g.t.Helper()
	if len(g.warnings) != len(parts) {
		g.t.Fatalf("got the warnings %q, want %d", g.warnings, len(parts))
	}
	for i, part := range parts {
		if !strings.Contains(g.warnings[i], part) {
			g.t.Errorf("got the warning %q, want one with %q", g.warnings[i], part)
		}
	}
}
