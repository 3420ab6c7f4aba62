package collide_test

import (
	"image"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// pen has a crowd that presses on a wall of glass, 4 px thick, from x = 4 on.
func pen(t *testing.T, workers int, period int, speed float32) (w *world, probe *collide.Probe, level arche.Entity, all []arche.Entity) {
	w, probe = probedWorld(t, workers, false)
	level, all = w.level(image.Rect(0, -40, 1, 40), glass), w.pressing(600, speed)
	for _, e := range all {
		w.Add(e, arche.With(w.Deal(period)))
	}
	return w, probe, level, all
}

func (w *world) countBeyond(all []arche.Entity, x float32) (n int) {
	for _, e := range all {
		if w.position(e).X > x {
			n++
		}
	}
	return n
}

func TestACrowdPassesCellsOnlyWhileADoorIsOpen(t *testing.T) {
	skipIfShort(t)
	door := image.Rect(0, -1, 1, 1)
	for _, test := range []struct {
		period int
		speed  float32
		dense  bool // a long step keeps a walker out of the dense crowd
	}{{1, 200, true}, {4, 40, true}, {16, 120, false}} {
		period := test.period
		w, probe, level, all := pen(t, 2, period, test.speed)
		expectBeyond := func(want, ticks int) {
			t.Helper()
			for range ticks {
				w.Step()
				if w.countBeyond(all, 6) != want {
					t.Fatalf("period %d, tick %d: %d are past the wall, want %d", period, w.Tick(), w.countBeyond(all, 6), want)
				}
			}
		}
		expectBeyond(0, 128)
		if (probe.Members() > 500) != test.dense || len(w.contacts.Of(level)) < 10 {
			t.Errorf("period %d: the dense crowd has %d members, and %d contacts with the wall", period, probe.Members(), len(w.contacts.Of(level)))
		}
		fill(w.cells(level), door, 0)
		w.steps(48)
		fill(w.cells(level), door, glass)
		w.steps(32) // those in the doorway leave by either side
		through := w.countBeyond(all, 6)
		if through < 5 || through > 300 {
			t.Errorf("period %d: %d went through the door", period, through)
		}
		expectBeyond(through, 64)
	}
}

func TestADenseCrowdEntersAndExitsAMapOnceForEachWalker(t *testing.T) {
	w := newWorld(t)
	level, all, touching, entered := w.level(image.Rect(0, -40, 1, 40), rock), w.pressing(300, 120), map[arche.Entity]int{}, 0
	for range 60 {
		w.Step()
		for _, e := range w.enters {
			if e.B == level {
				touching[e.A]++
				entered++
			}
		}
		for _, e := range w.exits {
			if e.B == level {
				touching[e.A]--
			}
		}
		for _, e := range all {
			touches := slices.ContainsFunc(w.contacts.Of(e), func(c collide.Contact) bool { return c.B == level })
			if n := touching[e]; touches && n != 1 || !touches && n != 0 {
				t.Fatalf("tick %d: entity %v has entered %d times more than it has left; touching: %v", w.Tick(), e, n, touches)
			}
		}
	}
	if entered < 20 {
		t.Errorf("only %d entered", entered)
	}
}

func TestADenseCrowdAtCellsIsTheSameAfterASnapshotAndASave(t *testing.T) {
	w, probe, level, _ := pen(t, 1, 2, 80)
	loaded, _, _, _ := pen(t, 5, 2, 80)
	w.steps(40)
	fill(w.cells(level), image.Rect(0, -1, 1, 1), 0)
	var snapshot arche.Snapshot
	save, err := w.Save("")
	if err != nil || w.Snapshot(&snapshot) != nil || loaded.Load(save) != nil {
		t.Fatal("the world could not be copied:", err)
	}
	want := w.hashes(10)
	fill(w.cells(level), image.Rect(-3, -9, 1, 9), rock)
	w.Step()
	w.Restore(&snapshot)
	if w.hashes(10) != want || loaded.hashes(10) != want || probe.Members() < 500 {
		t.Errorf("the run differs, or the dense crowd has only %d members", probe.Members())
	}
}

func TestRidersAndOneWayFloorsAllocateNothing(t *testing.T) {
	s := newShelves(t, 2, 1, false)
	lift, rider := s.fixed(0, -200, rect(80, 4), moving(30, 20), oneWay()), s.body(0, -207, rect(10, 10), falling())
	s.fixed(0, 0, collide.Circle(3), moving(1, 0), arche.With(sim.RigidBody{Mass: 1, Fast: true}))
	s.steps(130)
	memtest.Steady(t, 20, s.Step)
	if offset := s.position(rider).Sub(s.position(lift)); geom.Abs(offset.X) > 8 || !s.stands(rider) {
		t.Errorf("the rider is %v from the lift", offset)
	}
}

func TestDebugBuildWarnsOfAMapThatHasACollider(t *testing.T) {
	w := newWorld(t)
	w.Add(w.level(image.Rect(0, 0, 4, 1), rock), arche.With(rect(1, 1)))
	w.steps(3)
	w.expectDebugWarning("tile map and a Collider")
}
