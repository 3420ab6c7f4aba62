package user_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/throng/app"
	"example.com/throng/app/user"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type own struct {
	Name   string
	Best   map[string]uint64 `json:"best_scores"`
	Gore   bool
	Unused int `json:"-"`
}

// A game is an app as its setup leaves it.
type game struct {
	*app.App
	own      own
	warnings []string
}

func newGame(t *testing.T) *game {
	g := &game{own: own{Name: "Player", Gore: true, Best: map[string]uint64{"first": 1}}}
	var err error
	g.App, err = app.New(app.Config{World: arche.Config{Warn: func(err error) { g.warnings = append(g.warnings, err.Error()) }}})
	check(t, err)
	t.Cleanup(g.Close)
	bindings := arche.Resource[input.Bindings](g.World)
	bindings.Bind("jump", input.KeySpace)
	bindings.Bind("fire", input.MouseLeft)
	arche.Resource[audio.Buses](g.World)[audio.Music].Volume = 0.5
	return g
}

// choose changes some of every kind of option. testdata/v1 holds the result.
func (g *game) choose() {
	g.Display = app.Display{Fullscreen: true, Monitor: `\\.\DISPLAY2`, Width: 800, Height: 600, NoVsync: true, FrameCap: 144}
	buses := arche.Resource[audio.Buses](g.World)
	buses[audio.Music].Volume, buses[audio.All].Volume, buses[7].Volume = 1, 0.3, 0
	latch := arche.Resource[input.Latch](g.World)
	latch.Rebind(0, "jump", input.KeyF13, input.PadB)
	latch.Rebind(0, "fire")
	latch.Rebind(2, "fire", input.KeyEnter)
	g.own.Name, g.own.Gore, g.own.Best["C:\\new"] = "Zoë \"{}\" <雨>\\n😀", false, 1<<63+1
}

func (g *game) options() string {
	latch, bindings := arche.Resource[input.Latch](g.World), arche.Resource[input.Bindings](g.World)
	text := fmt.Sprint(g.Display, *arche.Resource[audio.Buses](g.World), g.own)
	for player := range input.MaxPlayers {
		for action := range bindings.Actions {
			text += fmt.Sprintf("%q", slices.Collect(latch.Buttons(bindings, player, action)))
		}
	}
	return text
}

func folderWith(t *testing.T, text string) user.Folder {
	path := t.TempDir()
	check(t, os.WriteFile(filepath.Join(path, "options.json"), []byte(text), 0o600))
	return user.Folder(path)
}

func TestOptionsComeBackInTheNextRun(t *testing.T) {
	before, fresh := newGame(t), user.Folder(filepath.Join(t.TempDir(), "new", "game"))
	user.LoadOptions(fresh, before.App, &before.own)
	before.choose()
	check(t, user.StoreOptions(fresh, before.App, before.own))
	fixture, err := os.ReadFile("testdata/v1/options.json")
	check(t, err)

	for _, folder := range []user.Folder{fresh, folderWith(t, string(fixture))} {
		after := newGame(t)
		hash := after.World.Hash()
		user.LoadOptions(folder, after.App, &after.own)
		if got, want := after.options(), before.options(); got != want || len(after.warnings)+len(before.warnings) > 0 {
			t.Errorf("the options are\n%s, want\n%s\nwarnings: %q %q", got, want, before.warnings, after.warnings)
		}
		if after.World.Hash() != hash || arche.Resource[input.Latch](after.World).Players > 1 {
			t.Error("options changed the game")
		}
	}
}

func TestOptionsAsAPersonTypesThemAreReadAndTheRestKeepTheirDefaults(t *testing.T) {
	g, want := newGame(t), newGame(t)
	user.LoadOptions(folderWith(t, "\ufeff{\r\n// mine\r\n\"Display\": {\"FULLSCREEN\": true,},\r\n"+
		`"bindings": [{"jump": ["w"]}], "game": {"name": "C:\dir", /* gone */ "best_scores": {"first": 1.0}, "retired": [1, {"a": null},],},}`), g.App, &g.own)
	want.Display.Fullscreen, want.own.Name = true, `C:\dir`
	arche.Resource[input.Latch](want.World).Rebind(0, "jump", input.KeyW)
	if g.options() != want.options() || len(g.warnings) > 0 {
		t.Errorf("the options are\n%s, want\n%s\nwarnings: %q", g.options(), want.options(), g.warnings)
	}
}

