package collide_test

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A mob is a crowd that presses through a jumble, with a witness to what the collision system sees.
type mob struct {
	*jumble
	probe  *collide.Probe
	shapes map[arche.Entity]collide.Shape
}

func newMob(t *testing.T, workers int, seed uint64, sleepless, stays bool) *mob {
	w, probe := probedWorld(t, workers, sleepless)
	r := rand.New(rand.NewPCG(seed, 9))
	m := &mob{jumble: &jumble{world: w, r: r}, probe: probe, shapes: map[arche.Entity]collide.Shape{}}
	w.install(seekSystem(), m.witness(), m.listener(stays))
	for range 1 + 40*int(seed%3) {
		m.spawn()
	}
	arche.Resource[goal](w.World).At = geom.XY(50, 50)
	for i := range 400 {
		m.spawnSeeker(geom.XY(float32(i%20), float32(i/20)).Scale(4).Add(m.vec(1)))
	}
	if seed%2 == 0 { // so far apart that the cells wrap round
		m.spawnSeeker(geom.XY(40_000, -30_000))
	}
	for i := range 100 { // these sleep, until the crowd comes
		m.entities = append(m.entities, w.body(120+6*float32(i%10), 6*float32(i/10), collide.Circle(2)))
	}
	return m
}

func (m *mob) spawnSeeker(at geom.Vec3) {
	r, c := m.r, collide.Circle(1.5+m.r.Float32())
	c.Layer, c.Trigger, c.Off = uint8(r.IntN(2)), collide.Mask(r.IntN(2)<<2), r.IntN(50) == 0
	e := m.body(at.X, at.Y, c, weighing(3*r.Float32()), arche.With(seeker{Speed: 30}))
	m.entities = append(m.entities, e)
	switch r.IntN(20) {
	case 0:
		m.Add(e, arche.With(arche.Group{Period: 2, Phase: uint8(r.IntN(2))}))
	case 1:
		part := m.fixed(2, 0, collide.Circle(1))
		m.attach(part, e)
		m.entities = append(m.entities, part)
	case 2:
		m.Add(e, arche.With(collide.Responses{}.OnTrigger(1<<2, collide.Response{Action: collide.Reflect})))
	}
}

func (m *mob) witness() arche.System {
	return arche.System{Name: "witness", Phase: arche.Physics, Priority: 499, Setup: func(s *arche.Scope) arche.Job {
		poses, colliders := arche.Read[sim.Transform](s), arche.Read[collide.Collider](s)
		arche.Serial(s)
		return func(c *arche.Chunk) {
			for i, e := range c.Entities() {
				m.shapes[e] = colliders.In(c)[i].Shape(&poses.In(c)[i])
			}
		}
	}}
}

// listener may leave Stay unheard, which lets the other events skip most of a crowd.
func (m *mob) listener(stays bool) arche.System {
	return arche.System{Name: "listen", Setup: func(s *arche.Scope) arche.Job {
		enters, exits := arche.Listen[collide.Enter](s), arche.Listen[collide.Exit](s)
		hearStays := func() {}
		if stays {
			heard := arche.Listen[collide.Stay](s)
			hearStays = func() { m.stays = slices.Clone(heard.Events()) }
		}
		return func(*arche.Chunk) {
			m.enters, m.exits = slices.Clone(enters.Events()), slices.Clone(exits.Events())
			hearStays()
		}
	}}
}

func (m *mob) advance() {
	m.meddle()
	arche.Resource[goal](m.World).At.X += 2
	m.Step()
}

func TestDenseCrowdsContactsAndEventsEqualBruteForce(t *testing.T) {
	for seed := range uint64(sized(4, 24)) {
		stays := seed%4 >= 2
		m, before, members := newMob(t, 2, seed, false, stays), pairSet{}, 0
		for range 20 {
			m.advance()
			all := m.placed()
			for i := range all {
				all[i].shape = m.shapes[all[i].entity]
			}
			now := bruteForce(t, all)
			m.acceptGrazes(now)
			m.checkAgainst(now, before, stays)
			// A walker leaves a wall by the side that it came in, which may not be the nearest.
			checkWaysOut(t, all, slices.DeleteFunc(m.all(), func(c collide.Contact) bool { return c.ResponseA != c.ResponseB || c.ResponseA.Action != collide.Stop }))
			m.checkOrder()
			before, members = now, members+m.probe.Members()
		}
		if members < 20*100 {
			t.Fatalf("seed %d: only %d members a tick", seed, members/20)
		}
	}
}

// acceptGrazes takes the engine's word for the spheres that a push has left exactly touching, where
// rounding decides.
func (m *mob) acceptGrazes(want pairSet) {
	const rounding = 1e-5 // a float32's step at these coordinates
	got := setOf(m.t, m.all())
	for _, disputed := range []pairSet{got.without(want), want.without(got)} {
		for p := range disputed {
			a, b := m.shapes[p.a], m.shapes[p.b]
			if !a.Round {
				a, b = b, a
			}
			switch {
			case !a.Round || geom.Abs(distance(a.Center(), b)-a.Radius()) > rounding:
			case got[p]:
				want[p] = true
			default:
				delete(want, p)
			}
		}
	}
}

