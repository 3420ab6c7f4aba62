package city

import (
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func TestTrainsStayCoupledKeepApartAndStopAtPlatforms(t *testing.T) {
	g := emptyGame(t, 1)
	b := builder{World: g.World, city: plan.New(240, 1), rand: g.World.Rand(), census: arche.Resource[census](g.World), models: models()}
	check(t, b.addTrains(1000))
	cars, trains := all[coupling](g), all[train](g)
	for range 600 {
		g.step(2 * period)
		for _, e := range cars {
			c := get[coupling](g, e)
			// On a bend, the chord is shorter than the track.
			if gap := g.position(e).Sub(g.position(c.Train)).Len(); gap > c.Behind+0.01 || gap < 0.95*c.Behind {
				t.Fatalf("tick %d: a car that should be %v m behind is %v", g.World.Tick(), c.Behind, gap)
			}
		}
		for i, e := range trains {
			for _, other := range trains[:i] {
				sameTrack := get[sim.Follower](g, e).Path == get[sim.Follower](g, other).Path
				if sameTrack && g.position(e).Sub(g.position(other)).Len() < trainCars*art.CarriageLength {
					t.Fatalf("tick %d: %v has run into %v", g.World.Tick(), e, other)
				}
			}
			at := g.position(e)
			if get[train](g, e).Status.State == halted {
				block := b.city.Block(plan.Cell(at))
				if along := geom.Abs(at.Sub(block.Center).Dot(block.Track.To)); !block.Track.Station || geom.Abs(along-trainHalf) > 0.1 {
					t.Fatalf("tick %d: %v has stopped at %v", g.World.Tick(), e, at)
				}
			}
		}
	}
	if calls := int(b.census.Calls); len(trains) < 20 || calls < 6*len(trains) {
		t.Errorf("%d trains made %d calls in five minutes", len(trains), calls)
	}
}

func TestTheFlagLowersThePantographAtAStationAndRaisesItBeforeLeaving(t *testing.T) {
	g := newGame(t, 100, 1)
	arm := all[pantograph](g)[0]
	carrier := get[sim.Parent](g, arm).Entity()
	clothes, err := newWardrobe(g.App)
	check(t, err)

	type phase struct{ moving, raised bool }
	var phases []phase
	for range 25 * 60 {
		was := g.drawn(carrier)
		g.play(1)
		raised := slices.Contains(clothes.raised.Frames, get[gpu.Sprite](g, arm).Image)
		if flagged := get[interp.Pose](g, carrier).Flags&pantographUp != 0; raised != flagged {
			t.Fatalf("tick %d: the flag is %v, and the pantograph shows %s", g.World.Tick(), flagged, g.image(arm))
		}
		if off := g.drawn(arm).Sub(g.drawn(carrier)).Len(); geom.Abs(off-2.2) > 0.01 {
			t.Fatalf("tick %d: the pantograph is drawn %v m from its car", g.World.Tick(), off)
		}
		phases = slices.Compact(append(phases, phase{g.drawn(carrier).Sub(was).Len()*60 > 0.5, raised}))
	}
	want := []phase{{true, true}, {false, true}, {false, false}, {false, true}, {true, true}}
	if !slices.Equal(phases, want) {
		t.Errorf("{moving, raised} went %v, want %v", phases, want)
	}
}
