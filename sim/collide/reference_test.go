package collide_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A jumble is a random world that keeps changing, and a slow, obvious account of it.
type jumble struct {
	*world
	r        *rand.Rand
	depth    float32 // 0 for 2D
	lively   bool    // its bodies respond, fall and are swept
	entities []arche.Entity
}

func newJumble(w *world, r *rand.Rand, n int, lively bool) *jumble {
	j := &jumble{world: w, r: r, depth: float32(r.IntN(2)), lively: lively}
	for range n {
		j.spawn()
	}
	return j
}

func (j *jumble) vec(size float32) geom.Vec3 {
	return geom.XYZ(j.r.Float32(), j.r.Float32(), j.r.Float32()*j.depth*0.3).Scale(size)
}

func (j *jumble) randomCollider() collide.Collider {
	r := j.r
	c := collide.Collider{
		Size: j.vec([]float32{4, 4, 4, 4, 12, 12, 40}[r.IntN(7)]), Layer: uint8(r.IntN(3)),
		Solid: collide.Mask(r.IntN(8) | r.IntN(8)), Trigger: collide.Mask(r.IntN(8) & r.IntN(8)),
		Round: r.IntN(3) == 0, Silent: r.IntN(4) == 0, Off: r.IntN(20) == 0,
	}
	if r.IntN(4) == 0 {
		c.Offset = j.vec(3)
	}
	if r.IntN(10) == 0 {
		c.Size.Y = 0
	}
	return c
}

func (j *jumble) spawn() {
	r := j.r
	pose := sim.AtPoint(j.vec(100)).Turned(r.Float32()*6).Scaled(r.Float32()*4-2, 1)
	e := j.Spawn(arche.With(pose), arche.With(j.randomCollider()))
	if r.IntN(3) > 0 {
		j.Add(e, arche.With(sim.Velocity{Linear: j.vec(200).Sub(j.vec(200))}))
	}
	if r.IntN(3) > 0 {
		j.Add(e, arche.With(sim.RigidBody{Mass: 4 * r.Float32(), Gravity: r.IntN(4) == 0, Fast: j.lively && r.IntN(5) == 0}))
	}
	if action := collide.Action(r.IntN(7)); j.lively && (action != collide.Despawn || r.IntN(5) == 0) {
		j.Add(e, onSolid(action, 0.8))
	} else if !j.lively {
		j.Add(e, onSolid(collide.EventOnly, 0))
	}
	if len(j.entities) > 0 && r.IntN(5) == 0 {
		if parent := j.entities[r.IntN(len(j.entities))]; j.Alive(parent) {
			j.Add(e, arche.With(sim.AtPoint(j.vec(3))))
			j.attach(e, parent)
		}
	} else if r.IntN(8) == 0 {
		j.Add(e, arche.With(arche.Group{Period: 2, Phase: uint8(r.IntN(2))}))
	}
	j.entities = append(j.entities, e)
}

// meddle makes a few changes, and often none, so that caches get to be used.
func (j *jumble) meddle() {
	for range j.r.IntN(2) * j.r.IntN(6) {
		switch e := j.entities[j.r.IntN(len(j.entities))]; {
		case !j.Alive(e):
			j.spawn()
		case j.r.IntN(3) == 0:
			j.Despawn(e)
		case j.r.IntN(2) == 0:
			*j.collider(e) = j.randomCollider()
		default:
			arche.Edit[sim.Transform](j.World, e).Position = j.vec(100)
		}
	}
}

type placed struct {
	collide.Collider
	entity, body arche.Entity
	shape        collide.Shape
}

func (j *jumble) placed() (all []placed) {
	for _, e := range j.entities {
		c, alive := arche.Get[collide.Collider](j.World, e)
		pose, _ := arche.Get[sim.Transform](j.World, e)
		if alive && !c.Off {
			all = append(all, placed{c, e, j.bodyOf(e), c.Shape(&pose)})
		}
	}
	return all
}

func (j *jumble) bodyOf(e arche.Entity) arche.Entity {
	for !e.IsZero() {
		_, rigid := arche.Get[sim.RigidBody](j.World, e)
		if _, moves := arche.Get[sim.Velocity](j.World, e); rigid && moves {
			break
		}
		parent, _ := arche.Get[sim.Parent](j.World, e)
		e = parent.Entity()
	}
	return e
}

// distance returns how far a point is outside a shape.
func distance(p geom.Vec3, s collide.Shape) float32 {
	if s.Round {
		return max(0, p.Sub(s.Center()).Len()-s.Radius())
	}
	return p.Sub(p.Max(s.Min).Min(s.Max)).Len()
}

func touch(a, b collide.Shape) bool {
	switch {
	case a.Round:
		return distance(a.Center(), b) <= a.Radius()
	case b.Round:
		return touch(b, a)
	}
	return a.Overlaps(b.Box)
}

type pairKind struct {
	a, b arche.Entity // in the order of their bits
	kind collide.Kind
}

type pairSet map[pairKind]bool

func (s pairSet) add(t *testing.T, a, b arche.Entity, kinds collide.Kind) {
	if a.Bits() > b.Bits() {
		a, b = b, a
	}
	for _, kind := range []collide.Kind{collide.Solid, collide.Trigger} {
		if kinds&kind != 0 {
			if s[pairKind{a, b, kind}] {
				t.Fatalf("%v and %v are reported twice", a, b)
			}
			s[pairKind{a, b, kind}] = true
		}
	}
}

