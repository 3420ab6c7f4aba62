package horde

import (
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// player runs the scene, and works its latch.
type player struct {
	*app.App
	*input.Latch
	hero *hero
	view *gpu.View
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// play leaves the world empty if there are no seekers.
func play(t *testing.T, seekers int, config app.Config) player {
	t.Helper()
	config.World.Seed, config.World.Warn = 1, func(err error) { t.Error(err) }
	a, err := app.New(config)
	check(t, err)
	t.Cleanup(a.Close)
	check(t, install(a, scene.Options{}))
	if seekers > 0 {
		check(t, populate(a, scene.Options{Entities: seekers}))
	}
	return player{a, arche.Resource[input.Latch](a.World), arche.Resource[hero](a.World), arche.Resource[gpu.View](a.World)}
}

func (p player) frames(n int) {
	for range n {
		p.Update(time.Second/60 + 1)
	}
}

func (p player) tap(b input.Button) {
	p.Set(b, 1)
	p.Set(b, 0)
	p.frames(2)
}

func (p player) cell() float32 { return arche.Resource[arena](p.World).Cell }

// screenAt returns where a point of the plan is shown.
func (p player) screenAt(cells geom.Vec3) geom.Vec2 {
	return p.view.FromWorld(cells.Scale(p.cell()).Vec2())
}

func (p player) lead(to geom.Vec3) {
	for _, at := range []geom.Vec3{{}, to} {
		p.frames(2)
		p.Frame.Pointer = p.screenAt(at)
	}
}

// places returns where the seekers are, in cells.
func (p player) places() (all []geom.Vec3) {
	q := p.World.Query()
	arche.Require[seeker](q)
	transforms := arche.Read[sim.Transform](q)
	for c := range q.Chunks {
		for _, t := range transforms.In(c) {
			all = append(all, t.Position.Scale(1/p.cell()))
		}
	}
	return all
}

func TestEveryCountIsExactAndInView(t *testing.T) {
	for _, n := range []int{1, 2, 1000, 5001} {
		p := play(t, n, app.Config{})
		p.frames(1)
		if got, drawn := len(p.places()), arche.Resource[gpu.Stats](p.World).Sprites; got != n || drawn != n+1 {
			t.Errorf("asked for %d: got %d, and %d sprites with the hero", n, got, drawn)
		}
	}
}

func TestFieldLeadsFromEveryCellToAnyGoal(t *testing.T) {
	f := newField()
	for _, goal := range append(patrol[:], geom.XY(32, 18), geom.XY(-50, 1e9)) { // also in the tower, and outside
		f.aim(goal)
		for cell, open := range f.open {
			way, next := f.way[cell], 1
			if geom.Abs(way.Y) > geom.Abs(way.X) {
				way.X, next = way.Y, columns
			}
			if way.X < 0 {
				next = -next
			}
			if open && cell != f.goalCell && !(f.distance[cell+next] < f.distance[cell]) {
				t.Fatalf("the way from %v to %v leads no nearer", centerOf(cell), goal)
			}
		}
	}
	f.aim(geom.XY(22.5, 18.5)) // across a wall, 5 cells away
	if round := f.distance[cellAt(geom.XY(17.5, 18.5))]; round < 15 || round > 18 {
		t.Errorf("the way round by a door is %v cells long, want about 16", round)
	}
}

func TestHeroShovesRoundHisPatrolAndNobodyEntersAWall(t *testing.T) {
	p := play(t, 600, app.Config{})
	for p.hero.Waypoints <= int64(len(patrol)) {
		for range 10 {
			p.World.Step()
		}
		for _, at := range p.places() {
			if clearance(at) <= 0 || inside(at) != at {
				t.Fatalf("tick %d: a seeker is at %v", p.World.Tick(), at)
			}
		}
		if p.World.Tick() > 2000 {
			t.Fatalf("the hero is still at %v, after %d waypoints", p.hero.At, p.hero.Waypoints)
		}
	}
}

func TestHordeComesThroughTheDoorsAndStandsRoundAHeroWhoWaits(t *testing.T) {
	const n = 300
	p, spot := play(t, n, app.Config{}), geom.XY(32, 28)
	p.lead(spot)
	p.frames(1000)
	if p.hero.At.Sub(spot).Len() > 0.5 {
		t.Fatalf("the hero is at %v, want %v", p.hero.At, spot)
	}
	before, moved := p.places(), float32(0)
	p.frames(1)
	for i, at := range p.places() {
		moved += at.Sub(before[i]).Len() * p.cell() / n
		if at.X < 20 || at.X > 44 { // outside the court
			t.Errorf("a seeker is still at %v", at)
		}
	}
	if contacts := arche.Resource[collide.Contacts](p.World).Len(); moved > 0.5 || contacts < n || contacts > 4*n {
		t.Errorf("%d seekers move %v px a tick, and have %d contacts", n, moved, contacts)
	}
	p.tap(input.KeySpace)
	if p.hero.Led {
		t.Error("space did not send him on patrol")
	}
}

func TestWheelZoomsInOnTheHeroAndKeysPauseAndStep(t *testing.T) {
	p := play(t, 100, app.Config{})
	p.frames(1)
	whole := *p.view
	p.Frame.Wheel.Y = 4
	p.frames(1)
	if hero := p.hero.At.Scale(p.cell()).Vec2(); p.view.Zoom != 2*whole.Zoom || !p.view.Bounds().Contains(hero) {
		t.Errorf("the view is %+v, and the hero at %v", *p.view, hero)
	}
	p.tap(input.Key0)
	p.tap(input.KeyP)
	paused := p.World.Tick()
	p.tap(input.KeyPeriod)
	if *p.view != whole || p.World.Tick() != paused+1 {
		t.Errorf("the view is %+v, and a step from tick %d led to %d", *p.view, paused, p.World.Tick())
	}
}

func TestSaveGoesOnAlikeOnOtherWorkers(t *testing.T) {
	p := play(t, 1500, app.Config{World: arche.Config{Workers: 1}})
	p.frames(100)
	save, err := p.World.Save("")
	check(t, err)
	loaded := play(t, 0, app.Config{World: arche.Config{Workers: 3}})
	check(t, loaded.World.Load(save))
	p.frames(50)
	loaded.frames(50)
	if loaded.World.Hash() != p.World.Hash() || *loaded.hero != *p.hero {
		t.Errorf("the hero is %+v, and after a load %+v", *p.hero, *loaded.hero)
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	p := play(t, 500, app.Config{})
	p.frames(400)
	memtest.Steady(t, 60, func() { p.frames(1) })
}
