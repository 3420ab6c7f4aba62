package collide_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// gather lets n bodies come together, and holds them to their size, their contacts and their calm.
func (h *horde) gather(n int, mostContacts float32) {
	h.t.Helper()
	gap := min(0.6, 6000/float32(n)) // so that the largest don't take long to come together
	h.scatter(n, geom.Vec3{}, gap)
	h.steps(h.ticks(40+(0.1+1.5*gap)*h.packedRadius()/h.radius) + 30*h.period)
	early := h.size()
	h.steps(h.ticks(20) + 10*h.period)
	move, _ := lengths(h.moves())
	size, contacts := h.size(), float32(h.contacts.Len())/float32(n)
	h.t.Logf("%d bodies: size %.3f (earlier %.3f), %.2f contacts a body, moving %.3f of a step", n, size, early, contacts, move)
	if size < 0.88 || size > 1.3 || size < min(early, 0.97)-0.05 || contacts > mostContacts || move > 0.25 {
		h.t.Error("the crowd has collapsed, or it boils")
	}
}

func TestCrowdGathersToItsPackedSizeAndStandsStill(t *testing.T) {
	forBreeds(t, sized(3, 24), func(t *testing.T, b breed, r *rand.Rand) { newHorde(t, b, r).gather(1000, 4) })
}

func TestCrowdHoldsItsSizeHoweverLarge(t *testing.T) {
	skipIfShort(t)
	for _, n := range []int{sized(3000, 10_000), 100_000}[:sized(1, 2)] {
		newHordeOn(t, 2, plain, rand.New(rand.NewPCG(1, 2))).gather(n, 4)
	}
}

func TestCrowdHoldsItsSizeAtAnySpeed(t *testing.T) {
	for _, speed := range []float32{30, 240, 480, 960} {
		b := plain
		b.speed = speed
		newHorde(t, b, rand.New(rand.NewPCG(1, 2))).gather(sized(400, 1000), 4)
	}
}

// forPeriods runs a test in each update period, with the bodies in one group and dealt over all.
func forPeriods(t *testing.T, test func(t *testing.T, b breed, r *rand.Rand)) {
	for i, period := range []int{1, 2, 2, 4, 4, 8, 8, 16, 16} {
		for seed := range sized(1, 3) {
			r := rand.New(rand.NewPCG(uint64(i), uint64(seed)))
			b := randomBreed(r)
			b.period, b.dealt = period, i%2 == 1
			if seed == 0 {
				b.speed = b.radius * plain.speed / plain.radius
			}
			t.Run(fmt.Sprint("period", period, "dealt", b.dealt, "seed", seed), func(t *testing.T) {
				t.Logf("%+v", b)
				test(t, b, r)
			})
		}
	}
}

func TestCrowdHoldsItsSizeInAnyUpdateGroup(t *testing.T) {
	forPeriods(t, func(t *testing.T, b breed, r *rand.Rand) { newHorde(t, b, r).gather(sized(300, 1000), 4) })
}

func TestCrowdsOfBoxesAndIn3DHoldTheirSize(t *testing.T) {
	for _, c := range []struct {
		boxes    float32
		deep     bool
		contacts float32 // half of the neighbours that one can have, and a little more
	}{{1, false, 4}, {0.5, false, 4}, {0, true, 7}, {1, true, 13}} {
		t.Run(fmt.Sprint("boxes", c.boxes, "deep", c.deep), func(t *testing.T) {
			forBreeds(t, sized(1, 4), func(t *testing.T, b breed, r *rand.Rand) {
				b.boxes, b.deep = c.boxes, c.deep
				newHorde(t, b, r).gather(sized(300, 700), c.contacts)
			})
		})
	}
}

