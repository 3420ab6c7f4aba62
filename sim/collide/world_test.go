package collide_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A world has all of physics, and keeps the latest tick's events.
type world struct {
	*arche.World
	t        *testing.T
	contacts *collide.Contacts
	enters   []collide.Enter
	stays    []collide.Stay
	exits    []collide.Exit
	warnings []error
}

func newWorld(t *testing.T) *world { return newWorldOn(t, 2) }

func newWorldOn(t *testing.T, workers int) *world {
	w := quietWorld(t, workers)
	w.install(arche.System{Name: "listen", Setup: func(s *arche.Scope) arche.Job {
		enters, stays, exits := arche.Listen[collide.Enter](s), arche.Listen[collide.Stay](s), arche.Listen[collide.Exit](s)
		return func(*arche.Chunk) {
			w.enters, w.stays = append(w.enters[:0], enters.Events()...), append(w.stays[:0], stays.Events()...)
			w.exits = append(w.exits[:0], exits.Events()...)
		}
	}})
	return w
}

func (w *world) install(systems ...arche.System) {
	if err := w.AddSystems(systems...); err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) steps(n int) {
	for range n {
		w.Step()
	}
}

func rect(width, height float32) collide.Collider { return collide.Box(geom.XY(width, height)) }

func (w *world) fixed(x, y float32, c collide.Collider, more ...arche.Value) arche.Entity {
	return w.Spawn(append(more, arche.With(sim.At(x, y)), arche.With(c))...)
}

// wall spans the given corners.
func (w *world) wall(x0, y0, x1, y1 float32) arche.Entity {
	c := rect(x1-x0, y1-y0)
	c.Silent = true
	return w.fixed((x0+x1)/2, (y0+y1)/2, c)
}

// body spawns one of mass 1 that does not fall.
func (w *world) body(x, y float32, c collide.Collider, more ...arche.Value) arche.Entity {
	e := w.fixed(x, y, c, arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1}))
	w.Add(e, more...)
	return e
}

func moving(x, y float32) arche.Value { return arche.With(sim.Velocity{Linear: geom.XY(x, y)}) }
func falling() arche.Value            { return arche.With(sim.RigidBody{Mass: 1, Gravity: true}) }
func fast() arche.Value               { return arche.With(sim.RigidBody{Mass: 1, Fast: true}) }
func weighing(mass float32) arche.Value {
	return arche.With(sim.RigidBody{Mass: mass})
}

func onSolid(action collide.Action, restitution float32) arche.Value {
	return arche.With(collide.Responses{}.OnSolid(collide.All, collide.Response{Action: action, Restitution: restitution}))
}

func (w *world) attach(child, parent arche.Entity) {
	if err := sim.Attach(w.World, child, parent, sim.KeepLocal); err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) position(e arche.Entity) geom.Vec3 {
	t, _ := arche.Get[sim.Transform](w.World, e)
	return t.Position
}

func (w *world) velocity(e arche.Entity) geom.Vec3 {
	v, _ := arche.Get[sim.Velocity](w.World, e)
	return v.Linear
}

func (w *world) collider(e arche.Entity) *collide.Collider {
	return arche.Edit[collide.Collider](w.World, e)
}

func (w *world) all() []collide.Contact { return slices.Collect(w.contacts.All) }

func near(a, b geom.Vec3) bool { return a.Sub(b).Len() < 2e-3 }

func (w *world) expectAt(e arche.Entity, x, y float32) {
	w.t.Helper()
	if got := w.position(e); !near(got, geom.XY(x, y)) {
		w.t.Fatalf("tick %d: entity %v is at %v, want (%v, %v)", w.Tick(), e, got, x, y)
	}
}

func (w *world) expectVelocity(e arche.Entity, x, y float32) {
	w.t.Helper()
	if got := w.velocity(e); !near(got, geom.XY(x, y)) {
		w.t.Fatalf("tick %d: entity %v moves at %v, want (%v, %v)", w.Tick(), e, got, x, y)
	}
}

func (w *world) expectContacts(n int) {
	w.t.Helper()
	if w.contacts.Len() != n || len(w.all()) != n {
		w.t.Fatalf("tick %d: %d contacts, want %d: %+v", w.Tick(), w.contacts.Len(), n, w.all())
	}
}

func (w *world) expectEvents(enters, stays, exits int) {
	w.t.Helper()
	if len(w.enters) != enters || len(w.stays) != stays || len(w.exits) != exits {
		w.t.Fatalf("tick %d: %d enters, %d stays and %d exits, want %d, %d and %d",
			w.Tick(), len(w.enters), len(w.stays), len(w.exits), enters, stays, exits)
	}
}

func forSeeds(t *testing.T, seeds int, test func(t *testing.T, r *rand.Rand)) {
	if testing.Short() {
		seeds = seeds/4 + 1
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(uint64(seed), 2))) })
	}
}
