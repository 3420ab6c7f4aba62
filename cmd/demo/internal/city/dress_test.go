package city

import (
	"fmt"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
)

// shows reports whether an agent's sprite is a frame of a move, going by the atlas alone.
func (g game) shows(e arche.Entity, move string) bool {
	a := get[agent](g, e)
	clip, err := g.Atlas.Clip(fmt.Sprintf("city-%s-%d#%s", models()[a.Kind].Name, a.Coat, move))
	check(g.t, err)
	return slices.ContainsFunc(clip.Frames, func(f atlas.Frame) bool { return f.Image == g.image(e) })
}

func TestStateAndActivityChooseTheAnimation(t *testing.T) {
	g := emptyGame(t, 1)
	g.view.Zoom = streetZoom
	check(t, g.World.SetEnabled("controls", false))
	for _, c := range []struct {
		kind            kind
		state, activity uint16
		move            string
		frames          int
	}{
		{person, going, errand, "walk", 8}, {person, going, leisure, "carry", 8}, {person, going, exercise, "run", 6},
		{person, halted, errand, "phone", 2}, {person, halted, leisure, "wave", 4}, {person, halted, exercise, "stretch", 6},
		{dog, going, leisure, "trot", 6}, {dog, going, exercise, "run", 4}, {dog, halted, errand, "sniff", 6}, {dog, halted, leisure, "wag", 4},
		{pigeon, going, errand, "strut", 4}, {pigeon, going, exercise, "fly", 6}, {pigeon, halted, exercise, "peck", 4},
		{car, going, errand, "drive", 1}, {bus, halted, errand, "brake", 1}, {cab, going, errand, "roll", 1}, {carriage, halted, errand, "board", 2},
	} {
		e := g.World.Spawn(arche.With(agent{c.kind, 1}), arche.With(interp.Status{State: c.state, Activity: c.activity}),
			arche.With(sim.At(0, 0)), arche.With(interp.History{}), arche.With(gpu.Sprite{}))
		seen := map[string]bool{}
		for range 120 {
			g.play(1)
			seen[g.image(e)] = true
			if !g.shows(e, c.move) {
				t.Fatalf("%+v shows %q", c, g.image(e))
			}
		}
		if len(seen) != c.frames {
			t.Errorf("%+v went through %d frames", c, len(seen))
		}
	}
}

func TestLegsStopWhenTheDrawnBodyDoes(t *testing.T) {
	g := emptyGame(t, 1)
	g.view.Zoom = streetZoom
	check(t, g.World.SetEnabled("controls", false))
	e := addWalker(g, 0, 0, 1, 1.5)
	arche.Edit[routine](g.World, e).Span = 1
	for get[interp.Status](g, e).State == going {
		g.play(1)
	}
	late := 0
	for ; g.shows(e, "walk"); late++ {
		g.play(1)
	}
	if left := g.position(e).Sub(g.drawn(e)).Len(); late != period/2 || left > 0.06 || !g.shows(e, "phone") {
		t.Errorf("it shows %q %d ticks after halting, with %v m still to be drawn", g.image(e), late, left)
	}
}
