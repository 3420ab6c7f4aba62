package sim_test

import (
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func line(w *arche.World, length float32) arche.Entity {
	return w.Spawn(arche.With(sim.Path{Waypoints: []geom.Vec3{{}, {X: length}}}))
}

func square(side float32) []geom.Vec3 {
	return []geom.Vec3{{}, {X: side}, {X: side, Y: side}, {Y: side}}
}

func TestLoopKeepsTheLeftoverDistance(t *testing.T) {
	w := newWorld(t)
	loop := w.Spawn(arche.With(sim.Path{Waypoints: square(25), Closed: true}))
	e := spawnAt(w, 0, 0, moving(999, 0), arche.With(sim.Follower{Path: loop, Speed: 250, Distance: 90, Loop: true}))
	back := spawnAt(w, 0, 0, arche.With(sim.Follower{Path: loop, Speed: -20, Distance: 10, Loop: true}))
	w.Step()
	if f := get[sim.Follower](w, e); f.Distance != 40 || f.Finished {
		t.Fatalf("%+v, want distance 40", f)
	}
	wantAt(t, w, e, 25, 15)
	wantFacing(t, w, e, 0, 1)
	wantNear(t, "the velocity", get[sim.Velocity](w, e).Linear, geom.XY(0, 250))
	wantAt(t, w, back, 0, 10)
}

func TestFollowerStopsAtTheEnd(t *testing.T) {
	w := newWorld(t)
	e := spawnAt(w, 0, 0, moving(0, 0), arche.With(sim.Follower{Path: line(w, 10), Speed: 7}))
	for tick, x := range []float32{7, 10, 10} {
		w.Step()
		if get[sim.Follower](w, e).Finished != (tick > 0) {
			t.Fatalf("tick %d: %+v", tick, get[sim.Follower](w, e))
		}
		wantAt(t, w, e, x, 0)
	}
	wantNear(t, "the velocity", get[sim.Velocity](w, e).Linear, geom.Vec3{})
}

func TestZeroLengthPathFinishesAndKeepsTheRotation(t *testing.T) {
	w := newWorld(t)
	point := w.Spawn(arche.With(sim.Path{Waypoints: []geom.Vec3{{X: 3}, {X: 3}}, Smooth: true}))
	e := w.Spawn(arche.With(sim.At(0, 0).Turned(math.Pi/2)), arche.With(sim.Follower{Path: point, Speed: 1, Loop: true}))
	w.Step()
	if !get[sim.Follower](w, e).Finished {
		t.Fatal("still going")
	}
	wantAt(t, w, e, 3, 0)
	wantFacing(t, w, e, 0, 1)
}

func TestPathNotYetBuiltIsSkipped(t *testing.T) {
	w := newWorld(t)
	path := w.Spawn(arche.With(sim.Path{}))
	e := spawnAt(w, 5, 5, moving(1, 1), arche.With(sim.Follower{Path: path, Speed: 1}))
	arche.Edit[sim.Path](w, path).Waypoints = square(10)
	w.Step()
	wantAt(t, w, e, 5, 5)
	arche.Edit[sim.Path](w, path).Build()
	w.Step()
	wantAt(t, w, e, 1, 0)
}

func TestChildFollowsItsPathInItsParentsSpace(t *testing.T) {
	w := newWorld(t)
	e := attach(t, w, spawnAt(w, 0, 0, arche.With(sim.Follower{Path: line(w, 10), Speed: 4})), w.Spawn(arche.With(sim.At(50, 0).Turned(math.Pi/2))))
	w.Step()
	wantAt(t, w, e, 50, 4)
}

func TestWrappingAnOpenPathIsATeleport(t *testing.T) {
	w := newWorld(t)
	var jumps []sim.Teleport
	err := w.AddSystems(arche.System{Name: "listen", Setup: func(s *arche.Scope) arche.Job {
		teleports := arche.Listen[sim.Teleport](s)
		return func(*arche.Chunk) { jumps = append(jumps, teleports.Events()...) }
	}})
	ring := w.Spawn(arche.With(sim.Path{Waypoints: square(1), Closed: true, Smooth: true}))
	spawnAt(w, 0, 0, arche.With(sim.Follower{Path: ring, Speed: 12, Loop: true}))
	e := spawnAt(w, 0, 0, arche.With(sim.Follower{Path: line(w, 10), Speed: 12, Loop: true}))
	w.Step()
	if err != nil || len(jumps) != 1 || jumps[0].Entity != e {
		t.Fatalf("teleports %v, error %v", jumps, err)
	}
}

func TestCurvePassesThroughItsWaypointsAtConstantSpeed(t *testing.T) {
	path := sim.Path{Waypoints: []geom.Vec3{{}, {X: 30}, {X: 100, Y: 30}, {X: 60, Y: 120, Z: 20}}, Smooth: true}
	path.Build()
	const step = 0.25
	closest := []float32{9, 9, 9, 9}
	for d := float32(0); d+step < path.Length(); d += step {
		here, tangent := path.At(d)
		next, _ := path.At(d + step)
		if moved := next.Sub(here); geom.Abs(moved.Len()-step) > step/50 || moved.Unit().Dot(tangent) < 0.97 {
			t.Fatalf("at %v it moves by %v along %v", d, moved, tangent)
		}
		for i, waypoint := range path.Waypoints {
			closest[i] = min(closest[i], waypoint.Sub(next).Len())
		}
	}
	for i, gap := range closest {
		if gap > step+1e-3 {
			t.Errorf("misses waypoint %d by %v", i, gap)
		}
	}
	// Halfway along a leg, a Catmull-Rom curve is at (−a + 9b + 9c − d)/16.
	ring := sim.Path{Waypoints: square(16), Smooth: true, Closed: true}
	ring.Build()
	middle, _ := ring.At(ring.Length() / 8)
	wantNear(t, "the middle of a leg", middle, geom.XY(8, -2))
}
