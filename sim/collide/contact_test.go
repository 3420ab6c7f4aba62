package collide_test

import (
	"math"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func TestShapeFollowsScaleAndOffsetFollowsThePose(t *testing.T) {
	pose := sim.At(100, 0).Turned(math.Pi/2).Scaled(-2, 3)
	box := collide.Collider{Size: geom.XY(10, 4), Offset: geom.XY(5, 0)}
	if s := box.Shape(&pose); !near(s.Center(), geom.XY(100, -10)) || !near(s.Size(), geom.XY(20, 12)) || s.Radius() != 0 {
		t.Errorf("the box is %+v", s)
	}
	circle, sphere, small := collide.Circle(2), collide.Sphere(2), sim.At(0, 0).Scaled(0.5, 0.5)
	if a, b, c := circle.Shape(&pose).Radius(), circle.Shape(&small).Radius(), sphere.Shape(&small).Radius(); a != 6 || b != 1 || c != 2 {
		t.Errorf("the radii are %v, %v and %v", a, b, c)
	}
}

func TestMasksAndFlagsDecideWhetherAPairForms(t *testing.T) {
	type C = collide.Collider
	const one, two = 1 << 1, 1 << 2
	for name, c := range map[string]struct {
		a, b C
		want collide.Kind
	}{
		"solid both ways":   {C{Solid: two}, C{Solid: one}, collide.Solid},
		"solid one way":     {C{Solid: two}, C{Solid: two}, 0},
		"trigger one way":   {C{Solid: one}, C{Trigger: one}, collide.Trigger},
		"both kinds":        {C{Solid: two, Trigger: two}, C{Solid: one}, collide.Solid | collide.Trigger},
		"other layers":      {C{Trigger: one}, C{Trigger: two}, 0},
		"inert":             {C{Trigger: collide.All}, C{}, 0},
		"off":               {C{Solid: two}, C{Solid: one, Off: true}, 0},
		"one non-reporter":  {C{Solid: two, Silent: true}, C{Solid: one}, collide.Solid},
		"two non-reporters": {C{Solid: two, Silent: true}, C{Solid: one, Silent: true}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			c.a.Size, c.a.Layer, c.b.Size, c.b.Layer = geom.XY(2, 2), 1, geom.XY(2, 2), 2
			w.fixed(0, 0, c.a)
			w.fixed(1, 0, c.b)
			w.Step()
			var got collide.Kind
			for contact := range w.contacts.All {
				got = contact.Kind
			}
			if got != c.want {
				t.Fatalf("kind %d, want %d", got, c.want)
			}
		})
	}
}

func TestDebugBuildWarnsOnceOfAOneSidedSolidMask(t *testing.T) {
	w := newWorld(t)
	w.fixed(0, 0, rect(2, 2))
	w.fixed(1, 0, collide.Collider{Size: geom.XY(2, 2), Layer: 1, Solid: 1 << 5})
	w.steps(3)
	if arche.Debug != (len(w.warnings) == 1 && strings.Contains(w.warnings[0].Error(), "Solid masks")) {
		t.Fatal(w.warnings)
	}
}

func TestColliderThatIsNotPlacedOrNotFiniteIsLeftOut(t *testing.T) {
	w := newWorld(t)
	w.body(0, 0, rect(2, 2))
	w.Spawn(arche.With(rect(2, 2)))
	w.body(float32(math.NaN()), 0, rect(2, 2))
	w.fixed(0, 0, rect(2, 2), arche.With(arche.Disabled{}))
	w.steps(3)
	w.expectContacts(0)
	if len(w.warnings) != 1 || !strings.Contains(w.warnings[0].Error(), "entity 3.1 is NaN") {
		t.Fatal(w.warnings)
	}
}

func TestRoundShapesGetAnExactTest(t *testing.T) {
	w := newWorld(t)
	w.fixed(0, 0, collide.Circle(5))
	w.fixed(8, 8, collide.Circle(5))
	w.fixed(-6, -6, rect(4, 4))
	w.Step()
	w.expectContacts(0)
}

func TestContactNamesAReporterFirstAndDescribesTheOverlap(t *testing.T) {
	w := newWorld(t)
	wall, box := w.wall(0, 0, 100, 100), w.body(-3, 2, rect(10, 10), onSolid(collide.Bounce, 0.5))
	w.Step()
	bounce, stop := collide.Response{Action: collide.Bounce, Restitution: 0.5}, collide.Response{Action: collide.Stop}
	want := collide.Contact{
		A: box, B: wall, Kind: collide.Solid, Normal: geom.XY(-1, 0), Depth: 2, Point: geom.XY(1, 3.5),
		ResponseA: bounce, ResponseB: stop, ReporterA: true,
	}
	w.expectContacts(1)
	if w.all()[0] != want || w.contacts.Of(box)[0] != want || collide.Contact(w.enters[0]) != want {
		t.Fatalf("got %+v", w.all()[0])
	}
	if c := w.contacts.Of(wall)[0]; c.A != wall || c.Normal != geom.XY(1, 0) || c.ResponseA != stop || c.ReporterA || !c.ReporterB {
		t.Fatalf("the wall sees %+v", c)
	}
}