func (m *mob) checkOrder() {
	byIndex := func(a, b collide.Contact) int {
		return cmp.Or(cmp.Compare(a.A.Index(), b.A.Index()), cmp.Compare(a.B.Index(), b.B.Index()))
	}
	sorted := slices.IsSortedFunc(m.all(), byIndex)
	for _, e := range m.entities {
		sorted = sorted && slices.IsSortedFunc(m.contacts.Of(e), byIndex)
	}
	if !sorted {
		m.t.Fatalf("tick %d: the contacts are out of order", m.Tick())
	}
}

func TestSleepChangesNoResultBesideADenseCrowd(t *testing.T) {
	for seed := range uint64(sized(2, 12)) {
		sleepy, awake, both := newMob(t, 3, seed, false, false), newMob(t, 1, seed, true, false), 0
		for range 150 {
			sleepy.advance()
			awake.advance()
			if sleepy.Hash() != awake.Hash() {
				t.Fatalf("seed %d: tick %d differs", seed, awake.Tick())
			}
			both += min(sleepy.probe.Asleep(), sleepy.probe.Members(), 1)
		}
		if both == 0 {
			t.Errorf("seed %d: nobody slept beside a crowd", seed)
		}
	}
}

func TestDenseCrowdsContactsOutliveASnapshotAndASave(t *testing.T) {
	m, loaded := newMob(t, 2, 1, false, false), newMob(t, 1, 2, false, false)
	m.steps(10)
	want := m.all()
	var snapshot arche.Snapshot
	save, err := m.Save("")
	if err := errors.Join(err, m.Snapshot(&snapshot), loaded.Load(save)); err != nil || m.probe.Members() == 0 {
		t.Fatal(err, m.probe.Members())
	}
	m.Step()
	enters, exits := m.enters, m.exits
	m.checkViews() // which leaves behind what was worked out for that tick
	m.Restore(&snapshot)
	loaded.entities = m.entities
	for _, other := range []*mob{m, loaded} {
		other.checkViews()
		same := slices.Equal(other.all(), want)
		other.Step()
		if !same || !slices.Equal(other.enters, enters) || !slices.Equal(other.exits, exits) || len(exits) == 0 {
			t.Error("the contacts or the events differ")
		}
	}
}

func TestParallelJobsShareADenseCrowdsContacts(t *testing.T) {
	h := newHordeOn(t, 4, plain, rand.New(rand.NewPCG(1, 2)))
	h.scatter(3000, geom.Vec3{}, 0)
	var views, unreturned atomic.Int64
	h.install(arche.System{Name: "count", Setup: func(s *arche.Scope) arche.Job {
		contacts := arche.ReadResource[collide.Contacts](s)
		arche.Require[seeker](s)
		return func(c *arche.Chunk) {
			for _, e := range c.Entities() {
				for _, contact := range contacts.Of(e) {
					views.Add(1)
					if !slices.ContainsFunc(contacts.Of(contact.B), func(back collide.Contact) bool { return back.B == e }) {
						unreturned.Add(1)
					}
				}
			}
		}
	}})
	for range 5 {
		h.Step()
		if n := views.Swap(0); n != 2*int64(h.contacts.Len()) || n < 3000 || unreturned.Load() > 0 {
			t.Fatalf("%d views of %d contacts, and %d from one side only", n, h.contacts.Len(), unreturned.Load())
		}
	}
}

func TestDenseCrowdCarriesItsChildrenAndKeepsInBounds(t *testing.T) {
	w, probe := probedWorld(t, 2, false)
	w.install(seekSystem())
	h := &horde{world: w, breed: plain, r: rand.New(rand.NewPCG(1, 2))}
	h.scatter(400, geom.Vec3{}, 0.1)
	arche.Resource[collide.Bounds](w.World).Box = geom.Box{Min: geom.XY(-300, -300), Max: geom.XY(220, 220)}
	arche.Resource[goal](w.World).At = geom.XY(600, 500)
	var hats []arche.Entity
	for _, e := range h.bodies {
		hats = append(hats, w.Spawn(arche.With(sim.At(0, -9))))
		w.attach(hats[len(hats)-1], e)
	}
	for range 120 {
		w.Step()
		for i, e := range h.bodies {
			if at := w.position(e); max(at.X, at.Y) > 212.001 || !near(w.position(hats[i]), at.Add(geom.XY(0, -9))) {
				t.Fatalf("tick %d: a body is at %v, and its hat at %v", w.Tick(), at, w.position(hats[i]))
			}
		}
	}
	if probe.Members() < 350 || mean(h.positions()).X < 40 {
		t.Errorf("%d members, round %v", probe.Members(), mean(h.positions()))
	}
}
