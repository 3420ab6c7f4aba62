package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"example.com/throng/app/level"
	"example.com/throng/internal/testenv"
)

const (
	town      = "maps/town.tmx"
	groundCSV = "<data encoding=\"csv\">\n0,0,0,4,\n0,2,0,2147483651,\n1,1,1,1\n"
)

var groundCells = []uint32{0, 0, 0, 4, 0, 2, 0, 2147483651, 1, 1, 1, 1}

// packed returns the start of a <data> element.
func packed(t testing.TB, method string, cells []uint32) string {
	var text bytes.Buffer
	encoded := base64.NewEncoder(base64.StdEncoding, &text)
	var w io.WriteCloser
	switch method {
	case "gzip":
		w = gzip.NewWriter(encoded)
	case "zlib":
		w = zlib.NewWriter(encoded)
	case "zstd":
		w, _ = zstd.NewWriter(encoded, zstd.WithEncoderConcurrency(1))
	default:
		w = encoded
	}
	must(t, errors.Join(binary.Write(w, binary.LittleEndian, cells), w.Close(), encoded.Close()))
	return fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n   %s\n", method, &text)
}

// outcome is all that a level simulates and shows.
func outcome(t *testing.T, f files, name string) string {
	g := newGame(t, f)
	l := g.load(name)
	return fmt.Sprint(g.World.Hash(), g.draw(xy(50, 20)), l.Bounds, len(g.warnings))
}