func TestTwelveBulletsOnOneEnemyAreTwelveContacts(t *testing.T) {
	w := newWorld(t)
	enemy := w.body(0, 0, collide.Circle(10))
	for range 12 {
		w.fixed(1, 1, collide.Collider{Size: geom.XY(1, 1), Layer: 1, Trigger: 1 << 0}, moving(0, 0))
	}
	w.Step()
	w.expectContacts(12)
	w.expectEvents(12, 0, 0)
	w.expectAt(enemy, 0, 0)
	if n := len(w.contacts.Of(enemy)); n != 12 {
		t.Fatalf("the enemy lists %d", n)
	}
}

func TestExitComesExactlyOnce(t *testing.T) {
	for name, end := range map[string]func(w *world, a, b arche.Entity){
		"moved away":   func(w *world, a, _ arche.Entity) { w.Add(a, arche.With(sim.At(50, 0))) },
		"despawned":    func(w *world, a, _ arche.Entity) { w.Despawn(a) },
		"switched off": func(w *world, _, b arche.Entity) { w.collider(b).Off = true },
		"re-masked": func(w *world, a, _ arche.Entity) {
			*w.collider(a) = collide.Collider{Size: geom.XY(2, 2), Trigger: 1 << 9}
		},
		"collider removed": func(w *world, a, _ arche.Entity) { w.Remove(a, arche.TypeOf[collide.Collider]()) },
		"no collider left": func(w *world, a, b arche.Entity) { w.Despawn(a); w.Despawn(b) },
	} {
		t.Run(name, func(t *testing.T) {
			for _, first := range []collide.Collider{rect(2, 2), {Size: geom.XY(2, 2), Trigger: collide.All}} {
				w := newWorld(t)
				a, b := w.fixed(0, 0, first), w.fixed(1, 0, rect(2, 2))
				w.Step()
				w.expectEvents(1, 0, 0)
				w.Step()
				w.expectEvents(0, 1, 0)
				end(w, a, b)
				w.Step()
				w.expectEvents(0, 0, 1)
				if w.exits[0].A != a || w.exits[0].B != b || len(w.contacts.Of(b)) > 0 {
					t.Fatalf("%+v", w.exits)
				}
				w.Step()
				w.expectEvents(0, 0, 0)
			}
		})
	}
}

func TestReusedSlotIsANewPair(t *testing.T) {
	w := newWorld(t)
	w.fixed(0, 0, rect(2, 2))
	old := w.fixed(1, 0, rect(2, 2))
	w.Step()
	w.Despawn(old)
	if heir := w.fixed(1, 0, rect(2, 2)); heir.Index() != old.Index() || len(w.contacts.Of(heir)) > 0 {
		t.Fatalf("%v has contacts before any tick", heir)
	}
	w.Step()
	w.expectEvents(1, 0, 1)
}

func TestEachKindEntersAndExitsByItself(t *testing.T) {
	w := newWorld(t)
	a := w.fixed(0, 0, rect(2, 2))
	w.fixed(1, 0, rect(2, 2))
	w.Step()
	w.collider(a).Trigger = collide.All
	w.Step()
	w.expectEvents(1, 1, 0)
	if w.enters[0].Kind != collide.Trigger || w.stays[0].Kind != collide.Solid {
		t.Fatalf("%+v, %+v", w.enters, w.stays)
	}
	w.collider(a).Solid = 0
	w.Step()
	w.expectEvents(0, 1, 1)
	if w.exits[0].Kind != collide.Solid || w.stays[0].Kind != collide.Trigger {
		t.Fatalf("%+v, %+v", w.exits, w.stays)
	}
}

func TestInertCollidersComeAliveAndMeetTheBounds(t *testing.T) {
	w := newWorld(t)
	w.fixed(0, 0, rect(2, 2))
	ghost := w.body(1, 0, collide.Collider{Size: geom.XY(2, 2)})
	w.steps(2)
	w.expectContacts(0)
	w.collider(ghost).Solid = collide.All
	w.Step()
	w.expectAt(ghost, 2, 0)
	w.collider(ghost).Solid = 0
	w.Step()
	w.expectEvents(0, 0, 1)
	arche.Resource[collide.Bounds](w.World).Box = geom.Box{Min: geom.XY(-9, -9), Max: geom.XY(1, 9)}
	w.Step()
	w.expectAt(ghost, 0, 0)
}
