package dungeon

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/particle"
)

func TestAGameSavedByTheFirstReleaseGoesOnWithParticles(t *testing.T) {
	g := botGame(t, 1, 1)
	save, err := arche.ReadSave("../../testdata/dungeon-v1.save")
	if err == nil {
		err = g.World.Load(save)
	}
	if err != nil {
		t.Fatal(err)
	}
	for arche.Resource[particle.Stats](g.World).Particles == 0 {
		g.frames(1)
		if g.World.Tick() > 1000 {
			t.Fatalf("no particle in a game of %v", stats(g.World))
		}
	}
}
