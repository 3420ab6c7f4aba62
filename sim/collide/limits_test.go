package collide_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func TestOverlapsDoNotAddUpAlongARow(t *testing.T) {
	for _, c := range []collide.Collider{collide.Circle(4), rect(8, 8)} {
		w := newWorld(t)
		w.wall(-20, -50, -4, 50)
		w.wall(618, -50, 620, 50)
		var row []arche.Entity
		for i := range 100 {
			row = append(row, w.body(6*float32(i), 0, c))
		}
		w.Add(row[99], weighing(1e6))
		w.Step()
		w.expectAt(row[99], 594, 0)
		for i, e := range row {
			if moved := w.position(e).X - 6*float32(i); geom.Abs(moved) > 2.01 {
				t.Fatalf("body %d, which overlapped by 2, moved %v", i, moved)
			}
		}
	}
}

func TestPileThatBeginsOverlappingRisesGently(t *testing.T) {
	w := newWorld(t)
	w.wall(-50, 5, 50, 20)
	var top arche.Entity
	for i := range 40 {
		top = w.body(0, -8*float32(i), rect(10, 10), falling())
	}
	for range 120 {
		before := w.position(top)
		w.Step()
		if rise := before.Y - w.position(top).Y; rise > 5.01 {
			t.Fatalf("tick %d: the top rose by %v", w.Tick(), rise)
		}
	}
	if y := w.position(top).Y; geom.Abs(y+390) > 0.05 {
		t.Fatalf("the top is at %v, want -390", y)
	}
}

func TestPushFromAHeavyBodyStopsAtAWallThatWasNotNear(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, r *rand.Rand) {
		w, at := newWorld(t), 3+6*r.Float32()
		w.wall(at, -50, at+0.5, 50)
		light := w.body(0, 0, []collide.Collider{collide.Circle(2), rect(4, 4)}[r.IntN(2)])
		w.body(-10-10*r.Float32(), 0, collide.Circle(30), weighing(1e4))
		w.Step()
		w.expectAt(light, at-2, 0)
	})
}

func TestWalkerMeetsAThinWallFromItsOwnSideInAnyGroup(t *testing.T) {
	forSeeds(t, 40, func(t *testing.T, r *rand.Rand) {
		w, period := newWorld(t), 1<<r.IntN(5)
		wall := w.wall(50, -500, 50.5+3*r.Float32(), 500)
		e := w.body(40*r.Float32(), 0, []collide.Collider{collide.Circle(4), rect(8, 8)}[r.IntN(2)], arche.With(arche.Group{Period: uint8(period)}))
		speed := 100 + 400*r.Float32()
		for range 48 {
			w.Add(e, moving(speed, 0))
			w.Step()
			for _, c := range w.contacts.Of(e) {
				if c.B != wall || c.Normal != geom.XY(-1, 0) {
					t.Fatalf("tick %d: %+v", w.Tick(), c)
				}
			}
		}
		w.expectAt(e, 46, 0)
	})
}

// dropped returns a world in which a ball falls from a height onto a floor, the bounds or a crate.
func dropped(t *testing.T, onto string, height float32, more ...arche.Value) (*world, arche.Entity) {
	w := quietWorld(t, 1)
	switch onto {
	case "floor":
		w.wall(-50, 8, 50, 100)
	case "bounds":
		arche.Resource[collide.Bounds](w.World).Box = geom.Box{Min: geom.XY(-50, -500), Max: geom.XY(50, 8)}
	case "crate":
		w.wall(-50, 48, 50, 100)
		w.body(0, 28, rect(40, 40), falling())
	}
	return w, w.body(0, -height, collide.Circle(8), more...)
}

func bouncing(action collide.Action, restitution float32) arche.Value {
	r := collide.Response{Action: action, Restitution: restitution}
	return arche.With(collide.Responses{Bounds: r}.OnSolid(collide.All, r))
}