func TestCrowdPressedIntoACornerStaysInTheRoom(t *testing.T) {
	forPeriods(t, func(t *testing.T, b breed, r *rand.Rand) {
		b.boxes = float32(r.IntN(3)) / 2
		h := newHorde(t, b, r)
		side, thickness, tile := 70*b.radius, b.radius*(0.1+r.Float32()), 2*b.radius
		for at := -tile; at < side+tile; at += tile {
			h.wall(at, -thickness, at+tile, 0)
			h.wall(-thickness, at, 0, at+tile)
		}
		h.wall(0, side, side, side+thickness)
		h.wall(side, 0, side+thickness, side)
		h.scatter(sized(200, 400), geom.XY(side/2, side/2), 0.6)
		*h.goal = geom.XY(-side, -side*(0.5+r.Float32()))
		var longest float32
		for range b.ticks(90)/b.period + 20 {
			_, most := lengths(h.moves())
			longest = max(longest, most)
			if out := h.count(func(_ int, at geom.Vec3) bool { return min(at.X, at.Y) <= 0 || max(at.X, at.Y) >= side }); out > 0 {
				t.Fatalf("%d are out on tick %d", out, h.Tick())
			}
		}
		beyond := (longest - 1) * b.step() / b.radius
		t.Logf("the longest move is a step and %.2f radii", beyond)
		if near := mean(h.positions()).Len(); beyond > 0.6 || near > 0.45*side {
			t.Errorf("a body moved %v steps, and the crowd is %v from the corner", longest, near)
		}
	})
}

func TestCrowdInSlowGroupsDoesNotCrossARowOfTiles(t *testing.T) {
	h := newHorde(t, breed{radius: 4, speed: 40, mass: 1, masses: 1, period: 4, dealt: true}, rand.New(rand.NewPCG(1, 2)))
	h.tiles(-1600, 150, 200, 1)
	h.scatter(600, geom.Vec3{}, 0.5)
	*h.goal = geom.XY(0, 200)
	h.steps(600)
	if crossed := h.count(func(_ int, at geom.Vec3) bool { return at.Y > 150 }); crossed > 0 || mean(h.positions()).Y < 60 {
		t.Errorf("%d crossed, and the crowd is at %v", crossed, mean(h.positions()))
	}
}

func TestNobodyJumpsInACrowdPressedOnARowOfTiles(t *testing.T) {
	h := newHorde(t, breed{radius: 4, speed: 40, mass: 1, masses: 1, period: 1}, rand.New(rand.NewPCG(1, 2)))
	h.tiles(-1600, 150, 200, 1)
	h.scatter(600, geom.Vec3{}, 0.5)
	*h.goal = geom.XY(0, 200)
	var longest float32
	for range 600 {
		_, most := lengths(h.moves())
		longest = max(longest, most*h.step())
	}
	crossed := h.count(func(_ int, at geom.Vec3) bool { return at.Y > 150 })
	t.Logf("%d crossed, and the longest move is %.2f px", crossed, longest)
	if crossed > 0 || longest > 2*h.radius || mean(h.positions()).Y < 60 {
		t.Errorf("the crowd, which is at %v, leaks or jumps", mean(h.positions()))
	}
}

func TestCrowdForcesNobodyThroughAGapThatIsTooNarrow(t *testing.T) {
	forBreeds(t, sized(3, 16), func(t *testing.T, b breed, r *rand.Rand) {
		for _, share := range []float32{0.5, 0.7, 0.85} { // of the smallest body's width
			h := newHorde(t, b, r)
			h.scatter(100, geom.Vec3{}, 0.3)
			wall, half := 1.5*h.packedRadius(), share*b.radius*(1-b.spread)
			h.wall(wall, -1000*b.radius, wall+b.radius, -half)
			h.wall(wall, half, wall+b.radius, 1000*b.radius)
			*h.goal = geom.XY(2*wall, 0)
			h.steps(b.ticks(150))
			if through := h.count(func(_ int, at geom.Vec3) bool { return at.X > wall }); through > 0 || mean(h.positions()).X < wall/2 {
				t.Errorf("%d are through a gap of %v widths, and the crowd is at %v", through, share, mean(h.positions()))
			}
		}
	})
}

