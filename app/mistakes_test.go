package app_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
)

// listening starts an app, and keeps its warnings.
func listening(t *testing.T) (*app.App, *strings.Builder) {
	heard := new(strings.Builder)
	return start(t, app.Config{World: arche.Config{Warn: func(err error) { fmt.Fprintln(heard, err) }}}), heard
}

func TestFieldsBesideAnEmbeddedSpriteAreHashed(t *testing.T) {
	type foe struct {
		gpu.Sprite
		HP int
	}
	a, _ := listening(t)
	e := a.World.Spawn(arche.With(foe{HP: 1}))
	before := a.World.Hash()
	arche.Edit[foe](a.World, e).HP = 2
	if a.World.Hash() == before {
		t.Error("the hash does not see HP")
	}
}

func TestDebugBuildWarnsOfATickThatMovesThingsByTheView(t *testing.T) {
	a, heard := listening(t)
	addSystem(t, a, arche.System{Name: "aim", Setup: func(s *arche.Scope) arche.Job {
		arche.ReadResource[gpu.View](s)
		arche.Write[sim.Transform](s)
		return func(*arche.Chunk) {}
	}})
	if strings.Contains(heard.String(), "reads gpu.View, which is presentation, and writes sim.Transform") != arche.Debug {
		t.Errorf("in a debug build: %v, the warnings are %q", arche.Debug, heard)
	}
}