func TestPerfectBounceKeepsItsHeight(t *testing.T) {
	for _, onto := range []string{"floor", "bounds", "crate"} {
		for i := range 12 {
			height, fast, action := []float32{20, 57, 100}[i%3], i/3%2 == 1, []collide.Action{collide.Bounce, collide.Reflect}[i/6]
			w, ball := dropped(t, onto, height, arche.With(sim.RigidBody{Mass: 1, Gravity: true, Fast: fast}), bouncing(action, 1))
			w.steps(3540)
			var top float32
			for range 60 {
				w.Step()
				top = max(top, -w.position(ball).Y)
			}
			if geom.Abs(top/height-1) > 0.02 {
				t.Errorf("%v off the %s from %v, fast %v: it reaches %v after a minute", action, onto, height, fast, top)
			}
		}
	}
}

func TestBallThatHasStoppedBouncingIsAtRest(t *testing.T) {
	forSeeds(t, 30, func(t *testing.T, r *rand.Rand) {
		onto, restitution := []string{"floor", "bounds", "crate"}[r.IntN(3)], []float32{0.5, 0.9 * r.Float32()}[r.IntN(2)]
		w, ball := dropped(t, onto, 100*r.Float32(), arche.With(sim.RigidBody{Mass: 1, Gravity: true, Fast: r.IntN(2) == 0}), bouncing(collide.Bounce, restitution))
		w.steps(700)
		w.expectAt(ball, 0, 0)
		rest := w.position(ball)
		for range 30 {
			w.Step()
			if w.position(ball) != rest || w.velocity(ball) != (geom.Vec3{}) {
				t.Fatalf("on the %s with restitution %v it is at %v, moving at %v", onto, restitution, w.position(ball), w.velocity(ball))
			}
		}
	})
}

func TestStackOfBouncyBoxesComesToRest(t *testing.T) {
	w := newWorld(t)
	w.wall(-50, 5, 50, 50)
	var stack []arche.Entity
	for i := range 4 {
		stack = append(stack, w.body(0, -12*float32(i+1), rect(10, 10), falling(), bouncing(collide.Bounce, 0.5)))
	}
	w.steps(300)
	for i, e := range stack {
		w.expectAt(e, 0, -10*float32(i))
		w.expectVelocity(e, 0, 0)
	}
}

// hearCrushes keeps the latest tick's.
func (w *world) hearCrushes() *[]collide.Crushed {
	heard := new([]collide.Crushed)
	w.install(arche.System{Name: "crushes", Setup: func(s *arche.Scope) arche.Job {
		crushes := arche.Listen[collide.Crushed](s)
		return func(*arche.Chunk) { *heard = append((*heard)[:0], crushes.Events()...) }
	}})
	return heard
}

func TestSqueezedBodyStaysOutOfTheWallAndIsReportedCrushed(t *testing.T) {
	forSeeds(t, 48, func(t *testing.T, r *rand.Rand) {
		w, speed, byHand := newWorld(t), []float32{30, 20 + 200*r.Float32()}[r.IntN(2)], r.IntN(4) == 0
		crushes, way := w.hearCrushes(), float32(1-2*r.IntN(2)) // onto the floor, or up against the ceiling
		switch y := 12 * way; r.IntN(3) {
		case 0:
			w.tiles(-160, y-8+8*way, 20, 1)
		case 1:
			w.wall(-160, min(y, y+way), 160, max(y, y+way))
		case 2:
			arche.Resource[collide.Bounds](w.World).Box = geom.Box{Min: geom.XY(-160, min(y, -99*y)), Max: geom.XY(160, max(y, -99*y))}
		}
		hero := w.body(3, 0, []collide.Collider{rect(12, 24), collide.Circle(12)}[r.IntN(2)],
			arche.With(sim.RigidBody{Mass: 1, Gravity: way > 0, Fast: r.IntN(2) == 0}))
		lift := w.fixed(0, -45*way, rect(200, 60), moving(0, speed*way))
		if byHand {
			w.Add(lift, moving(0, 0))
		}
		for depth := float32(-3); depth < 30; {
			if byHand {
				arche.Edit[sim.Transform](w.World, lift).Position.Y += speed * way / 60
			}
			w.Step()
			depth += speed / 60
			w.expectAt(hero, 3, 0)
			if depth < 0 && len(*crushes) > 0 || depth > 2 && (len(*crushes) != 1 || (*crushes)[0].Entity != hero || (*crushes)[0].By != lift || geom.Abs((*crushes)[0].Depth-depth) > 0.3) {
				t.Fatalf("with the lift %v into him: %+v", depth, *crushes)
			}
		}
	})
}