func TestDamagedOptionsWarnGiveTheDefaultsAndAreKept(t *testing.T) {
	const good = `{"display": {"width": 5}, "volumes": {"ui": 0}, `
	for text, cause := range map[string]string{
		"":                                      "options.json",
		"\x00\x00\x00\x00":                      "options.json",
		`[1]`:                                   "options.json:1:1",
		good:                                    "options.json:1:",
		good + `"version": 2, "new": 1}`:        "version 2",
		good + `"bindings": [{"jump":["Sp"]}]}`: `no button is named "Sp"`,
		good + `"bindings": [{},{},{},{},{},{},{},{},{}]}`:         "at most 8",
		good + `"game": {"best_scores": {"first": 9}, "gore": 7}}`: "Gore",
		`{"volumes": {"music": 80}}`:                               "outside 0 to 10",
		`{"dispaly": {}}`:                                          `"display"`,
		strings.Repeat(" ", 1<<20) + "{}":                          "limit",
	} {
		g, folder := newGame(t), folderWith(t, text)
		earlier := filepath.Join(string(folder), "options.json.unread-1")
		check(t, os.WriteFile(earlier, []byte("earlier"), 0o600))
		defaults := g.options()
		user.LoadOptions(folder, g.App, &g.own)
		if g.options() != defaults || len(g.warnings) != 1 || !strings.Contains(g.warnings[0], cause) {
			t.Errorf("%.60q gave the options %s and the warnings %q", text, g.options(), g.warnings)
		}
		check(t, user.StoreOptions(folder, g.App, g.own))
		for name, want := range map[string]string{"options.json.unread-1": "earlier", "options.json.unread-2": text} {
			if kept, err := os.ReadFile(filepath.Join(string(folder), name)); err != nil || string(kept) != want {
				t.Errorf("%s holds %.60q, %v; want %.60q", name, kept, err, want)
			}
		}
	}
}

func TestOptionsThatCouldNotBeReadBackAreNotStored(t *testing.T) {
	g, folder := newGame(t), folderWith(t, "{}")
	g.own.Name = strings.Repeat("x", 1<<20)
	err := user.StoreOptions(folder, g.App, g.own)
	if old, _ := os.ReadFile(filepath.Join(string(folder), "options.json")); err == nil || string(old) != "{}" {
		t.Errorf("the error is %v, and the file holds %.20q", err, old)
	}
}

func TestSlotsAreSavedListedAndLoaded(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	folder, err := user.FolderFor("Zoë's game")
	check(t, err)
	if slots, err := folder.Slots(); !strings.HasPrefix(string(folder), home) || len(slots) > 0 || err != nil {
		t.Fatalf("the folder %s has %q, %v", folder, slots, err)
	}
	before, after := newGame(t), newGame(t)
	before.World.Spawn(arche.With(sim.At(3, 4)))
	save, err := before.World.Save("")
	check(t, err)
	check(t, folder.WriteSave("quick", save))
	check(t, folder.WriteSave("雨 1.5", save))
	check(t, user.StoreOptions(folder, before.App, before.own))
	if slots, err := folder.Slots(); err != nil || !reflect.DeepEqual(slots, []string{"quick", "雨 1.5"}) {
		t.Errorf("the slots are %q, %v", slots, err)
	}
	if _, err := folder.ReadSave("missing"); err == nil || !strings.Contains(err.Error(), "missing.save") {
		t.Errorf("an empty slot gave %v", err)
	}
	save, err = folder.ReadSave("雨 1.5")
	check(t, err)
	check(t, after.World.Load(save))
	if after.World.Hash() != before.World.Hash() {
		t.Error("the loaded world differs")
	}
}

func TestNameThatIsAPathOrADeviceIsRefused(t *testing.T) {
	g, folder := newGame(t), user.Folder(filepath.Join(t.TempDir(), "game"))
	save, err := g.World.Save("")
	check(t, err)
	for _, name := range []string{"", "..", "../up", `a\b`, "c:", "NUL", "com1.txt", "end.", "a\nb", strings.Repeat("x", 201)} {
		_, opening := user.FolderFor(name)
		_, reading := folder.ReadSave(name)
		for _, err := range []error{opening, reading, folder.WriteSave(name, save)} {
			if err == nil || !strings.Contains(err.Error(), " name ") {
				t.Errorf("%q gave %v", name, err)
			}
		}
	}
}
