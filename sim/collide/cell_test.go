package collide_test

import (
	"image"
	"math"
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

// The tiles of the test levels.
const (
	rock = 1 + iota
	stair
	plank
	spikes
	glass
	grass
)

func part(x0, y0, x1, y1 float32) tile.Box {
	return tile.Box{Min: geom.Vec2{X: x0, Y: y0}, Max: geom.Vec2{X: x1, Y: y1}}
}

func emptyLevel(t testing.TB) tile.Map {
	m, err := tile.New(tile.Spec{
		CellSize: geom.Vec2{X: 16, Y: 16},
		Layers:   []tile.Layer{{}, {}, {Decor: true}},
		Kinds: []tile.Kind{
			rock:   tile.Solid(),
			stair:  {Boxes: []tile.Box{part(0, 0.5, 1, 1), part(0.5, 0, 1, 0.5)}},
			plank:  {Boxes: []tile.Box{part(0, 0, 1, 0.25)}, OneWay: true},
			spikes: {Boxes: []tile.Box{part(0, 0.75, 1, 1)}, Trigger: true, Layer: 2},
			glass:  {Boxes: []tile.Box{part(0.25, 0, 0.5, 1)}, Layer: 1},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func fill(m *tile.Map, area image.Rectangle, cell tile.Cell) {
	m.Write(0, area, slices.Repeat([]tile.Cell{cell}, area.Dx()*area.Dy()))
}

// level spawns a map at the origin, with one area filled.
func (w *world) level(area image.Rectangle, cell tile.Cell) arche.Entity {
	m := emptyLevel(w.t)
	fill(&m, area, cell)
	return w.Spawn(arche.With(sim.At(0, 0)), arche.With(m))
}

func (w *world) cells(e arche.Entity) *tile.Map { return arche.Edit[tile.Map](w.World, e) }

// A cave is a random level, which can be built as a map or from boxes. All its numbers are whole
// sixteenths, so the two have the same edges and every processor draws the same.
type cave struct {
	tile.Map
	pose sim.Transform
	area image.Rectangle
}

func newCave(t *testing.T, r *rand.Rand) cave {
	c := cave{emptyLevel(t), sim.At(float32(r.IntN(99)), -float32(r.IntN(99))).Scaled(1, float32(2+r.IntN(3))/4), image.Rect(-20, -9, 21, 18)}
	fill(&c.Map, c.area, rock)
	fill(&c.Map, c.area.Inset(1), 0)
	for range 130 {
		layer, at, cell := r.IntN(3), c.randomCell(r), tile.Cell(1+r.IntN(grass))|tile.Cell(r.IntN(8))<<29
		for range 1 + r.IntN(4) {
			c.Set(layer, at, cell)
			at.X++
		}
	}
	return c
}

func (c *cave) randomCell(r *rand.Rand) image.Point {
	inside := c.area.Inset(1)
	return inside.Min.Add(image.Pt(r.IntN(inside.Dx()), r.IntN(inside.Dy())))
}

func sixteenths(r *rand.Rand, below int) float32 { return float32(r.IntN(16*below)) / 16 }

func (c *cave) randomPoint(r *rand.Rand) geom.Vec3 {
	return c.Grid(c.pose).Box(c.randomCell(r)).Min.Add(geom.XY(sixteenths(r, 16), sixteenths(r, 8))).Add(geom.XY(1.0/512, 1.0/256))
}

// boxes builds the level from entities, and returns the cell of each.
func (c *cave) boxes(w *world) map[arche.Entity]image.Point {
	cells, grid, bounds := map[arche.Entity]image.Point{}, c.Grid(c.pose), c.Bounds()
	for i := range 2 * bounds.Dx() * bounds.Dy() {
		at := bounds.Min.Add(image.Pt(i/2%bounds.Dx(), i/2/bounds.Dx()))
		cell := c.At(i%2, at)
		kind := c.Kind(cell)
		for _, b := range kind.Boxes {
			b = b.Flipped(cell)
			box := geom.Box{Min: b.Min.Vec3().Mul(grid.CellSize.Vec3()), Max: b.Max.Vec3().Mul(grid.CellSize.Vec3())}
			collider := collide.Collider{Size: box.Size(), Solid: collide.All, Layer: kind.Layer, Silent: true}
			if kind.Trigger {
				collider.Solid, collider.Trigger = 0, collide.All
			}
			e := w.Spawn(arche.With(sim.AtPoint(grid.Box(at).Min.Add(box.Center()))), arche.With(collider))
			if kind.OneWay {
				w.Add(e, arche.With(collide.Platform{OneWay: true}))
			}
			cells[e] = at
		}
	}
	return cells
}

func (c *cave) spawn(w *world) arche.Entity { return w.Spawn(arche.With(c.pose), arche.With(c.Map)) }

// people spawns colliders of every sort.
func (c *cave) people(w *world, r *rand.Rand, n int) (all []arche.Entity) {
	for i := range n {
		at, speed := c.randomPoint(r), []float32{1, 1, 1, 3, 40}[i%5]
		collider := collide.Collider{Size: geom.XY(3+sixteenths(r, 12), 3+sixteenths(r, 12)), Solid: collide.All, Round: i%3 == 0, Silent: i%23 == 0}
		if i%7 == 0 {
			collider.Solid, collider.Trigger = 1, 1<<1
		}
		switch i % 16 {
		case 14:
			all = append(all, w.fixed(at.X, at.Y, collider))
		case 15:
			all = append(all, w.fixed(5, 3, collider))
			w.attach(all[i], all[i-2])
		default:
			all = append(all, w.body(at.X, at.Y, collider, moving(speed*(sixteenths(r, 200)-100), speed*(sixteenths(r, 200)-100)),
				onSolid([]collide.Action{collide.Stop, collide.Stop, collide.Bounce, collide.Stop, collide.Reflect, collide.Stick, collide.Stop}[r.IntN(7)], 0.75),
				arche.With(sim.RigidBody{Mass: 1 + sixteenths(r, 3), Gravity: i%2 == 0, Fast: i%5 == 4})))
			if i%13 == 0 {
				w.Add(all[i], arche.With(w.Deal(2)))
			}
		}
	}
	return all
}

// urge sends some bodies off again, or through the floor.
func (w *world) urge(r *rand.Rand, all []arche.Entity) {
	for range 4 {
		e, x, y, drop := all[r.IntN(len(all))], sixteenths(r, 400)-200, sixteenths(r, 400)-300, r.IntN(4) == 0
		if v := arche.Edit[sim.Velocity](w.World, e); v != nil {
			v.Linear = geom.XY(x, y)
			w.Remove(e, arche.TypeOf[collide.DropThrough]())
			if drop {
				w.Add(e, arche.With(collide.DropThrough{}))
			}
		}
	}
}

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

func TestQueriesOfCellsEqualThoseOfBoxes(t *testing.T) {
	forSeeds(t, sized(8, 100), func(t *testing.T, r *rand.Rand) {
		c, tiled, boxed := newCave(t, r), newWorld(t), newWorld(t)
		c.Set(0, image.Pt(r.IntN(2)*8192, -r.IntN(2)*4096), rock) // so far that cells share their marks
		level, stray := c.spawn(tiled), c.Map
		c.Set(0, image.Pt(8192, 0), 0)
		c.Set(0, image.Pt(8192, -4096), 0)
		c.Set(0, image.Pt(0, -4096), 0)
		cells, askTiled, askBoxed := c.boxes(boxed), tiled.asker(), boxed.asker()
		askTiled(func(collide.Space) {})
		if *tiled.cells(level) != stray {
			t.Fatal("the entity's map changed with its copy")
		}
		*tiled.cells(level) = c.Map
		askTiled(func(got collide.Space) {
			askBoxed(func(want collide.Space) {
				for range 300 {
					at, layers := c.randomPoint(r).Scale([]float32{1, 1, 1, 3}[r.IntN(4)]), collide.Mask(1+r.IntN(7))
					c.compareQueries(t, r, got, want, at, layers, cells)
				}
			})
		})
	})
}

func (c *cave) compareQueries(t *testing.T, r *rand.Rand, got, want collide.Space, at geom.Vec3, layers collide.Mask, cells map[arche.Entity]image.Point) {
	radius, box := 30*r.Float32(), geom.BoxAt(at, geom.XY(40*r.Float32(), 40*r.Float32()))
	if a, b := within(got, at, radius, layers), within(want, at, radius, layers); len(a) != min(len(b), 1) {
		t.Errorf("within %v of %v: %v, and of the boxes %v", radius, at, a, b)
	}
	inBox := func(s collide.Space) int {
		return len(slices.Collect(func(yield func(arche.Entity) bool) { s.InBox(box, layers, yield) }))
	}
	if inBox(got) != min(inBox(want), 1) {
		t.Errorf("in %v: %d, and %d of the boxes", box, inBox(got), inBox(want))
	}
	same := func(a, b collide.Hit) bool {
		return a.Distance == b.Distance && a.Normal == b.Normal && near(a.Point, b.Point) && c.Grid(c.pose).CellAt(a.Point) == cells[b.Entity]
	}
	reach := []float32{radius, float32(math.Inf(1))}[r.IntN(2)]
	if a, b := got.Nearest(at, reach, layers, make([]collide.Hit, 2)), want.Nearest(at, reach, layers, make([]collide.Hit, 1)); !slices.EqualFunc(a, b, same) {
		t.Errorf("nearest to %v: %+v, and of the boxes %+v", at, a, b)
	}
	ray := collide.Ray{Origin: at, Direction: geom.XY(float32(r.IntN(9)-4), float32(r.IntN(9)-4)), Reach: float32(r.IntN(2)) * 4 * radius}
	a, found := got.Cast(ray, layers)
	if b, ok := want.Cast(ray, layers); ok != found || ok && !same(a, b) {
		t.Errorf("%+v: %+v, and of the boxes %+v", ray, a, b)
	}
}

func TestQueriesRankAMapAmongColliders(t *testing.T) {
	w := newWorld(t)
	level, closer, farther := w.level(image.Rect(2, 0, 3, 1), rock), w.wall(10, 20, 12, 22), w.wall(60, 0, 62, 16)
	w.asker()(func(space collide.Space) {
		from, right := geom.XY(0, 8), geom.XY(1, 0)
		for k := range 5 {
			hits, want := space.Nearest(from, 99, collide.All, make([]collide.Hit, k)), []arche.Entity{closer, level, farther}[:min(k, 3)]
			if !slices.EqualFunc(hits, want, func(h collide.Hit, e arche.Entity) bool { return h.Entity == e }) {
				t.Errorf("the nearest %d are %+v", k, hits)
			}
		}
		first, _ := space.Cast(collide.Ray{Origin: from, Direction: right}, collide.All)
		second, _ := space.Cast(collide.Ray{Origin: from, Direction: right, Ignore: level}, collide.All)
		if first.Entity != level || first.Point != geom.XY(32, 8) || second.Entity != farther {
			t.Errorf("the rays met %+v and %+v", first, second)
		}
		allocs := testing.AllocsPerRun(10, func() {
			var hits [2]collide.Hit
			space.Nearest(from, 99, collide.All, hits[:])
			space.Cast(collide.Ray{Origin: from, Direction: right}, collide.All)
			space.InRadius(from, 99, collide.All, func(e arche.Entity) bool { return e != hits[0].Entity })
		})
		if allocs > 0 {
			t.Errorf("%v allocations", allocs)
		}
	})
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
	if !arche.Debug {
		memtest.Steady(t, 20, w.Step)
	}
}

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
