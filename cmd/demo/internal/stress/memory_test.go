package stress

import (
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/internal/memtest"
	"example.com/throng/internal/testenv"
)

// The scene runs as it does with no window, and so keeps no snapshots to rewind to. The heap includes
// the frame's quads, which a window would hold in video memory.
func TestAMillionEntitiesHold500BytesEachAndAllocateNothing(t *testing.T) {
	testenv.Long(t)
	if arche.Debug || testing.Short() {
		t.Skip("checked in the ordinary build")
	}
	const entities, mostBytes = 1_000_000, 500
	before := memtest.Heap()
	a, err := app.New(app.Config{World: arche.Config{Seed: 1}})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	for _, step := range []func(*app.App, scene.Options) error{install, populate} {
		if err := step(a, scene.Options{Entities: entities}); err != nil {
			t.Fatal(err)
		}
	}
	frames := func(n int) {
		for range n {
			a.Update(time.Second/60 + 1)
		}
	}
	frames(20)
	memtest.None(t, func() { frames(40) })
	each := float64(memtest.Heap()-before) / entities
	t.Logf("%.0f bytes an entity", each)
	if each > mostBytes {
		t.Errorf("an entity holds %.0f bytes, want at most %d", each, mostBytes)
	}
}
