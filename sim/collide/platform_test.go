package collide_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func platform() arche.Value { return arche.With(collide.Platform{}) }
func oneWay() arche.Value   { return arche.With(collide.Platform{OneWay: true}) }

func (w *world) stands(e arche.Entity) bool {
	return slices.ContainsFunc(w.contacts.Of(e), func(c collide.Contact) bool { return c.Normal.Y < -0.7 })
}

func (w *world) put(e arche.Entity, at geom.Vec3) {
	arche.Edit[sim.Transform](w.World, e).Position = at
}

// forOneWayFloors gives a test floors from x = 0 to 64, at y = 0 and 64, and each sort of 10 px hero.
func forOneWayFloors(t *testing.T, test func(w *world, hero func(x, y, vx, vy float32) arche.Entity)) {
	for i := range 8 {
		tiled, round, isFast := i&1 != 0, i&2 != 0, i&4 != 0
		t.Run(fmt.Sprintf("tiled=%v,round=%v,fast=%v", tiled, round, isFast), func(t *testing.T) {
			w := newWorld(t)
			for _, row := range []int{0, 4} {
				if tiled {
					w.level(image.Rect(0, row, 4, row+1), plank)
				} else {
					w.Add(w.wall(0, 16*float32(row), 64, 16*float32(row)+1), oneWay())
				}
			}
			test(w, func(x, y, vx, vy float32) arche.Entity {
				c := rect(10, 10)
				c.Round = round
				return w.body(x, y, c, moving(vx, vy), arche.With(sim.RigidBody{Mass: 1, Gravity: true, Fast: isFast}))
			})
		})
	}
}

func TestAOneWayFloorLetsABodyJumpThroughAndLand(t *testing.T) {
	forOneWayFloors(t, func(w *world, hero func(x, y, vx, vy float32) arche.Entity) {
		high, low := hero(16, 20, 0, -300), hero(48, 20, 0, -200) // the second gets only half through
		for range 12 {
			w.Step()
			w.expectContacts(0)
		}
		w.steps(60)
		w.expectAt(high, 16, -5)
		w.expectAt(low, 48, 59)
		if !w.stands(high) || !w.stands(low) {
			w.t.Error("a body does not know that it stands")
		}
	})
}

func TestAOneWayFloorHoldsAnyFallAndHasNoSides(t *testing.T) {
	forOneWayFloors(t, func(w *world, hero func(x, y, vx, vy float32) arche.Entity) {
		plummeting, corner, sideways := hero(30, -30, 0, 3000), hero(63, -9, 0, 500), hero(-6, 66, 300, -40)
		w.steps(5)
		w.expectAt(plummeting, 30, -5)
		w.expectAt(corner, 63, -5)
		if w.velocity(sideways).X != 300 || len(w.contacts.Of(sideways)) > 0 {
			w.t.Errorf("the side of the floor has stopped a body: %+v", w.contacts.Of(sideways))
		}
	})
}

func TestOneTickOfDropThroughLeavesOneFloor(t *testing.T) {
	forOneWayFloors(t, func(w *world, hero func(x, y, vx, vy float32) arche.Entity) {
		e := hero(32, -5, 0, 0)
		w.steps(5)
		w.Add(e, arche.With(collide.DropThrough{}))
		w.Step()
		w.expectEvents(0, 0, 1)
		w.Remove(e, arche.TypeOf[collide.DropThrough]())
		w.steps(60)
		w.expectAt(e, 32, 59)
	})
}

func TestAFastBodyPassesUnderTheEndOfAOneWayFloor(t *testing.T) {
	w := newWorld(t)
	w.Add(w.wall(0, 0, 200, 4), oneWay())
	bullet := w.body(-40, -5, rect(4, 4), moving(6000, 1200), fast())
	w.Step()
	w.expectAt(bullet, 60, 15)
}

// eased goes 100 px down and back in 4 s.
func eased(tick int) float32 { return 50 - float32(50*geom.Cos(float32(tick)*(2*3.14159265/240))) }

