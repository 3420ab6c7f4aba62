package collide_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/tile"
)

// shelves are crates at rest on cells and on platforms, and someone who meddles with the ground.
type shelves struct {
	*world
	probe          *collide.Probe
	r              *rand.Rand
	ground         arche.Entity
	crates, ledges []arche.Entity
	snapshot       arche.Snapshot
}

func newShelves(t *testing.T, workers int, seed uint64, sleepless bool) *shelves {
	w, probe := probedWorld(t, workers, sleepless)
	s := &shelves{world: w, probe: probe, r: rand.New(rand.NewPCG(seed, 4))}
	for i := range 200 {
		if i == 100 {
			s.ground = w.level(image.Rect(-5, 3, 205, 4), rock)
			fill(w.cells(s.ground), image.Rect(0, 0, 100, 1), rock)
			fill(w.cells(s.ground), image.Rect(100, 0, 180, 1), plank)
		}
		if i >= 180 {
			s.ledges = append(s.ledges, w.wall(16*float32(i), 0, 16*float32(i+1), 4))
		}
		s.crates = append(s.crates, w.body(16*float32(i)+8, -5, rect(10, 10), falling()))
	}
	return s
}

func (s *shelves) meddle() {
	r := s.r
	at, crate, ledge := image.Pt(r.IntN(200), r.IntN(2)-1), s.crates[r.IntN(200)], s.ledges[r.IntN(20)]
	changes := []func(){
		func() { s.cells(s.ground).Set(0, at, tile.Cell(r.IntN(grass))) },
		func() { s.cells(s.ground).Set(0, at, 0) },
		func() { s.Add(crate, arche.With(collide.DropThrough{})) },
		func() { s.Add(ledge, arche.With(collide.Platform{OneWay: r.IntN(4) == 0})) },
		func() { arche.Edit[sim.Transform](s.World, ledge).Position.Y += 0.5 },
		func() { arche.Edit[sim.Transform](s.World, s.ground).Position.Y += float32(r.IntN(4) / 3) },
		func() { s.level(image.Rectangle{at, at.Add(image.Pt(r.IntN(4)/3, 1))}, spikes) },
	}
	changes[r.IntN(len(changes))]()
}

func TestSleepOnCellsAndPlatformsChangesNoResult(t *testing.T) {
	for seed := range uint64(sized(3, 20)) {
		sleepy, awake, slept := newShelves(t, 3, seed, false), newShelves(t, 1, seed, true), 0
		for tick := 1; tick < 400; tick++ {
			for _, s := range []*shelves{sleepy, awake} {
				switch {
				case tick%100 == 50:
					s.Restore(&s.snapshot)
				case tick%100 == 30 && s.Snapshot(&s.snapshot) != nil:
					t.Fatal("no snapshot")
				case s.r.IntN(12) == 0:
					s.meddle()
				}
				s.Step()
			}
			if d, differ := sleepy.Diff(awake.World); differ {
				t.Fatalf("seed %d, tick %d: %v", seed, tick, d)
			}
			slept += min(1, sleepy.probe.Asleep())
		}
		if slept < 50 {
			t.Errorf("seed %d: bodies slept on only %d ticks", seed, slept)
		}
	}
}

func TestAChangedCellWakesOnlyTheBodiesNearIt(t *testing.T) {
	s := newShelves(t, 2, 1, false)
	s.steps(40)
	if s.probe.Asleep() != 200 {
		t.Fatalf("%d sleep", s.probe.Asleep())
	}
	s.cells(s.ground).Set(0, image.Pt(20, 0), 0)
	s.Step()
	if s.probe.Asleep() != 200-tile.BlockSize || s.velocity(s.crates[20]).Y <= 0 {
		t.Fatalf("%d sleep, and the crate moves at %v", s.probe.Asleep(), s.velocity(s.crates[20]))
	}
	s.steps(40)
	s.expectAt(s.crates[20], 328, 43)
}
