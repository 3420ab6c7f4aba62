package dense

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// randomBatch has walkers in clumps, and some of everything that may not be one.
func randomBatch(r *rand.Rand, w *arche.World, first int, unit float32, clumps []geom.Vec3) *Batch {
	b := &Batch{First: first, Step: 1.0 / 60, Due: r.IntN(4) > 0, Gravity: r.IntN(2) == 0, Sizes: []geom.Vec3{geom.XY(2, 2).Scale(unit)}}
	vector := func(size float32) geom.Vec3 { return geom.XY(r.Float32()-0.5, r.Float32()-0.5).Scale(size * unit) }
	for range 1 + r.IntN(300) {
		t, v := sim.AtPoint(clumps[r.IntN(len(clumps))].Add(vector(25))).Scaled(r.Float32()-1.5, 1), vector(60)
		rigid := sim.RigidBody{Mass: 3*r.Float32() - 1, Gravity: r.IntN(20) == 0, Fast: r.IntN(20) == 0}
		spoilers := []func(){
			func() { t.Position.Z = 1 }, func() { v.Z = 1 }, func() { v = geom.Vec3{} }, func() { v = v.Scale(100) },
			func() { t.Position.X = float32(math.NaN()) }, func() { t.Scale.Y = float32(math.Inf(1)) }, func() { t.Scale.X = 9 },
			func() { t.Position, v = clumps[0], geom.XY(unit, 0) },
		}
		if i := r.IntN(80); i < len(spoilers) {
			spoilers[i]()
		}
		b.Entities, b.Transforms = append(b.Entities, w.Spawn()), append(b.Transforms, t)
		b.Velocities, b.Rigids = append(b.Velocities, sim.Velocity{Linear: v}), append(b.Rigids, rigid)
	}
	for alike := r.IntN(2) == 0; !alike && len(b.Sizes) < len(b.Entities); {
		b.Sizes = append(b.Sizes, b.Sizes[0].Scale(float32(r.IntN(8))/6))
	}
	return b
}

func forCrowds(t *testing.T, test func(s *Sorter, batches []*Batch, r *rand.Rand)) {
	pool, w := grid.NewPool(2), arche.NewWorld(arche.Config{Workers: 1})
	defer pool.Close()
	defer w.Close()
	s, members, wrapped := NewSorter(pool, new(Layout)), 0, 0
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 1))
		unit, spread := float32(math.Exp2(16*r.Float64()-8)), float32(math.Exp2(16*r.Float64()))
		var clumps []geom.Vec3
		for range 2 + r.IntN(8) {
			clumps = append(clumps, geom.XY(r.Float32()-0.5, r.Float32()-0.5).Scale(spread*unit))
		}
		var batches []*Batch
		bodies := 0
		for i := range 1 + r.IntN(12) {
			batches = append(batches, randomBatch(r, w, bodies, unit, clumps))
			bodies += len(batches[i].Entities)
		}
		s.Begin(bodies, len(batches))
		for i, b := range batches {
			s.Enlist(i, b)
		}
		s.Sort(1)
		members += s.Members
		if s.Members > 0 {
			test(s, batches, r)
			wrapped += int(min(^s.plan.mask, 1))
		}
	}
	if members < 10_000 || wrapped < 10 {
		t.Fatalf("only %d members, and %d grids that wrap round", members, wrapped)
	}
}

func TestMembersAreLinkedToAllThatTheyMayTouch(t *testing.T) {
	forCrowds(t, func(s *Sorter, _ []*Batch, _ *rand.Rand) {
		for slot, e := range s.Entities[:s.count] {
			if s.Taken[s.bodies[slot]] == e.IsZero() {
				t.Fatalf("slot %d is taken only by half", slot)
			}
			if e.IsZero() {
				continue
			}
			var want Links
			links, touching := want[:0], []int(nil)
			for other := range s.count {
				apart, reach := geom.XY(s.xs[other]-s.xs[slot], s.ys[other]-s.ys[slot]), s.reaches[other]+s.reaches[slot]
				near := other != slot && apart.Dot(apart) <= reach*reach
				if near {
					links = append(links, int16(other-slot))
				}
				if other != slot && s.Touch(slot, other) {
					touching = append(touching, other)
					if !near {
						t.Fatalf("slots %d and %d touch, but are out of reach", slot, other)
					}
				}
			}
			if s.Links[slot] != want || int(s.Counts[slot]) != len(links) || !slices.Equal(s.AppendTouching(nil, slot, 0), touching) {
				t.Fatalf("slot %d has the links %v, want %v", slot, s.Links[slot], links)
			}
		}
	})
}

func TestKernelsEqualTheirPlainTwins(t *testing.T) {
	forCrowds(t, func(s *Sorter, batches []*Batch, _ *rand.Rand) {
		for index, b := range batches {
			want := noExtent()
			for i := range b.Entities {
				var w walker
				distance, ok := w.read(b, i)
				if got := s.walkers[b.First+i]; ok && got != w || !ok && got.Radius != 0 {
					t.Fatalf("%+v, want %+v, which is a walker: %v", got, w, ok)
				}
				at := w.Center().Vec2()
				if ok {
					want.add(&extent{count: 1, low: at, high: at, radius: w.Radius, distance: distance})
				}
			}
			got := s.batches[index].extent
			want.radii = got.radii
			if got != want {
				t.Fatalf("the extent is %+v, want %+v", got, want)
			}
		}
		for slot := int(s.Starts[s.plan.width+1]); slot < int(s.Starts[s.plan.cells-s.plan.width-1]); slot++ {
			got, circle, disc, bulk, e := s.Counts[slot], s.Box(slot, 0), s.Discs[slot], s.Bulks[slot], s.Entities[slot]
			s.fillSlot(slot)
			if circle != s.Box(slot, 0) || bulk != s.Bulks[slot] || !e.IsZero() && (disc != s.Discs[slot] || e != s.Entities[slot]) {
				t.Fatalf("slot %d is filled differently", slot)
			}
			if want := s.scan(slot); got != want && (got != 0 || want >= minLinks && want <= MostLinks) {
				t.Fatalf("slot %d has %d links, want %d", slot, got, want)
			}
		}
	})
}

func TestNearEqualsBruteForce(t *testing.T) {
	forCrowds(t, func(s *Sorter, _ []*Batch, r *rand.Rand) {
		for range 40 {
			slot, grown := r.IntN(s.count), 2*r.Float32()
			size := func() float32 { return s.Bulks[slot].Radius * float32(math.Exp2(20*r.Float64()*r.Float64())) }
			box := geom.BoxAt(geom.XY(s.xs[slot], s.ys[slot]+size()), geom.XY(size(), size()))
			var got, want []int
			s.Near(box, grown, func(slot int) { got = append(got, slot) })
			for slot, e := range s.Entities {
				if !e.IsZero() && s.Box(slot, grown).Overlaps(box) {
					want = append(want, slot)
				}
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("%v holds %v, want %v", box, got, want)
			}
		}
	})
}

func TestAGroupBoxHoldsItsMembersBoxes(t *testing.T) {
	forCrowds(t, func(s *Sorter, _ []*Batch, r *rand.Rand) {
		grown := 2 * r.Float32()
		for slot, e := range s.Entities {
			group := s.GroupBox(slot/Lanes*Lanes, grown)
			if !e.IsZero() && group.Union(s.Box(slot, grown)) != group {
				t.Fatalf("%v does not hold slot %d, at %v", group, slot, s.Box(slot, grown))
			}
		}
	})
}