func (s pairSet) without(o pairSet) pairSet {
	s = maps.Clone(s)
	maps.DeleteFunc(s, func(p pairKind, _ bool) bool { return o[p] })
	return s
}

func setOf[T ~struct {
	A, B                 arche.Entity
	Normal, Point        geom.Vec3
	Depth                float32
	ResponseA, ResponseB collide.Response
	Kind                 collide.Kind
	ReporterA, ReporterB bool
}](t *testing.T, contacts []T) pairSet {
	s := pairSet{}
	for _, contact := range contacts {
		c := collide.Contact(contact)
		s.add(t, c.A, c.B, c.Kind)
		if !c.ReporterA {
			t.Fatalf("a non-reporter comes first in %+v", c)
		}
	}
	return s
}

func bruteForce(t *testing.T, all []placed) pairSet {
	s := pairSet{}
	for i, a := range all {
		for _, b := range all[:i] {
			if a.Silent && b.Silent || a.Solid|a.Trigger == 0 || b.Solid|b.Trigger == 0 || !a.body.IsZero() && a.body == b.body || !touch(a.shape, b.shape) {
				continue
			}
			if a.Solid.Has(b.Layer) && b.Solid.Has(a.Layer) {
				s.add(t, a.entity, b.entity, collide.Solid)
			}
			if a.Trigger.Has(b.Layer) || b.Trigger.Has(a.Layer) {
				s.add(t, a.entity, b.entity, collide.Trigger)
			}
		}
	}
	return s
}

func TestContactsAndEventsEqualBruteForce(t *testing.T) {
	forSeeds(t, 16, func(t *testing.T, r *rand.Rand) {
		j, before := newJumble(newWorld(t), r, 20+r.IntN(400), false), pairSet{}
		for range 20 {
			j.meddle()
			j.Step()
			all := j.placed()
			now := bruteForce(t, all)
			j.checkAgainst(now, before, true)
			checkWaysOut(t, all, j.all())
			before = now
		}
	})
}

// checkAgainst holds the contacts and events to be those of two ticks' pairs.
func (j *jumble) checkAgainst(now, before pairSet, stays bool) {
	t := j.t
	sets := map[string][2]pairSet{
		"contacts": {setOf(t, j.all()), now}, "enters": {setOf(t, j.enters), now.without(before)}, "exits": {setOf(t, j.exits), before.without(now)},
	}
	if stays {
		sets["stays"] = [2]pairSet{setOf(t, j.stays), now.without(now.without(before))}
	}
	for name, c := range sets {
		if !maps.Equal(c[0], c[1]) {
			t.Fatalf("tick %d: %s has extra %v and lacks %v", j.Tick(), name, c[0].without(c[1]), c[1].without(c[0]))
		}
	}
	j.checkViews()
}

// checkViews holds each entity's list to be its contacts, as seen from its side.
func (j *jumble) checkViews() {
	views := 0
	for _, e := range j.entities {
		views += len(j.contacts.Of(e))
	}
	if views != 2*j.contacts.Len() {
		j.t.Fatalf("entities list %d views of %d contacts", views, j.contacts.Len())
	}
	for c := range j.contacts.All {
		mirror := collide.Contact{
			A: c.B, B: c.A, Normal: c.Normal.Scale(-1), Point: c.Point, Depth: c.Depth, Kind: c.Kind,
			ResponseA: c.ResponseB, ResponseB: c.ResponseA, ReporterA: c.ReporterB, ReporterB: c.ReporterA,
		}
		if !slices.Contains(j.contacts.Of(c.A), c) || !slices.Contains(j.contacts.Of(c.B), mirror) {
			j.t.Fatalf("%+v is not in both lists: %+v", c, j.contacts.Of(c.B))
		}
	}
}

// checkWaysOut holds each contact's depth to be just enough to part its shapes, and for shapes that
// are not flat, no move along an axis to be shorter.
func checkWaysOut(t *testing.T, all []placed, contacts []collide.Contact) {
	shapes := map[arche.Entity]collide.Shape{}
	for _, p := range all {
		shapes[p.entity] = p.shape
	}
	for _, c := range contacts {
		a, b := shapes[c.A], shapes[c.B]
		touchesAfter := func(way geom.Vec3, by float32) bool {
			return touch(collide.Shape{Box: geom.Box{Min: a.Min.Add(way.Scale(by)), Max: a.Max.Add(way.Scale(by))}, Round: a.Round}, b)
		}
		bad := geom.Abs(c.Normal.Len()-1) > 1e-4 || touchesAfter(c.Normal, c.Depth+0.01) || !touchesAfter(c.Normal, max(0, c.Depth-0.01))
		for _, way := range []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
			bad = bad || a.Size().Min(b.Size()).Dot(way) != 0 && !touchesAfter(way, max(0, c.Depth-0.01))
		}
		if bad || distance(c.Point, a) > c.Depth+0.01 || distance(c.Point, b) > c.Depth+0.01 {
			t.Fatalf("%+v between %+v and %+v", c, a, b)
		}
	}
}
