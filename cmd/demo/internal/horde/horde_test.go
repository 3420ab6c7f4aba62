package horde

import (
	"testing"

	"example.com/throng/app/match"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim/input"
)

func TestTheBotSeesAShortNightThroughAndItReplaysWithNoLookOnOtherWorkers(t *testing.T) {
	const seconds = 24
	g := play(t, 1, seconds, scene.Options{Autoplay: true})
	stop := g.Record()
	g.until("an outcome", seconds+1, func() bool { return g.night.Outcome != rules.Undecided })
	if got := stats(g.World); got["won"] != 1 || got["seconds"] != seconds || got["towers"] < 2 || got["kills"] < 20 || got["most_foes"] < 400 {
		t.Errorf("the night ended with %v", got)
	}
	recording, err := input.ParseRecording(stop().Bytes())
	check(t, err)

	// This one has the rules alone, as a server would.
	server, ended := open(t, 2), false
	check(t, rules.Install(server.World))
	server.latch.Players = 1
	*arche.Resource[rules.Settings](server.World) = *arche.Resource[rules.Settings](g.World)
	check(t, rules.Begin(server.App, "keep.tmx"))
	check(t, server.Replay(recording, func(err error) {
		ended = true
		check(t, err)
	}))
	server.frames(recording.Len())
	if d, differ := server.World.Diff(g.World); differ || !ended {
		t.Errorf("the replay ended: %v; %v", ended, d)
	}

	before := g.night.Foes
	g.until("the horde burning away", 5, func() bool { return g.night.Foes < before/2 })
}

func TestASiegeGoesOnFromASaveOnOtherWorkersAndPassesTheSyncTest(t *testing.T) {
	o := scene.Options{Autoplay: true, Entities: 1200}
	g := play(t, 1, 600, o)
	g.until("a fight", 20, func() bool { return g.night.Kills > 30 && g.World.Tick()%15 == 0 })
	save, err := g.World.Save("")
	check(t, err)

	loaded := open(t, 2)
	o.Link = new(scene.Link)
	check(t, Scene().Install(loaded.App, o))
	check(t, loaded.World.Load(save))
	g.frames(80)
	loaded.frames(62)
	match.StartSyncTest(loaded.App, 2, func(err error) { t.Error(err) })
	loaded.frames(18) // long enough for the bot to build
	if d, differ := loaded.World.Diff(g.World); differ || loaded.World.Hash() != g.World.Hash() {
		t.Error("the loaded game went another way:", d)
	}
	for _, at := range places[rules.Foe](g) {
		if g.land().At(g.field.Walls, rules.CellAt(at)) != 0 {
			t.Errorf("a foe is in a wall, at %v", at)
		}
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	g := play(t, 2, 600, scene.Options{Entities: 400, Live: true})
	g.frames(1)
	for kind := range rules.Blueprints {
		order(g, rules.Build{Kind: kind, Cell: g.cell(int(kind)-2, 4)})
	}
	g.until("the first wave breaking", 60, func() bool { return g.night.Kills > 500 }) // buffers grow until then
	before := g.night.Kills
	memtest.Steady(t, 30, func() { g.frames(1) })
	if g.night.Kills == before {
		t.Error("nothing was slain meanwhile")
	}
}

func TestMoreFoesThanTheMapHoldsAreRefused(t *testing.T) {
	g := open(t, 1)
	if err := Scene().Populate(g.App, scene.Options{Entities: rules.MostFoes + 1}); err == nil || g.World.Len() > 0 {
		t.Errorf("%d entities were made, and the error is %v", g.World.Len(), err)
	}
}
