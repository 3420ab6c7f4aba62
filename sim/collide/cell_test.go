package collide_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func TestCellsEqualTheSameLevelBuiltFromBoxes(t *testing.T) {
	forSeeds(t, sized(8, 100), func(t *testing.T, r *rand.Rand) {
		c, seed, tiled, boxed := newCave(t, r), r.Uint64(), newWorldOn(t, 3), newWorldOn(t, 1)
		tiledLuck, boxedLuck := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 0))
		all := c.people(tiled, tiledLuck, 96)
		c.people(boxed, boxedLuck, len(all))
		level, cells, met := c.spawn(tiled), c.boxes(boxed), 0
		for tick := range 120 {
			dug := c.randomCell(r)
			for layer := range 2 {
				tiled.cells(level).Set(layer, dug, 0)
			}
			for box, at := range cells {
				if at == dug {
					boxed.collider(box).Off = true
				}
			}
			tiled.urge(tiledLuck, all)
			boxed.urge(boxedLuck, all)
			tiled.Step()
			boxed.Step()
			for _, e := range all {
				got, want := tiled.contacts.Of(e), boxed.contacts.Of(e)
				same := slices.EqualFunc(got, want, func(got, want collide.Contact) bool {
					if at, isCell := cells[want.B]; isCell && c.Grid(c.pose).CellAt(got.Point) == at && near(got.Point, boxed.clamped(want.Point, want.B)) {
						want.B, want.Point = level, got.Point
						met++
					}
					return got == want
				})
				if !same && slices.EqualFunc(got[:min(1, len(got))], want[:min(1, len(want))], isTie) {
					t.Skipf("tick %d: entity %v is in the very middle of a box, and the way out is chosen by lot", tick, e)
				}
				if !same || tiled.position(e) != boxed.position(e) || tiled.velocity(e) != boxed.velocity(e) {
					t.Fatalf("tick %d: entity %v is at %v with %+v,\nbut among boxes at %v with %+v", tick, e, tiled.position(e), got, boxed.position(e), want)
				}
			}
			tiled.checkMapsViews(level)
		}
		if met < 2000 {
			t.Errorf("only %d contacts were with cells", met)
		}
	})
}

// clamped returns the point of a box collider that is nearest to p.
func (w *world) clamped(p geom.Vec3, e arche.Entity) geom.Vec3 {
	box := geom.BoxAt(w.position(e), w.collider(e).Size)
	return p.Max(box.Min).Min(box.Max)
}

// isTie reports whether two contacts lead out of a wall by opposite ways of one length.
func isTie(a, b collide.Contact) bool {
	return a.Depth > 0 && a.Depth == b.Depth && a.Point == b.Point && a.Normal == b.Normal.Scale(-1)
}

// checkMapsViews holds a map's contacts to be everyone else's with it, in order.
func (w *world) checkMapsViews(level arche.Entity) {
	var want []collide.Contact
	for c := range w.contacts.All {
		if c.B == level {
			c.A, c.B, c.Normal = c.B, c.A, geom.Vec3{}.Sub(c.Normal)
			c.ResponseA, c.ResponseB, c.ReporterA, c.ReporterB = c.ResponseB, c.ResponseA, false, true
			want = append(want, c)
		}
	}
	if got := w.contacts.Of(level); !slices.Equal(got, want) || w.contacts.Len() != len(w.all()) {
		w.t.Fatalf("tick %d: the map has the contacts\n%+v, want\n%+v", w.Tick(), got, want)
	}
}

func TestABodySlidesOverTheJoinsOfCells(t *testing.T) {
	for _, collider := range []collide.Collider{rect(10, 14), collide.Circle(7)} {
		for _, isFast := range []bool{false, true} {
			w := newWorld(t)
			level := w.level(image.Rect(-1, 0, 60, 2), rock)
			fill(w.cells(level), image.Rect(10, 0, 13, 2), 0)
			fill(w.cells(level), image.Rect(10, 0, 13, 1), plank)
			hero := w.body(0, -7, collider, moving(97, 0), arche.With(sim.RigidBody{Mass: 1, Gravity: true, Fast: isFast}))
			for tick := 1; tick <= 400; tick++ {
				w.Step()
				w.expectVelocity(hero, 97, 0)
				w.expectEvents(max(0, 2-tick), min(1, tick-1), 0)
			}
			if at := w.position(hero); geom.Abs(at.X-97*400/60.0) > 0.05 || geom.Abs(at.Y+7) > 0.01 {
				t.Errorf("round %v, fast %v: the hero is at %v", collider.Round, isFast, at)
			}
		}
	}
}

func TestEventsFollowEachKindOfContactWithAMap(t *testing.T) {
	w := newWorld(t)
	level := w.level(image.Rect(0, 1, 9, 2), rock)
	fill(w.cells(level), image.Rect(3, 0, 5, 1), spikes)
	hero := w.body(8, 9, rect(10, 14), moving(60, 0), falling())
	var log []collide.Kind
	for range 200 {
		w.Step()
		for _, e := range w.enters {
			log = append(log, e.Kind)
			if cell := w.cells(level).At(0, w.cells(level).Grid(sim.At(0, 0)).CellAt(e.Point)); e.A != hero || e.B != level || (cell == spikes) != (e.Kind == collide.Trigger) {
				t.Errorf("%+v is in a cell of %v", e, cell)
			}
		}
		for _, e := range w.exits {
			log = append(log, 10*e.Kind)
		}
	}
	if want := []collide.Kind{collide.Solid, collide.Trigger, 10 * collide.Trigger, 10 * collide.Solid}; !slices.Equal(log, want) {
		t.Errorf("the events were %v, want %v", log, want)
	}
}

