package app_test

import (
	"errors"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func wantComponent[T comparable](g *game, e arche.Entity, want T) {
	g.t.Helper()
	if got, ok := arche.Get[T](g.World, e); !ok || got != want {
		g.t.Errorf("got %T %+v, want %+v", want, got, want)
	}
}

func TestVersion1ProjectLoads(t *testing.T) {
	g := loadedGame(t)
	w := g.World
	e, _ := g.hero()
	sword := sim.Children(w, e)[0]
	wantComponent(g, e, Hero{Health: 100, Mood: 1, Weapon: sword, Portrait: w.Name("art/new/hero.png"), Tint: gpu.RGB(255, 128, 0)})
	wantComponent(g, e, sim.Transform{Position: geom.XY(100, 50), Rotation: geom.Turn(math.Pi / 2), Scale: geom.XYZ(2, 2, 2)})
	wantComponent(g, e, sim.Velocity{Linear: geom.XY(60, 0)})
	wantComponent(g, e, sim.RigidBody{Mass: 3, Gravity: true})
	wantComponent(g, e, collide.Collider{Size: geom.XY(8, 16), Layer: 1, Solid: 1, Trigger: 1<<2 | 1<<7})
	wantComponent(g, e, collide.Responses{}.
		OnSolid(collide.All, collide.Response{Action: collide.Bounce, Restitution: 0.5}).
		OnSolid(1, collide.Response{Action: collide.Stick}))
	wantComponent(g, sword, sim.Local(sim.At(10, 0)))
	wantComponent(g, sword, app.Owner{Scene: w.Name("play")})
	if at, _ := arche.Get[sim.Transform](w, sword); at.Position.Sub(geom.XY(100, 70)).Len() > 1e-4 {
		t.Errorf("the sword is at %v", at.Position)
	}
	if gravity := arche.Resource[sim.Gravity](w).Acceleration; gravity != geom.XY(0, 60) || w.Len() != 3 || g.open() != "play" {
		t.Errorf("gravity %v, %d entities, open scenes %q", gravity, w.Len(), g.open())
	}
	g.steps(5)
	if _, hero := g.hero(); hero.Health != 90 {
		t.Errorf("health is %d after five ticks at a rate of 2", hero.Health)
	}
	g.wantWarnings()
}

func TestFilesSavedInOtherWaysLoadAlike(t *testing.T) {
	want := loadedGame(t).World.Hash()
	keys, closers := regexp.MustCompile(`"[\w.]+":`), regexp.MustCompile(`([^\s{\[,])(\s*[}\]])`)
	for name, change := range map[string]func(string) string{
		"byte-order mark":     func(s string) string { return "\uFEFF" + s },
		"CRLF":                strings.NewReplacer("\n", "\r\n").Replace,
		"UTF-16":              func(s string) string { return "\xFF\xFE" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" },
		"comments":            strings.NewReplacer(",\n", ", // one\n", ": ", ": /* two */ ").Replace,
		"trailing commas":     func(s string) string { return closers.ReplaceAllString(s, "$1,$2") },
		"backslashes":         strings.NewReplacer("scenes/", `scenes\`, "art/new/", `art\new\`).Replace,
		"escaped backslashes": strings.NewReplacer("scenes/", `.\\scenes\\`, "art/new/", `art\\new\\`).Replace,
		"letter case": func(s string) string {
			return strings.Replace(keys.ReplaceAllStringFunc(s, strings.ToUpper), `"PLAY":`, `"play":`, 1) // a name, not a key
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 1)
			for _, file := range g.files {
				file.Data = []byte(change(string(file.Data)))
			}
			g.must(g.load())
			if g.World.Hash() != want {
				t.Error("the hash differs")
			}
			g.wantWarnings()
		})
	}
}

func TestMistakeNamesFileLineAndFixAndLeavesTheRunningScene(t *testing.T) {
	for _, c := range [][4]string{
		{playFile, `"Velocity"`, `"Velocty"`, `:12:9: unknown component "Velocty"; did you mean "Velocity"?`},
		{playFile, `"mass"`, `"mas"`, `:13:24: unknown key "mas"; did you mean "mass"?`},
		{playFile, `"wear"`, `"were"`, `:3:27: unknown system "were"; did you mean "wear"?`},
		{playFile, `"Gravity"`, `"Gravty"`, `unknown resource "Gravty"; did you mean "Gravity"?`},
		{playFile, `"weapon": "sword"`, `"weapon": "swrod"`, `named "swrod"; did you mean "sword"?`},
		{playFile, `"grim"`, `"grin"`, `unknown mood "grin"; did you mean "grim"?`},
		{playFile, `"player"`, `"playr"`, `unknown layer "playr"; did you mean "player"?`},
		{playFile, `"player"`, `32`, `from 0 to 31`},
		{playFile, `["wall"]`, `1`, `a [list] of layers`},
		{playFile, `[100, 50]`, `100`, `should be [x, y] or [x, y, z]`},
		{playFile, `"#ff8000"`, `"orange"`, `not a colour`},
		{playFile, `"period": 4`, `"period": 3`, `a period of 1, 2, 4, 8 or 16`},
		{playFile, `"prefab"`, `"hero"`, `"hero" is given twice`},
		{playFile, `"Velocity"`, `"sim.Transform"`, `sim.Transform is given twice`},
		{playFile, `"name": "hero"`, `"Sprite": {}`, `put it inside "components"`},
		{playFile, `"Disabled"`, `"Parent"`, `unknown component "Parent"`},
		{playFile, `"Gravity"`, `"Assets"`, `unknown resource "Assets"`},
		{playFile, `"entities"`, `"entites"`, `did you mean "entities"?`},
		{playFile, `"mass": 3 },`, `"mass": 3 }`, `:14:`},
		{playFile, `"version": 1`, `"version": 2, "new": 0`, `version 2`},
		{"scenes/pause.json", `"Transform"`, `"Transfrom"`, `did you mean "Transform"?`},
		{projectFile, `"first": "play"`, `"first": "ply"`, `:4:3: unknown scene "ply"; did you mean "play"?`},
		{projectFile, `scenes/play.json`, `scenes/plai.json`, `did you mean "play.json"?`},
		{projectFile, `"settings"`, `"setting"`, `did you mean "settings"?`},
		{projectFile, `"script"`, `"wear"`, `"wear" is given twice`},
	} {
		t.Run(c[2], func(t *testing.T) {
			g := loadedGame(t)
			g.steps(3)
			before := g.World.Hash()
			g.edit(c[0], c[1], c[2])
			err := g.load()
			if err == nil || !regexp.MustCompile(`^app: `+c[0]+`:\d+:\d+: `).MatchString(err.Error()) || !strings.Contains(err.Error(), c[3]) {
				t.Errorf("got %v, want an error with %s", err, c[3])
			}
			if g.World.Hash() != before {
				t.Error("the world changed")
			}
			arche.Send(g.World, app.Push(g.World.Name("pause")))
			g.Step()
			if g.open() != "play pause" {
				t.Errorf("the old project's scenes are lost: %q is open", g.open())
			}
		})
	}
}

func TestSceneThatListsASystemTheProjectLacksSaysWhereToAddIt(t *testing.T) {
	g := newGame(t, 1)
	g.edit(projectFile, `"script"`, ``)
	if err := g.load(); err == nil || !strings.Contains(err.Error(), `"script" is not loaded; add it to "systems" in the project file`) {
		t.Errorf("got %v", err)
	}
}

func TestFirstLoadThatFailsSpawnsAndStartsNothing(t *testing.T) {
	g := newGame(t, 1)
	g.edit(playFile, `"Disabled"`, `"Disabld"`)
	if err := g.load(); err == nil {
		t.Fatal("it loaded")
	}
	if wear, _ := g.World.System("wear"); wear.Enabled || g.World.Len() != 0 || arche.Resource[sim.Gravity](g.World).Acceleration.Y != 980 {
		t.Errorf("%d entities, and %+v", g.World.Len(), wear)
	}
	g.edit(playFile, `"Disabld"`, `"Disabled"`)
	g.must(g.load())
	if g.World.Len() != 3 {
		t.Errorf("%d entities once it is mended", g.World.Len())
	}
	g.wantWarnings()
}

// idle returns a constructor for a system that does nothing.
func idle(system arche.System) func(app.Settings) (arche.System, error) {
	if system.Setup == nil {
		system.Setup = func(*arche.Scope) arche.Job { return func(*arche.Chunk) {} }
	}
	return func(app.Settings) (arche.System, error) { return system, nil }
}

func TestSystemThatFailsIsAWarningAndTheOthersLoad(t *testing.T) {
	g := newGame(t, 1)
	g.constructors["broken"] = func(app.Settings) (arche.System, error) { return arche.System{}, errors.New("no luck") }
	g.constructors["refused"] = idle(arche.System{Setup: func(s *arche.Scope) arche.Job { s.Fail(errors.New("bad set-up")); return nil }})
	g.constructors["fussy"], g.constructors["plain"] = wear, idle(arche.System{})
	g.constructors["follower"] = idle(arche.System{After: []string{"broken", "refused", "scrip"}})
	g.edit(projectFile, `"script"`, `"scrip", "broken", {"name": "fussy", "settings": {"rat": 1}},
		{"name": "plain", "settings": {"x": 1}}, "refused", "follower", "script"`)
	g.edit(playFile, `"script"`, `"scrip", "broken", "refused", "follower"`)
	g.must(g.load())
	g.wantWarnings(`project.json:12:5: system "scrip" is left out: no constructor is registered under that name; did you mean "script"?`,
		"no luck", `did you mean "rate"?`, `unknown key "x"`, "bad set-up")
	for _, name := range []string{"wear", "follower"} {
		if s, _ := g.World.System(name); !s.Enabled {
			t.Errorf("%s is not running", name)
		}
	}
}

func TestSystemsMayDependOnLaterOnes(t *testing.T) {
	g := newGame(t, 1)
	g.constructors["d"] = idle(arche.System{After: []string{"middle"}})
	g.constructors["c"] = idle(arche.System{Set: "middle", After: []string{"b"}})
	g.constructors["b"] = idle(arche.System{Set: "middle", After: []string{"a"}, Before: []string{"c"}})
	g.constructors["a"] = idle(arche.System{After: []string{"collision"}})
	g.edit(projectFile, `"script"`, `"d", "c", "b", "a", "script"`)
	g.must(g.load())
	order := ""
	for s := range g.World.Systems {
		if len(s.Name) == 1 {
			order += s.Name
		}
	}
	g.wantWarnings()
	if order != "abcd" {
		t.Errorf("the order is %s", order)
	}
}

// Velocity shares its short name with the engine's.
type Velocity struct{}

func TestShortNameOfTwoTypesIsAnError(t *testing.T) {
	g := newGame(t, 1)
	g.World.Register(arche.TypeOf[Velocity]())
	if err := g.load(); err == nil || !strings.Contains(err.Error(), `"app_test.Velocity" or "sim.Velocity"`) {
		t.Errorf("got %v", err)
	}
}

func TestInspectDescribesProjectsAndScenes(t *testing.T) {
	g := newGame(t, 1)
	for file, want := range map[string]app.FileInfo{
		projectFile: {Kind: "project", Scenes: []string{"pause", "play"}, First: "play", Systems: []string{"wear", "script"}, Entities: 4},
		playFile:    {Kind: "scene", Systems: []string{"defaults", "wear", "script"}, Entities: 3},
	} {
		if got, err := app.Inspect(g.files, file, g.constructors); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	for _, content := range []string{`{"frames": []}`, "RIFF", ""} {
		if _, err := app.Inspect(fstest.MapFS{"x": {Data: []byte(content)}}, "x", nil); !errors.Is(err, app.ErrNotProject) {
			t.Errorf("%q gave %v", content, err)
		}
	}
}

// FuzzLoadProject runs whatever loads, since a value that the files let through must not make a
// system panic.
func FuzzLoadProject(f *testing.F) {
	files := newGame(f, 1).files
	f.Add(files[projectFile].Data, files[playFile].Data)
	for _, t := range slices.Collect(loadedGame(f).World.Types) {
		f.Add([]byte(`{"scenes": {"a": "scenes/play.json"}}`),
			[]byte(`{"resources": {"`+t.Name()+`": {}}, "entities": [{"components": {"Transform": {}, "`+t.Name()+`": {}}, "children": [{}]}]}`))
	}
	f.Fuzz(func(t *testing.T, project, scene []byte) {
		g := newGame(t, 1)
		g.files[projectFile].Data, g.files[playFile].Data = project, scene
		if err := g.load(); err != nil {
			if g.World.Len() != 0 || !strings.HasPrefix(err.Error(), "app: ") {
				t.Fatalf("%d entities after: %v", g.World.Len(), err)
			}
			return
		}
		g.Update(2 * oneTick)
		g.must(g.load())
	})
}
