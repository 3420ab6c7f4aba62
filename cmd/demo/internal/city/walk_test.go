package city

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// addWalker puts someone on a long, straight pavement along the x axis.
func addWalker(g game, x, y, heading, pace float32) arche.Entity {
	b := builder{World: g.World}
	path := b.addPath(plan.Loop{Center: geom.XY(0, 100), Half: geom.XY(100, 100), Radius: 4}.Waypoints())
	w := walker{Path: path, Heading: heading, Lane: y, HalfWidth: 2.5}
	for at := (geom.Vec3{Y: 1}); at.Y > 0.5 || at.X < x; at, _ = b.path(path).At(w.Distance) {
		w.Distance++
	}
	body := collide.Circle(bodyRadius)
	body.Solid = 0
	return b.spawn(agent{}, arche.Group{Period: period}, geom.XY(x, y), geom.XY(heading, 0), pace, interp.Status{},
		arche.With(w), arche.With(routine{Span: 1e9, Pace: pace}), arche.With(body))
}

func TestPedestriansSteerRoundEachOther(t *testing.T) {
	for name, c := range map[string]struct{ pace, otherX, otherY, otherHeading, otherPace float32 }{
		"head on":        {1.5, 8, 0, -1, 1.5},
		"nearly head on": {1.5, 8.3, 0.2, -1, 1},
		"standing":       {1.5, 6, 0, 1, 0},
		"overtaking":     {2.6, 4, 0, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			g := emptyGame(t, 1)
			self, other := addWalker(g, 0, 0, 1, c.pace), addWalker(g, c.otherX, c.otherY, c.otherHeading, c.otherPace)
			closest := float32(100)
			for range 50 {
				g.step(period)
				closest = min(closest, g.position(self).Sub(g.position(other)).Len())
			}
			if closest < 0.8*2*bodyRadius {
				t.Errorf("they came within %v m", closest)
			}
			if at := g.position(self); at.X < g.position(other).X+3 || geom.Abs(at.Y) > 0.2 {
				t.Errorf("it should be past %v and back in its lane, but is at %v", g.position(other), at)
			}
		})
	}
}

func TestAPedestrianAloneWalksStraightAtItsPace(t *testing.T) {
	g := emptyGame(t, 1)
	e := addWalker(g, 0, 1, -1, 1.5)
	g.step(30 * period)
	if off := g.position(e).Sub(geom.XY(-12, 1)).Len(); off > 0.01 || stats(g.World)["swerves"] != 0 {
		t.Errorf("after 8 s it is at %v, with %d swerves", g.position(e), stats(g.World)["swerves"])
	}
	if angle := get[sim.Transform](g, e).Rotation.Angle(); geom.Abs(angle) < 3.13 {
		t.Errorf("it faces %v", angle)
	}
}

// bumps counts the pairs of pedestrians whose bodies overlap by more than a third.
func bumps(g game) (n int) {
	byPath := map[arche.Entity][]geom.Vec3{}
	for _, e := range all[walker](g) {
		path, at := get[walker](g, e).Path, g.position(e)
		for _, other := range byPath[path] {
			if other.Sub(at).Len() < 2*bodyRadius*2/3 {
				n++
			}
		}
		byPath[path] = append(byPath[path], at)
	}
	return n
}

func TestACrowdKeepsApartAndOnThePavementAndKeepsMoving(t *testing.T) {
	steered, blind := newGame(t, town, 2), newGame(t, town, 2)
	for _, e := range all[walker](blind) {
		arche.Edit[collide.Collider](blind.World, e).Off = true
	}
	steered.step(15 * 60)
	blind.step(15 * 60)
	if with, without := bumps(steered), bumps(blind); with*20 > without {
		t.Errorf("%d pairs overlap with steering, and %d without", with, without)
	}

	var speed, wanted float32
	for _, e := range all[walker](steered) {
		w := get[walker](steered, e)
		tangent, aside := w.locate(arche.Edit[sim.Path](steered.World, w.Path), steered.position(e))
		if geom.Abs(aside) > w.HalfWidth+bodyRadius {
			t.Fatalf("%v is %v m from the middle of a walkway that reaches %v", e, aside, w.HalfWidth)
		}
		speed += get[sim.Velocity](steered, e).Linear.Dot(tangent) * w.Heading
		wanted += get[routine](steered, e).Pace
	}
	if speed < 0.75*wanted {
		t.Errorf("the crowd moves at %v of the pace that it wants", speed/wanted)
	}
}

func TestPeopleAndAnimalsHaltAndTakeUpEveryActivity(t *testing.T) {
	g := newGame(t, village, 1)
	type doing struct {
		kind            kind
		state, activity uint16
	}
	seen, changed, start := map[doing]bool{}, map[arche.Entity]bool{}, map[arche.Entity]uint16{}
	for second := range 60 {
		g.step(60)
		for _, e := range all[routine](g) {
			status := get[interp.Status](g, e)
			seen[doing{get[agent](g, e).Kind, status.State, status.Activity}] = true
			if second == 0 {
				start[e] = status.State
			} else if status.State != start[e] {
				changed[e] = true
			}
			if speed := get[sim.Velocity](g, e).Linear.Len(); status.State == halted && status.Timer > 1.5 && speed != 0 {
				t.Fatalf("%v halted %v s ago, and moves at %v", e, status.Timer, speed)
			}
		}
	}
	if len(seen) != 3*states*activities || len(changed) != len(start) {
		t.Errorf("%d of %d changed state, and these were seen: %v", len(changed), len(start), seen)
	}
}
