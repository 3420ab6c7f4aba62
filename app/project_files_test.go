package app_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
)

func TestScenesThatAreNotEnteredCostAboutTheirFilesSize(t *testing.T) {
	g := newGame(t, 1)
	entity := `{"components": {"Transform": {"position": [100, 50], "scale": 2}, "Sprite": {"image": "white"}}},`
	scene := []byte(`{"entities": [` + strings.Repeat(entity, 200) + `]}`)
	listed, size := `"scenes": {"empty": "empty.json",`, 0
	for i := range 50 {
		g.files[fmt.Sprint(i)] = &fstest.MapFile{Data: scene}
		listed += fmt.Sprintf(`"%d": "%[1]d",`, i)
		size += len(scene)
	}
	g.files["empty.json"], g.files[projectFile] = &fstest.MapFile{Data: []byte("{}")}, &fstest.MapFile{Data: []byte("{" + listed + "}}")}
	before := memtest.Heap()
	g.must(g.load())
	if kept := memtest.Heap() - before; kept > int64(size)*3/2 {
		t.Errorf("%d kB of files keep %d kB", size>>10, kept>>10)
	}

	clear(g.files) // what was checked is what is entered
	arche.Send(g.World, app.Switch(g.World.Name("7")))
	g.Step()
	if g.World.Len() != 200 {
		t.Errorf("the scene has %d entities", g.World.Len())
	}
}

func TestAMessageNeverRepeatsALongOrUnprintableWord(t *testing.T) {
	for _, word := range []string{`"\u001b[2J"`, `"` + strings.Repeat("k", 1<<20) + `"`} {
		for _, c := range [][2]string{
			{playFile, `"Velocity"`}, {playFile, `"mass"`}, {playFile, `"wear"`}, {playFile, `"grim"`}, {playFile, `"player"`},
			{playFile, `"#ff8000"`}, {playFile, `"entities"`}, {projectFile, `"scenes/play.json"`}, {projectFile, `"script"`},
		} {
			g := newGame(t, 1)
			g.edit(c[0], c[1], word)
			err := g.load()
			said := fmt.Sprint(err, g.warnings)
			if err == nil || len(said) > 1000 || strings.Contains(said, "\x1b") {
				t.Errorf("%.10s for %s gives %d bytes: %.200q", word, c[1], len(said), said)
			}
		}
	}
}

func TestAWordLikeNoKnownOneGetsNoHint(t *testing.T) {
	g := newGame(t, 1)
	g.edit(playFile, `"Velocity"`, `"Zucchini"`)
	if err := g.load(); err == nil || !strings.HasSuffix(err.Error(), `unknown component "Zucchini"`) {
		t.Errorf("got %v", err)
	}
}