func TestARiderNeverLeavesALiftThatIsMovedByHand(t *testing.T) {
	deck := rect(80, 10)
	lifts := map[string]func(w *world) arche.Entity{
		"with a zero velocity": func(w *world) arche.Entity { return w.fixed(0, 0, deck, moving(0, 0)) },
		"with none":            func(w *world) arche.Entity { return w.fixed(0, 0, deck) },
		"a platform":           func(w *world) arche.Entity { return w.fixed(0, 0, deck, platform()) },
		"a one-way platform":   func(w *world) arche.Entity { return w.fixed(0, 0, deck, oneWay()) },
		"a ball":               func(w *world) arche.Entity { return w.fixed(0, 0, collide.Circle(5), moving(0, 0)) },
		"a child": func(w *world) arche.Entity {
			parent := w.Spawn(arche.With(sim.At(0, 0)))
			w.attach(w.fixed(0, 0, deck), parent)
			return parent
		},
		"a map": func(w *world) arche.Entity {
			level := w.level(image.Rect(-2, 0, 2, 1), plank)
			w.Add(level, platform())
			return level
		},
	}
	for name, build := range lifts {
		for i := range 4 {
			w, c := newWorld(t), rect(16, 16)
			c.Round = i&1 != 0
			lift, rider := build(w), w.body(0, -60, c, arche.With(sim.RigidBody{Mass: 1, Gravity: true, Fast: i&2 != 0}))
			crate, airborne, landed := w.body(0, -80, rect(12, 12), falling()), 0, 0
			for tick := range 720 {
				w.put(lift, geom.XY(0, eased(tick+20))) // so that the rider lands while it sinks
				w.Step()
				if landed == 0 && w.stands(rider) {
					landed = tick
				}
				if landed > 0 && !w.stands(rider) || tick > 120 && !w.stands(crate) {
					airborne++
				}
			}
			if gap := w.position(lift).Y - w.position(rider).Y; airborne > 0 || landed == 0 || landed > 40 || gap < 7.9 {
				t.Errorf("%s, rider %d: landed on tick %d, airborne on %d, and ends %v above", name, i, landed, airborne, gap)
			}
		}
	}
}

func TestARiderJumpsOffASinkingLiftAndIsLeftByATrapdoor(t *testing.T) {
	w := newWorld(t)
	lift, jumper := w.fixed(0, 5, rect(80, 10), moving(0, 0)), w.body(0, -8, rect(16, 16), falling())
	door, faller := w.fixed(200, 5, rect(80, 10), moving(0, 0)), w.body(200, -8, rect(16, 16), falling())
	w.steps(3)
	w.Add(jumper, moving(0, -200))
	w.put(lift, geom.XY(0, 7))
	w.put(door, geom.XY(200, 45))
	w.Step()
	w.expectVelocity(jumper, 0, -200+980.0/60)
	w.expectVelocity(faller, 0, 980.0/60)
}

func TestALedgeTakesARiderOffASinkingLift(t *testing.T) {
	w := newWorld(t)
	w.Add(w.wall(0, 20, 50, 21), oneWay())
	w.fixed(-20, 5, rect(40, 10), moving(0, 200), platform())
	rider := w.body(0, -8, rect(16, 16), falling(), moving(0, 200))
	w.steps(30)
	w.expectAt(rider, 0, 12)
}

func TestOnlyAPlatformCarriesItsRidersSideways(t *testing.T) {
	w := newWorld(t)
	plain := w.fixed(0, 5, rect(400, 10), moving(60, 0))
	left, right := w.fixed(980, 5, rect(40, 10), moving(60, 0), platform()), w.fixed(1020, 5, rect(40, 10), moving(60, 0), platform())
	slider, astride := w.body(0, -8, rect(16, 16), falling()), w.body(1000, -8, rect(16, 16), falling(), platform())
	top, walker := w.body(1000, -21, rect(10, 10), falling()), w.body(965, -4, collide.Circle(4), falling(), moving(-6, 0))
	beside := w.body(1045, 5, rect(10, 10))
	w.steps(5)
	was := []geom.Vec3{w.position(astride), w.position(top), w.position(walker)}
	w.steps(30)
	w.expectAt(slider, 0, -8)
	w.expectAt(astride, was[0].X+30, -8)
	w.expectAt(top, was[1].X+30, -21)
	w.expectAt(walker, was[2].X+27, -4)
	w.expectAt(beside, w.position(right).X+25, 5)
	w.expectVelocity(astride, 0, 0)
	w.Despawn(plain)
	w.put(left, geom.XY(5000, 5))
	w.Step()
	w.expectAt(walker, was[2].X+26.9, -4+980.0/3600) // a platform that jumps takes nobody along
}