func TestBodyThatJustFitsAGapIsNotCrushed(t *testing.T) {
	w := newWorld(t)
	crushes := w.hearCrushes()
	w.tiles(0, 16, 20, 1)
	w.tiles(0, -16, 20, 1)
	e := w.body(8, 8, rect(16, 16), falling(), moving(120, 0))
	for range 100 {
		w.Step()
		if len(*crushes) > 0 {
			t.Fatalf("%+v", *crushes)
		}
	}
	w.expectAt(e, 208, 8)
}

func TestFastBodyOnALongDiagonalStopsAtItsFirstHit(t *testing.T) {
	forSeeds(t, 30, func(t *testing.T, r *rand.Rand) {
		w := newWorld(t)
		var posts []geom.Vec3
		for range 300 {
			posts = append(posts, geom.XY(20+1000*r.Float32(), 20+1000*r.Float32()))
			w.fixed(posts[len(posts)-1].X, posts[len(posts)-1].Y, collide.Collider{Size: geom.XY(6, 6), Round: true, Solid: collide.All, Silent: true})
		}
		way, far := geom.Turn(0.3+r.Float32()).Rotate(geom.XY(1, 0)), float32(1400)
		e := w.body(0, 0, collide.Circle(1), moving(way.X*far*60, way.Y*far*60), fast())
		for _, post := range posts {
			if miss := post.Cross(way).Len(); miss < 4 {
				far = min(far, post.Dot(way)-float32(math.Sqrt(float64(16-miss*miss))))
			}
		}
		w.Step()
		if at := w.position(e); at.Sub(way.Scale(far)).Len() > 0.2 {
			t.Fatalf("it is at %v, want %v", at, way.Scale(far))
		}
	})
}

func TestFastBodyTurnedOffALongDiagonalStillMeetsWalls(t *testing.T) {
	w := newWorld(t)
	w.tiles(-16, 2, 60, 1)
	w.wall(500, -20, 502, 2)
	e := w.body(0, 0, rect(4, 4), moving(48000, 48000), fast())
	w.Step()
	w.expectAt(e, 498, 0)
}

func TestEveryLinkOfADeepChainBelongsToItsNearestBody(t *testing.T) {
	w := newWorld(t)
	var links []arche.Entity
	for i := range 60 {
		links = append(links, w.fixed(1, 0, rect(1.5, 1.5)))
		if i%25 == 10 {
			w.Add(links[i], moving(0, 0), weighing(1), onSolid(collide.EventOnly, 0))
		}
		if i > 0 {
			w.attach(links[i], links[i-1])
		}
	}
	w.Step()
	w.expectContacts(11) // among the ten that have no body, and where each of the two bodies begins
}

func (w *world) expectDebugWarning(words string) {
	w.t.Helper()
	if arche.Debug != (len(w.warnings) == 1 && strings.Contains(w.warnings[0].Error(), words)) {
		w.t.Fatal(w.warnings)
	}
}

func TestDebugBuildWarnsOnceOfAnInertTarget(t *testing.T) {
	w := newWorld(t)
	w.fixed(20, 0, collide.Collider{Size: geom.XY(4, 4), Layer: 2})
	w.fixed(0, 0, collide.Collider{Size: geom.XY(2, 2), Layer: 1, Trigger: 1 << 2}, moving(60, 0))
	w.fixed(5, 0, collide.Collider{Size: geom.XY(4, 4), Layer: 3})
	w.steps(10)
	if len(w.warnings) > 0 {
		t.Fatalf("before they meet: %v", w.warnings)
	}
	w.steps(20)
	w.expectDebugWarning("inert")
}

func TestDebugBuildWarnsOnceOfAMaskInPlaceOfALayer(t *testing.T) {
	w := newWorld(t)
	w.fixed(0, 0, collide.Collider{Size: geom.XY(2, 2), Layer: 1 << 5, Solid: collide.All})
	w.steps(3)
	w.expectDebugWarning("Layer 32")
}
