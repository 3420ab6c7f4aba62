package arche_test

import (
	"testing"

	"example.com/throng/arche"
)

func TestDebugBuildWarnsOfEasySlips(t *testing.T) {
	peek := func(s *arche.Scope) arche.Job {
		arche.ReadResource[glow](s)
		arche.Write[num](s)
		return func(*arche.Chunk) {}
	}
	type disabledHero struct {
		arche.Disabled
		HP int
	}
	for words, slip := range map[string]func(w *arche.World){
		"arche_test.num and *arche_test.num are two components":   func(w *arche.World) { w.Spawn(arche.With(num{}), arche.With(&num{})) },
		"arche_test.mass and *arche_test.mass are two components": func(w *arche.World) { w.Spawn(arche.With(&mass{}), arche.With(mass{})) },
		"arche.Value is used as a component":                      func(w *arche.World) { w.Spawn(arche.With(arche.With(num{}))) },
		"takes the traits of the arche.Disabled":                  func(w *arche.World) { w.Spawn(arche.With(disabledHero{})) },
		"reads arche_test.glow, which is presentation, and writes arche_test.num": func(w *arche.World) {
			must(t, w.AddSystems(arche.System{Name: "peek", Setup: peek}))
		},
	} {
		w, heard := listening(t)
		slip(w)
		if arche.Debug {
			wantWarning(t, heard, words)
		} else {
			want(t, "warnings outside a debug build", heard.String(), "")
		}
	}
}