func TestAWallScrapesARiderOffAPlatform(t *testing.T) {
	w := newWorld(t)
	w.level(image.Rect(2, -2, 3, 0), rock)
	w.fixed(0, 5, rect(300, 10), moving(120, 0), platform())
	rider := w.body(0, -8, rect(16, 16), falling())
	w.steps(40)
	w.expectAt(rider, 24, -8)
}

func TestARiderKeepsItsPlaceOnAPlatformThatTurnsBackAtOnce(t *testing.T) {
	for _, period := range []uint8{1, 4} {
		w := newWorld(t)
		deck, rider := w.fixed(0, 2, rect(60, 4), moving(0, 0), oneWay()), w.body(0, -8, rect(16, 16), falling(), arche.With(arche.Group{Period: period}))
		w.steps(8)
		for tick := range 240 {
			sign := float32(1 - tick/30%2*2)
			w.Add(deck, moving(sign*90/float32(period*period), sign*-150))
			w.Step()
			if offset := w.position(rider).Sub(w.position(deck)); period == 1 && (!near(offset, geom.XY(0, -10)) || !w.stands(rider)) || offset.Y > -2 {
				t.Fatalf("period %d, tick %d: the rider is %v from the platform", period, tick, offset)
			}
		}
	}
}

func TestARayFromAHitLeavesThatSurface(t *testing.T) {
	forSeeds(t, 16, func(t *testing.T, r *rand.Rand) {
		w, shift := newWorld(t), geom.XY(float32(r.IntN(3))*4000.3, r.Float32())
		level := w.level(image.Rect(-12, -12, 12, 12), rock)
		fill(w.cells(level), image.Rect(-11, -11, 11, 11), 0)
		w.put(level, shift)
		flat := map[arche.Entity]bool{} // a ray leaves such a wall on either side
		for i := range 16 {
			c := rect(5+30*r.Float32(), float32(i%4)*(1+9*r.Float32()))
			c.Round = i%3 == 0
			flat[w.fixed(shift.X+float32(i%4)*80-120, shift.Y+float32(i/4)*80-120, c)] = c.Size.Y == 0 && !c.Round
		}
		w.asker()(func(space collide.Space) {
			ray := collide.Ray{Origin: shift, Direction: geom.XY(r.Float32(), r.Float32()-0.5)}
			for bounce := range 300 {
				hit, ok := space.Cast(ray, collide.All)
				if !ok || hit.Distance == 0 {
					t.Fatalf("bounce %d: %+v gives %+v, %v", bounce, ray, hit, ok)
				}
				if into, _ := space.Cast(collide.Ray{Origin: hit.Point, Direction: hit.Normal.Scale(-1)}, collide.All); !flat[hit.Entity] && (into.Entity != hit.Entity || into.Distance > 0.01) {
					t.Fatalf("bounce %d: a ray into %+v gives %+v", bounce, hit, into)
				}
				ray = collide.Ray{Origin: hit.Point, Direction: ray.Direction.Sub(hit.Normal.Scale(2 * ray.Direction.Dot(hit.Normal)))}
			}
		})
	})
}

func TestARayLeavesWhatWasFoundFromFarAway(t *testing.T) {
	forSeeds(t, 8, func(t *testing.T, r *rand.Rand) {
		w, c := newWorld(t), rect(3+r.Float32(), 3)
		c.Round = r.IntN(2) == 0
		w.fixed(r.Float32(), r.Float32(), c)
		w.asker()(func(space collide.Space) {
			for range 100 {
				from := geom.XY(r.Float32()-0.5, r.Float32()-0.5).Unit().Scale(2000)
				hit, ok := space.Cast(collide.Ray{Origin: from, Direction: geom.XY(0.5, 0.5).Sub(from)}, collide.All)
				for _, hit := range append(space.Nearest(from, 3000, collide.All, make([]collide.Hit, 1)), hit) {
					if again, found := space.Cast(collide.Ray{Origin: hit.Point, Direction: hit.Normal}, collide.All); !ok || found {
						t.Fatalf("from %v, a ray away from %+v gives %+v", from, hit, again)
					}
				}
			}
		})
	})
}
