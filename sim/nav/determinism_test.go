package nav_test

import (
	"image"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
)

// newSiege has two chunks of agents of two sizes, two goals, and so small a budget that fields are
// mostly half made.
func newSiege(t *testing.T, workers int) *scene {
	m := rubble(5, 64, 0.1)
	paint(&m, image.Rect(1, 1, 40, 40), floor)
	paint(&m, image.Rect(50, 50, 58, 58), wall)
	paint(&m, image.Rect(51, 51, 57, 57), floor) // a region that is cut off
	s := newScene(t, workers, m, center(20, 20), collide.Systems()...)
	arche.Resource[nav.Budget](s.World).Cells = 2000
	s.muster(1100, image.Rect(1, 1, 36, 40), 4, 9)
	s.send(s.units[:300], s.newGoal(center(54, 54)))
	return s
}

// play runs one tick of the siege, and returns its hash.
func (s *scene) play() uint64 {
	switch tick := int(s.Tick()); {
	case tick%11 == 5:
		s.paint(image.Rect(0, 0, 1, 3).Add(image.Pt(42+tick/11, 44)), wall)
	case tick == 30:
		s.paint(image.Rect(50, 52, 51, 55), floor)
	case tick == 65:
		s.Despawn(s.units[700])
	case tick > 70:
		s.put(s.goal, s.at(s.goal).Add(geom.XY(5, 0)))
	}
	s.Step()
	return s.Hash()
}

func TestWorkersSnapshotsAndSavesAgreeEvenWhileFieldsAreHalfMade(t *testing.T) {
	const ticks = 90
	one, many, loaded := newSiege(t, 1), newSiege(t, 3), newSiege(t, 2)
	var hashes []uint64
	busy, rested := 0, 0
	for range ticks {
		hashes, rested = append(hashes, one.play()), max(rested, one.count(nav.Arrived))
		if get[nav.Goal](one, one.goal).Busy() {
			busy++
		}
	}
	if busy < ticks/3 || rested == 0 {
		t.Fatalf("fields were half made on only %d ticks, and %d agents came to rest", busy, rested)
	}
	expect := func(s *scene, what string) {
		t.Helper()
		for range 3 {
			if tick := s.Tick(); s.play() != hashes[tick] {
				t.Fatalf("%s differs on tick %d", what, tick)
			}
		}
	}
	var snapshot arche.Snapshot
	for many.Tick() < ticks {
		save, err := many.Save("")
		if err == nil {
			err = loaded.Load(save)
		}
		if err == nil {
			err = many.Snapshot(&snapshot)
		}
		if err != nil {
			t.Fatal(err)
		}
		expect(loaded, "a loaded world")
		expect(many, "a world on three workers")
		many.Restore(&snapshot)
		expect(many, "a restored world")
	}
	if len(many.warnings) > 0 {
		t.Error(many.warnings)
	}
}

func TestAChaseAllocatesNothing(t *testing.T) {
	if arche.Debug {
		t.Skip("a debug build allocates")
	}
	s := newScene(t, 1, rubble(1, 40, 0.1), center(36, 36))
	s.muster(50, image.Rect(1, 1, 10, 10), 5, 9)
	chase := func() {
		s.put(s.goal, center(35+int(s.Tick()/3%3), 36))
		s.Step()
	}
	for range 30 {
		chase()
	}
	if n := testing.AllocsPerRun(60, chase); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}