func TestMapsAsPeopleSaveThemLoadAlike(t *testing.T) {
	everyFile := func(change func(text string) string) func(files) {
		return func(f files) {
			for name := range f.MapFS {
				if path.Ext(name) != ".png" {
					f.put(name, change(f.text(name)))
				}
			}
		}
	}
	forms := map[string]func(files){
		"a byte-order mark": everyFile(func(text string) string { return "\ufeff" + text }),
		"CRLF":              everyFile(strings.NewReplacer("\n", "\r\n").Replace),
		"Windows paths":     everyFile(strings.NewReplacer(`"../`, `"..\`, `"..\/`, `"..\\`, `caves/`, `.\\caves\\`).Replace),
		"UTF-16": everyFile(func(text string) string {
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return text
		}),
		"an element for each cell": func(f files) {
			f.replace(town, groundCSV, `<data><tile gid="`+strings.ReplaceAll(strings.Trim(fmt.Sprint(groundCells), "[]"), " ", `"/><tile gid="`)+`"/>`)
		},
		"an embedded tileset": func(f files) {
			_, body, _ := strings.Cut(f.text("tiles.tsx"), "<tileset ")
			f.replace(town, `source="../tiles.tsx"/>`, strings.Replace(body, "tiles.png", "../tiles.png", 1))
			f.replace(town, `template="../chest.tx" x`, `name="chest" gid="6" x`).replace(town, `y="32"/>`, `y="32"><properties>
				<property name="gold" type="int" value="10"/><property name="note">Für Elise</property></properties></object>`)
			f.replace(town, `template="../chest.tx"`, "").replace(town, `value="99"/>`, `value="99"/><property name="note" value="Für Elise"/>`)
		},
	}
	for _, method := range []string{"", "gzip", "zlib", "zstd"} {
		forms["base64 "+method] = func(f files) { f.replace(town, groundCSV, packed(t, method, groundCells)) }
	}
	wantTown, wantCaves := outcome(t, fixtures(t), town), outcome(t, fixtures(t), "caves.ldtk")
	for form, change := range forms {
		f := fixtures(t)
		change(f)
		equal(t, form, outcome(t, f, `.\maps\town.tmx`), wantTown)
		equal(t, form+", as JSON", outcome(t, f, "maps/town.tmj"), wantTown)
		equal(t, form+", from LDtk", outcome(t, f, "caves.ldtk"), wantCaves)
	}
}

func TestAMistakeIsNamedWithItsPlaceAndChangesNothing(t *testing.T) {
	const caves = "caves.ldtk"
	for _, c := range []struct{ file, old, now, want string }{
		{town, "../tiles.tsx", "../grass.tsx", `maps/town.tmx:6: tileset "../grass.tsx" is missing`},
		{town, "../tiles.tsx", "../Tiles.tsx", `is stored as "tiles.tsx", and letter case counts`},
		{town, "../tiles.tsx", `C:\art\tiles.tsx`, `town.tmx:6: tileset "C:\\art\\tiles.tsx" has an absolute path`},
		{town, "../tiles.tsx", "../../tiles.tsx", "leads outside the folder"},
		{town, "../tiles.tsx", "../chest.tx", `town.tmx:6: "../chest.tx" is not a tileset`},
		{town, "0,2,0,", "0,9,0,", `town.tmx:11: layer "ground", column 1, row 1: tile id 9 is in no tileset`},
		{town, "0,2,0,", "0,x,0,", `town.tmx:11: layer "ground": value 6 should be a tile id, not "x"`},
		{town, "0,2,0,", "0,2,", `town.tmx:11: layer "ground" has 11 cells, but its size calls for 12`},
		{town, `gid="2147483654"`, `gid="77"`, `town.tmx:28: object "rich": tile id 77 is in no tileset`},
		{town, `"ground" width="4" height="3"`, `"ground" width="32768" height="32768"`, "town.tmx:11: 32768×32768 more cells pass the limit"},
		{town, "</map>", "", "the file ends too soon"},
		{town, "<point/>", "<point>", "town.tmx:34: the XML is broken"},
		{town, `tilewidth="16"`, `tilewidth="0"`, `town.tmx:2: "tilewidth" should be a whole number from 1`},
		{town, `type="int" value="99"`, `value="lots"`, `town.tmx:30: object "rich": property "gold": "Gold" should be a number`},
		{town, `value="doors"`, `value="dors"`, `town.tmx:24: object "gate": property "Collider.layer": unknown layer "dors"; did you mean "doors"?`},
		{"chest.tx", `<object name`, `<object template="chest.tx" name`, "town.tmx:27: templates form a cycle: chest.tx → chest.tx"},
		{"chest.tx", `gid="6"`, `gid="60"`, "chest.tx:4: tile id 60 is not in the template's tileset"},
		{"tiles.tsx", `tileid="4"`, `tileid="40"`, "tiles.tsx:25: the animation of tile 3 shows tile 40"},
		{caves, `"t": 6`, `"t": 60`, `caves.ldtk:37: tile id 60 is not in tileset "Tiles"`},
		{caves, "[0, 0, 1, 2]", "[0, 0, 1, 3]", `caves.ldtk:39: layer "Rock", column 1, row 1: the layer defines no value 3`},
		{caves, "caves/Deep", "caves/Gone", `caves.ldtk:43: level "caves/Gone.ldtkl" is missing`},
		{caves, `"defUid": 5`, `"defUid": 50`, "caves.ldtk:28: the project defines no entity with the uid 50"},
	} {
		g, name := newGame(t, fixtures(t).replace(c.file, c.old, c.now)), town
		if c.file == caves {
			name = caves
		}
		before := g.World.Hash()
		if _, err := level.Load(g.App, name, g.config); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s for %s, the error is %v; want %s", c.now, c.old, err, c.want)
		}
		equal(t, "the hash after an error", g.World.Hash(), before)
	}
}

func TestWhatTheGameDoesNotKnowIsNamed(t *testing.T) {
	g := newGame(t, fixtures(t).replace(town, `"sign"`, `"sing"`).replace(town, `name="start"`, `name="start" type="Dor"`).
		replace("tiles.tsx", `value="5"`, `value="500"`))
	g.load(town)
	g.wantWarnings(polygonWarning, `town.tmx:23: property "sing" is left out: the prefab of "Door" has no such field; did you mean "Sign"?`,
		`town.tmx:34: no prefab has the class "Dor"; did you mean "Door"?`, `tiles.tsx:21: property "cost" of tile "tiles 3" is left out`)

	g.config.Maps = []string{"Mooon"}
	for name, want := range map[string]string{"caves.ldtk": `did you mean "Moon"?`, "tiles.tsx": "this is a tileset", "tiles.png": level.ErrNotLevel.Error()} {
		if _, err := level.Load(g.App, name, g.config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v; want %s", name, err, want)
		}
	}
}

func TestDataThatInflatesPastItsSizeIsRefusedBeforeItTakesMemory(t *testing.T) {
	const cells = 4 << 20
	for _, method := range []string{"gzip", "zlib", "zstd"} {
		f := fixtures(t).replace(town, groundCSV, packed(t, method, make([]uint32, cells)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := level.Inspect(f, town)
		runtime.ReadMemStats(&after)
		if want := `town.tmx:11: layer "ground" unpacks to more than the 12 cells`; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v", method, err)
		}
		if taken := after.TotalAlloc - before.TotalAlloc; taken > cells {
			t.Errorf("%s took %d bytes", method, taken)
		}
	}
}

func TestOtherPeoplesLevelsLoad(t *testing.T) {
	folder, _ := testenv.Samples(t, "tiled/*")
	disk, loaded := os.DirFS(folder), 0
	must(t, fs.WalkDir(disk, ".", func(name string, _ fs.DirEntry, err error) error {
		kinds := []string{".tmx", ".tmj", ".world", ".ldtk", ".ldtkl"}
		if err != nil || !slices.Contains(kinds, path.Ext(name)) && path.Base(name) != "title.json" {
			return err
		}
		g := newGame(t, disk)
		if _, err := level.Load(g.App, name, level.Config{}); err != nil {
			t.Error(err)
		}
		g.Update(0)
		g.Close()
		loaded++
		return nil
	}))
	if loaded < 60 {
		t.Errorf("only %d files were found", loaded)
	}
}

// fuzz is given pairs of names: a file to replace, and the level to load then.
func fuzz(f *testing.F, names ...string) {
	clean := fixtures(f)
	for i := 0; i < len(names); i += 2 {
		f.Add(uint8(i/2), []byte(clean.text(names[i])))
	}
	f.Add(uint8(0), []byte(strings.Replace(clean.text(names[0]), groundCSV, packed(f, "zstd", groundCells), 1)))
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		i := int(which) * 2 % len(names)
		g := newGame(t, fixtures(t).put(names[i], string(data)))
		before := g.World.Len()
		l, err := level.Load(g.App, names[i+1], g.config)
		if err == nil {
			g.World.Step()
			g.draw(xy(50, 20))
			level.Unload(g.World, l.Entity)
		} else if !strings.HasPrefix(err.Error(), "level: ") {
			t.Errorf("the error is %v", err)
		}
		equal(t, "entities left", g.World.Len(), before)
	})
}

func FuzzTiledXML(f *testing.F) { fuzz(f, town, town, "tiles.tsx", town, "chest.tx", town) }

func FuzzTiledJSON(f *testing.F) {
	fuzz(f, "maps/town.tmj", "maps/town.tmj", "maps/land.world", "maps/land.world")
}

func FuzzLDtk(f *testing.F) {
	fuzz(f, "caves.ldtk", "caves.ldtk", "caves/Deep.ldtkl", "caves.ldtk", "caves/Deep.ldtkl", "caves/Deep.ldtkl")
}