func TestCrowdFlowsThroughADoor(t *testing.T) {
	forBreeds(t, sized(1, 6), func(t *testing.T, b breed, r *rand.Rand) {
		h, n := newHorde(t, b, r), b.headcount(500, 2000)
		h.scatter(n, geom.Vec3{}, 0.3)
		// The goal is far enough that those who have arrived don't block the door.
		wall, half := 1.3*h.packedRadius(), 4*b.radius
		h.wall(wall, -1000*b.radius, wall+b.radius, -half)
		h.wall(wall, half, wall+b.radius, 1000*b.radius)
		*h.goal = geom.XY(wall+3*h.packedRadius(), 0)
		before := func(_ int, at geom.Vec3) bool { return at.X < wall }
		for h.count(before) == n {
			h.Step()
		}
		// At plain's pace 15 a second is one in the time that a body takes to go its radius.
		began, limit := h.Tick(), int64(b.ticks(float32(n)))
		rateUntil := func(left int) float32 {
			for h.count(before) > left && h.Tick()-began <= 2*limit {
				h.steps(10)
			}
			return 15 * float32(limit) / float32(h.Tick()-began) * float32(n-h.count(before)) / float32(n)
		}
		// The last few creep along the wall, which takes as long in a small crowd as in a large one.
		most, all := rateUntil(n/10), rateUntil(0)
		t.Logf("of %d, nine in ten pass at %.1f a second and all at %.1f, at plain's pace", n, most, all)
		if most < 20 || h.count(before) > 0 || n >= 2000 && all < 15 {
			t.Errorf("%d are left", h.count(before))
		}
	})
}

func TestCrowdKeepsUpWithAMovingPointSmoothly(t *testing.T) {
	forBreeds(t, sized(1, 16), func(t *testing.T, b breed, r *rand.Rand) {
		h, n := newHorde(t, b, r), b.headcount(400, 2000)
		h.scatter(n, geom.Vec3{}, 0.2)
		way := geom.Turn(6 * r.Float32()).Rotate(geom.XY(1, 0))
		// A standing crowd is drawn out from its front, and is under way once the point has gone
		// about three times its radius.
		for range 2 * b.ticks(3.5*h.packedRadius()/b.radius) {
			*h.goal = h.goal.Add(way.Scale(b.step() / 2))
			h.Step()
		}
		var pace, shake float32
		var last []geom.Vec3
		const ticks = 200
		for tick := range ticks + 1 {
			*h.goal = h.goal.Add(way.Scale(b.step() / 2))
			moves := h.moves()
			if tick > 0 {
				for i := range last {
					last[i] = last[i].Sub(moves[i])
				}
				change, _ := lengths(last)
				pace, shake = pace+2*mean(moves).Dot(way)/ticks, shake+change/ticks
			}
			last = moves
		}
		t.Logf("%d follow at %.3f of the point's speed, changing by %.3f of a step", n, pace, shake)
		if pace < 0.92 || shake > 0.1 {
			t.Error("the crowd falls behind, or it shakes")
		}
	})
}

func TestOpposingCrowdsPassThroughEachOther(t *testing.T) {
	for _, corridor := range []bool{false, true} {
		t.Run(fmt.Sprint("corridor", corridor), func(t *testing.T) {
			forBreeds(t, sized(1, 4), func(t *testing.T, b breed, r *rand.Rand) {
				h, across, along, pitch := newHorde(t, b, r), b.headcount(12, 25), b.headcount(20, 40), 2.3*b.radius
				way := func(i int) float32 { return float32(1 - 2*(i%2)) }
				for i := range 2 * across * along {
					at := geom.XY(-way(i)*float32(1+i/2/across), float32(i/2%across)).Scale(pitch)
					h.spawn(at.Add(geom.XY(r.Float32(), r.Float32()).Scale(0.1*b.radius)), geom.XY(way(i), 0))
				}
				width := float32(across) * pitch
				if corridor {
					h.wall(-1000*pitch, -pitch, 1000*pitch, -0.6*pitch)
					h.wall(-1000*pitch, width-0.4*pitch, 1000*pitch, width)
				}
				length := float32(along) * pitch
				unhindered := int64(b.ticks(1.95 * length / b.radius))
				for h.count(func(i int, at geom.Vec3) bool { return at.X*way(i) > length }) < len(h.bodies)*95/100 && h.Tick() < 4*unhindered {
					h.steps(5)
				}
				ratio := float32(h.Tick()) / float32(unhindered)
				t.Logf("95%% of %d pass in %.2f times the unhindered time", len(h.bodies), ratio)
				if ratio > 3.5 {
					t.Error("the crowds lock")
				}
			})
		})
	}
}

