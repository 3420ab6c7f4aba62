package art

import (
	"strings"
	"testing"

	"example.com/throng/gpu/atlas"
)

func TestEverythingFitsOnOnePage(t *testing.T) {
	a := atlas.New(nil)
	if err := Add(a); err != nil {
		t.Fatal(err)
	}
	if walk, err := a.Clip("hero#walk"); err != nil || len(walk.Frames) != 4 || a.Pages() != 1 {
		t.Errorf("the hero's walk is %+v (%v), on %d pages", walk, err, a.Pages())
	}
}

func TestOutlineHugsADrawingUnlessItIsBare(t *testing.T) {
	drawn, err := parse("color x #ff0000\r\nsheet dot\r\n. x\r\nsheet plain bare\r\nx.\r\n")
	if err != nil {
		t.Fatal(err)
	}
	dot, plain := drawn[0].formula(), drawn[1].formula()
	if dot.grid.Width != 3 || dot.pixel(1, 1, 1) != rgb(0xff0000) || dot.pixel(1, 0, 1).A == 0 || dot.pixel(1, 0, 0).A != 0 || dot.pixel(0, 0, 1).A != 0 {
		t.Error("the outline must touch the sides of the second frame's dot, and nothing else")
	}
	if plain.grid.Width != 2 || plain.pixel(0, 1, 0).A != 0 {
		t.Error("a bare drawing was outlined")
	}
}

func TestMistakeInADrawingNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"..":                     ":1: a picture starts",
		"sheet a\n..\n...":       ":3: each row of a must have 1 frames of 2 letters",
		"sheet a\n.q":            ":2: 'q' has no colour",
		"sheet a\nclip b soon 0": ":2: ",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
