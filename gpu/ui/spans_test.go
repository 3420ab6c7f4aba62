package ui_test

import (
	"log"
	"slices"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/memtest"
	"example.com/throng/internal/testenv"
)

func ExampleSpans() {
	game, err := app.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()
	w, name := game.World, "{Ace}"

	ui.Spawn(w, arche.Entity{},
		arche.With(ui.Label{Text: "Round {}: ", Values: [4]float64{3}}),
		arche.With(ui.Spans{List: []ui.Span{{Text: name, Color: gpu.RGB(255, 200, 60)}, {Text: " wins"}}}))
}

func TestSpansAreLiteralTextInTheirOwnColours(t *testing.T) {
	r := newRig(t)
	red, blue, white := gpu.RGB(255, 0, 0), gpu.RGB(0, 0, 255), gpu.Color{}
	e := r.spawn(screen, arche.With(ui.Label{Text: "{}", Values: [4]float64{123, 4}, Color: blue}),
		arche.With(ui.Spans{List: []ui.Span{{Text: "{}", Color: red}, {}, {Text: "é"}, {Text: "x", White: true}}}))
	want := func(colors ...gpu.Color) {
		t.Helper()
		r.frame()
		var got []gpu.Color
		for _, q := range r.backend.Quads {
			got = append(got, q.Tint)
		}
		if !slices.Equal(got, colors) {
			t.Errorf("the glyphs are %v, want %v", got, colors)
		}
	}
	want(blue, blue, blue, red, red, blue, white)
	memtest.Steady(t, 20, func() {
		arche.Edit[ui.Label](r.World, e).Values[0] += 7
		r.frame()
	})
	arche.Edit[ui.Label](r.World, e).Text = ""
	want(red, red, blue, white)
	// In Hebrew the first letter is on the right.
	list := arche.Edit[ui.Spans](r.World, e).List
	list[0].Text, list[2].Text, list[3].Text = "א", "בג", ""
	want(blue, blue, red)
	arche.Edit[ui.Spans](r.World, e).List = list[:1]
	want(red)
}

func TestLabelsAreSetAgainWhenFallbacksChange(t *testing.T) {
	_, data := testenv.Font(t, "noto/NotoNaskhArabic-Regular.ttf")
	r := newRig(t)
	e := r.spawn(screen, arche.With(ui.Spans{List: []ui.Span{{Text: "سلام"}}}))
	art := arche.Resource[gpu.Assets](r.World).Atlas
	if err := art.AddFont("arabic", data); err != nil {
		t.Fatal(err)
	}
	r.frame()
	boxes := r.box(e).Rect().Width
	if err := art.SetFallbacks("arabic"); err != nil {
		t.Fatal(err)
	}
	r.frame()
	if r.box(e).Rect().Width >= boxes {
		t.Errorf("the word is %v wide, and four boxes were %v", r.box(e).Rect().Width, boxes)
	}
}