func TestHeavyHeroWalksThroughACrowd(t *testing.T) {
	for _, times := range []float32{10, 100} {
		forBreeds(t, sized(1, 6), func(t *testing.T, b breed, r *rand.Rand) {
			h := newHorde(t, b, r)
			h.scatter(b.headcount(500, 2000), geom.Vec3{}, 0.3)
			h.steps(b.ticks(30))
			edge := h.packedRadius()
			hero := h.body(-1.2*edge, b.radius*r.Float32(), collide.Circle(b.radius),
				weighing(times*b.mass*(1+b.masses)/2), arche.With(seeker{b.speed, geom.XY(1, 0)}))
			var inside, longest float32
			for at := h.position(hero); at.X < edge && inside < 8*edge; {
				h.Step()
				if at.X > -edge {
					inside += b.step()
				}
				longest, at = max(longest, h.position(hero).Sub(at).Len()/b.step()), h.position(hero)
			}
			t.Logf("at %v times the mass he keeps %.2f of his speed, and moves at most %.2f steps", times, 2*edge/inside, longest)
			if 2*edge/inside < 0.5 || longest > 1.5 {
				t.Error("he is stuck, or thrown")
			}
		})
	}
}

func TestSeekersSpawnedOnOnePointSpreadOut(t *testing.T) {
	forBreeds(t, sized(1, 6), func(t *testing.T, b breed, r *rand.Rand) {
		h, n, most := newHorde(t, b, r), 1000, 0
		for range n {
			h.spawn(geom.XY(3*b.radius, 0), geom.Vec3{})
		}
		for range 240 {
			h.Step()
			most = max(most, h.contacts.Len())
		}
		contacts := float32(h.contacts.Len()) / float32(n)
		t.Logf("after 4 s: size %.2f and %.2f contacts a body; at most %d contacts", h.size(), contacts, most)
		if h.size() < 0.85 || h.size() > 1.5 || contacts > 4 || most > 60*n {
			t.Error("the heap has not spread, or it was not bounded")
		}
	})
}

// crush is a crowd in the thick of pressing on a wall, large enough for its nodes to be renumbered.
func crush(t *testing.T, workers int) *horde {
	b := plain
	b.boxes = 0.01
	h := newHordeOn(t, workers, b, rand.New(rand.NewPCG(1, 2)))
	h.scatter(2500, geom.Vec3{}, 0.1)
	h.tiles(-800, 480, 100, 1)
	*h.goal = geom.XY(0, 500)
	h.steps(30)
	return h
}

func TestGoldenCrushOnAnyWorkersAndAcrossASnapshotAndASave(t *testing.T) {
	const golden = 0xf72c56dae0b69129
	h := crush(t, 1)
	var snapshot arche.Snapshot
	save, err := h.Save("")
	if err := errors.Join(err, h.Snapshot(&snapshot)); err != nil {
		t.Fatal(err)
	}
	want := h.hashes(12)
	if want[11] != golden || h.contacts.Len() < 4000 {
		t.Errorf("hash %#x, with %d contacts", want[11], h.contacts.Len())
	}
	h.Restore(&snapshot)
	loaded := newHordeOn(t, 3, plain, nil)
	if err := loaded.Load(save); err != nil {
		t.Fatal(err)
	}
	for name, other := range map[string]*horde{"restored": h, "loaded": loaded, "on 16 workers": crush(t, 16)} {
		if other.hashes(12) != want {
			t.Errorf("the run differs when %s", name)
		}
	}
}

func TestSteadyCrowdAllocatesNothing(t *testing.T) {
	h := newHordeOn(t, 2, plain, rand.New(rand.NewPCG(1, 2)))
	h.scatter(2500, geom.Vec3{}, 0.1)
	h.steps(140) // until the memory of the first tick, which had no dense crowd, has been given back
	memtest.Steady(t, 70, h.Step)
}