func TestALiftCrushesABodyAgainstCellsAndAMovingMapIsNamed(t *testing.T) {
	w := newWorld(t)
	w.level(image.Rect(0, 0, 4, 1), rock)
	press, hero := w.level(image.Rect(0, -3, 4, -2), rock), w.body(20, -8, rect(16, 16), falling())
	w.Add(press, moving(0, 30))
	var crushes []collide.Crushed
	w.install(arche.System{Name: "crushes", Setup: func(s *arche.Scope) arche.Job {
		events := arche.Listen[collide.Crushed](s)
		return func(*arche.Chunk) { crushes = append(crushes, events.Events()...) }
	}})
	w.steps(45)
	w.expectAt(hero, 20, -8)
	if len(crushes) == 0 || crushes[0].Entity != hero || crushes[0].By != press {
		t.Errorf("got %+v", crushes)
	}
}

// pressing spawns walkers that seek a point to the right of x = 0.
func (w *world) pressing(n int, speed float32) (all []arche.Entity) {
	w.install(arche.System{Name: "seek", Phase: arche.Input, Setup: func(s *arche.Scope) arche.Job {
		poses, velocities := arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
		return func(c *arche.Chunk) {
			for i, pose := range poses.In(c) {
				velocities.In(c)[i].Linear = geom.XY(100, 0).Sub(pose.Position).Unit().Scale(speed)
			}
		}
	}})
	for i := range n {
		all = append(all, w.body(-10-9*float32(i/30), 9*float32(i%30-15), collide.Circle(4)))
	}
	return all
}

func TestADenseCrowdPressesOnCellsAsOnBoxesAndNeverThrough(t *testing.T) {
	skipIfShort(t)
	w, boxed, c := newWorld(t), newWorldOn(t, 1), cave{Map: emptyLevel(t), pose: sim.At(0, 0)}
	fill(&c.Map, image.Rect(0, -40, 1, 40), glass)
	fill(&c.Map, image.Rect(-2, 12, -1, 15), stair)
	all := w.pressing(600, 120)
	boxed.pressing(len(all), 120)
	c.spawn(w)
	c.boxes(boxed)
	w.steps(200)
	boxed.steps(200)
	if slices.ContainsFunc(all, func(e arche.Entity) bool { return w.position(e) != boxed.position(e) }) || w.contacts.Len() != boxed.contacts.Len() {
		t.Errorf("the crowds differ, with %d and %d contacts", w.contacts.Len(), boxed.contacts.Len())
	}
	if slices.ContainsFunc(all, func(e arche.Entity) bool { return w.position(e).X > 0.01 }) || w.contacts.Len() < 1200 {
		t.Errorf("a walker is in the wall, or they have only %d contacts", w.contacts.Len())
	}
	memtest.Steady(t, 20, w.Step)
}

// busyCave has a crowd, a map that a system digs in, and a moving platform.
func busyCave(t *testing.T, workers int) *world {
	w, r := newWorldOn(t, workers), rand.New(rand.NewPCG(7, 8))
	w.install(steering("steer"), arche.System{Name: "dig", Setup: func(s *arche.Scope) arche.Job {
		maps, poses, contacts := arche.Write[tile.Map](s), arche.Read[sim.Transform](s), arche.ReadResource[collide.Contacts](s)
		return func(c *arche.Chunk) {
			m := &maps.In(c)[0]
			if touches := contacts.Of(c.Entities()[0]); len(touches) > 0 {
				m.Set(0, m.Grid(poses.In(c)[0]).CellAt(touches[int(c.Tick())%len(touches)].Point), grass)
			}
		}
	}})
	c := newCave(t, r)
	c.pose = c.pose.Scaled(1.1, 0.9)
	c.people(w, r, 400)
	c.spawn(w)
	w.fixed(0, 0, rect(200, 4), moving(20, 35), arche.With(collide.Platform{OneWay: true}))
	c.people(w, r, 400)
	return w
}

func TestGoldenHashOfACaveAcrossWorkersASnapshotAndASave(t *testing.T) {
	const golden = 0xf51580b9c015743d
	var snapshot arche.Snapshot
	for _, workers := range []int{1, 2, 7} {
		w, loaded := busyCave(t, workers), busyCave(t, 3)
		w.steps(12)
		save, err := w.Save("")
		if err != nil || w.Snapshot(&snapshot) != nil || loaded.Load(save) != nil {
			t.Fatal("the world could not be copied:", err)
		}
		w.steps(12)
		first := w.Hash()
		w.Restore(&snapshot)
		w.steps(12)
		loaded.steps(12)
		if first != golden || w.Hash() != golden || loaded.Hash() != golden {
			t.Errorf("%d workers: hash %#x, %#x after a restore, and %#x after a load", workers, first, w.Hash(), loaded.Hash())
		}
	}
}
