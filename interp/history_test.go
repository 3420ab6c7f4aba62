package interp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

type rig struct {
	*testing.T
	*arche.World
}

func newRig(t *testing.T) rig {
	w := arche.NewWorld(arche.Config{Workers: 2})
	t.Cleanup(w.Close)
	r := rig{t, w}
	r.must(w.AddSystems(append(Systems(), sim.MotionSystem(), sim.HierarchySystem())...))
	return r
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) stepTo(tick int64) {
	for r.Tick() < tick {
		r.Step()
	}
}

func (r rig) spawn(x float32, values ...arche.Value) arche.Entity {
	return r.Spawn(append(values, arche.With(sim.At(x, 0)), arche.With(History{}))...)
}

func (r rig) pose(e arche.Entity, fraction float32, delay int) Pose {
	arche.Resource[Settings](r.World).Delay = delay
	r.Frame(0, fraction)
	return get[Pose](r, e)
}

func (r rig) wantDrawn(e arche.Entity, fraction float32, delay int, x float32) {
	r.Helper()
	r.wantNear([]float32{r.pose(e, fraction, delay).Position.X}, x)
}

func (r rig) wantSlots(e arche.Entity, xs ...float32) {
	r.Helper()
	r.wantNear([]float32{get[slot0](r, e).position.X, get[slot1](r, e).position.X, get[slot2](r, e).position.X, get[slot3](r, e).position.X}, xs...)
}

func (r rig) wantNear(got []float32, want ...float32) {
	r.Helper()
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return geom.Abs(a-b) < 1e-3 }) {
		r.Fatalf("tick %d: got %v, want %v", r.Tick(), got, want)
	}
}

func get[T any](r rig, e arche.Entity) T {
	v, _ := arche.Get[T](r.World, e)
	return v
}

func speed(v float32) arche.Value { return arche.With(sim.Velocity{Linear: geom.XY(v, 0)}) }

var slowGroup = arche.Group{Period: 16, Phase: 5}

func TestFillRecordAndSampleAtPeriod16(t *testing.T) {
	r := newRig(t)
	r.stepTo(1000)
	e := r.spawn(100, speed(15), arche.With(slowGroup))
	r.wantDrawn(e, 0.5, 2, 90.875)
	r.wantDrawn(e, 0.5, 1, 94.875)
	r.wantSlots(e, 90, 94, 98, 86)

	r.Add(e, speed(30))
	r.stepTo(1013)
	r.wantSlots(e, 90, 94, 98, 104)
	r.stepTo(1037)
	r.wantDrawn(e, 0, 2, 100.5)
}

func TestHistoryWorksBeforeAGroupsFirstTurn(t *testing.T) {
	r := newRig(t)
	e := r.spawn(100, speed(15), arche.With(arche.Group{Period: 16, Phase: 13}))
	r.wantDrawn(e, 0.5, 2, 90.875) // three ticks into step −1, as tick 1000 is into its step
	r.wantSlots(e, 86, 90, 94, 98)
	for tick := range int64(60) {
		r.stepTo(tick)
		r.wantDrawn(e, 0.5, 1, 94.875+float32(tick)/4)
	}
}

func TestPeriod1FollowsTheStraightLineAStepLate(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0, speed(60))
	r.stepTo(5)
	r.Add(e, speed(600))
	r.Step()
	r.wantDrawn(e, 0.25, 0, 7.5)
	r.wantDrawn(e, 0.25, 2, 4.25)
	r.wantDrawn(e, 0.25, 3, 3.25)
	arche.Resource[Settings](r.World).Off = true
	r.wantDrawn(e, 0.25, 1, 15)
}

func TestRotationTakesTheShorterArc(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0)
	for _, angle := range []float32{3, -3} {
		arche.Edit[sim.Transform](r.World, e).Rotation = geom.Turn(angle)
		r.Step()
	}
	r.wantNear([]float32{geom.Abs(r.pose(e, 0.5, 1).Rotation.Angle())}, math.Pi)
}

func TestFlagsAndStatusSwitchHalfway(t *testing.T) {
	r := newRig(t)
	e, plain := r.spawn(0, speed(1), arche.With(Flags(1)), arche.With(Status{1, 2, 3})), r.spawn(0)
	r.Step()
	r.Add(e, arche.With(Flags(6)), arche.With(Status{4, 5, 0}))
	r.Step()
	check := func(fraction float32, delay int, flags Flags, status DrawnStatus) {
		t.Helper()
		if got := r.pose(e, fraction, delay).Flags; got != flags || get[DrawnStatus](r, e) != status || get[Pose](r, plain).Flags != 0 {
			t.Fatalf("at %v: flags %v and %v, want %v and %v", fraction, got, get[DrawnStatus](r, e), flags, status)
		}
	}
	check(0.49, 1, 1, DrawnStatus{1, 2, 3})
	check(0.5, 1, 6, DrawnStatus{4, 5, 0})

	arche.Edit[History](r.World, e).Refill = true
	check(0, 3, 1, DrawnStatus{1, 2, 3}) // a refill keeps them
	r.Remove(e, arche.TypeOf[sim.Velocity]())
	arche.Edit[History](r.World, e).Refill = true
	check(0, 3, 6, DrawnStatus{4, 5, 0}) // unless there is no velocity
}

func TestTeleportIsDrawnAtOnceAndCoversDescendants(t *testing.T) {
	for _, group := range []arche.Group{{Period: 1}, slowGroup} {
		r := newRig(t)
		e, child := r.spawn(0, arche.With(group)), r.spawn(5)
		r.must(sim.Attach(r.World, child, e, sim.KeepLocal))
		r.stepTo(40)
		arche.Edit[sim.Transform](r.World, e).Position.X = 1000
		arche.Send(r.World, sim.Teleport{Entity: e})
		r.Step()
		for _, fraction := range []float32{0, 0.3, 0.99} {
			if x := r.pose(e, fraction, 3).Position.X; x != 1000 {
				t.Fatalf("drawn at %v", x)
			}
		}
		r.wantSlots(child, 1005, 1005, 1005, 1005)
	}
}

func TestChangeOfGroupAndLoadRefillButOtherMovesDoNot(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0, speed(60))
	r.stepTo(3)
	r.Add(e, speed(0))
	r.Step()
	r.Add(e, arche.With(sim.Spin{}))
	r.Frame(0, 0)
	r.wantSlots(e, 3, 1, 2, 3)

	r.Add(e, speed(120))
	save, err := r.Save("")
	r.must(err)
	r.must(r.Load(save))
	r.wantDrawn(e, 0.5, 1, 2)
	r.wantSlots(e, 3, -3, -1, 1)

	r.Add(e, speed(15), arche.With(arche.Group{Period: 16, Phase: 1}))
	r.Step()
	r.wantSlots(e, 1, -11, -7, -3)
}

func TestReusedSlotAndCloneInheritNothing(t *testing.T) {
	r := newRig(t)
	old := r.spawn(500, speed(60))
	r.stepTo(6)
	twin := r.Clone(old, arche.With(sim.At(9, 0)), speed(0))
	r.Despawn(old)
	fresh := r.spawn(7, speed(0))
	r.Step()
	r.wantSlots(fresh, 7, 7, 7, 7)
	r.wantSlots(twin, 9, 9, 9, 9)
}

func TestChildIsDrawnOnItsParentsDrawnPose(t *testing.T) {
	r := newRig(t)
	smooth := r.Spawn(arche.With(sim.At(100, 0).Scaled(-2, 2)), arche.With(History{}), speed(60))
	jerky := r.Spawn(arche.With(sim.At(100, 0)), speed(60))
	child := func(parent arche.Entity) arche.Entity {
		e := r.Spawn(arche.With(sim.At(10, 0)))
		r.must(sim.Attach(r.World, e, parent, sim.KeepLocal))
		return e
	}
	grandchild, other := child(child(smooth)), child(jerky)
	r.stepTo(2)
	r.wantDrawn(grandchild, 0.5, 1, 61.5)
	r.wantDrawn(other, 0.5, 1, 112)
	sim.Detach(r.World, other, sim.KeepWorld)
	if r.Has(other, arche.TypeOf[Pose]()) {
		t.Fatal("a root with no history kept its pose")
	}
}

func TestKernelEqualsItsPlainTwinBitForBit(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	vec := func() geom.Vec3 { return geom.XYZ(r.Float32()-0.5, r.Float32()-0.5, r.Float32()-0.5).Scale(1e3) }
	for n := range 70 {
		var ends [2]slotRows
		for i := range 2 * n {
			s := &ends[i%2]
			s.frames = append(s.frames, frame{vec(), geom.TurnAbout(vec(), r.Float32()*12)})
			if n%3 > 0 {
				s.velocities = append(s.velocities, sim.Velocity{Linear: vec()})
			}
		}
		w := weightsAt(r.Float32(), stepTiming{step: 0.25, lag: float32(n%3) / 8})
		fast, plain := slices.Repeat([]Pose{{Flags: 9}}, n), make([]Pose, n)
		blend(fast, ends[0], ends[1], w)
		blendPlain(plain, ends[0], ends[1], w, 0)
		if !slices.Equal(fast, plain) {
			t.Fatalf("%d rows: %v, want %v", n, fast, plain)
		}
	}
}

func TestTheRecordingKernelEqualsItsPlainTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	vector := func() geom.Vec3 { return geom.XYZ(r.Float32(), -r.Float32(), r.Float32()).Scale(100) }
	for n := range 40 {
		transforms, velocities := make([]sim.Transform, n), make([]sim.Velocity, n)
		for i := range n {
			turn := geom.Quat{X: float32(r.IntN(2)), Y: float32(r.IntN(2)), Z: float32(r.IntN(2)), W: float32(-r.IntN(2))}
			transforms[i], velocities[i].Linear = sim.Transform{Position: vector(), Rotation: turn, Scale: vector()}, vector()
		}
		if n%3 == 0 {
			velocities = nil
		}
		fast, plain := make([]frame, n), make([]frame, n)
		recordFrames(fast, transforms, velocities, 0.3)
		recordPlain(plain, transforms, velocities, 0.3)
		if !slices.Equal(fast, plain) {
			t.Fatalf("%d rows: %v, want %v", n, fast, plain)
		}
	}
}

func TestOnlyAStaggeredHistoryKeepsVelocities(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0, speed(60))
	want := func(kept bool) {
		t.Helper()
		r.stepTo(r.Tick() + 32)
		if v, has := arche.Get[slot3Velocity](r.World, e); has != kept || kept && v.Linear.X != 60 {
			t.Fatalf("tick %d: the slot has velocity %v (%t), want one kept: %t", r.Tick(), v, has, kept)
		}
	}
	want(false)
	r.Add(e, arche.With(slowGroup))
	want(true)
	r.Add(e, arche.With(arche.Group{Period: 1}))
	want(false)
	r.Add(e, arche.With(slowGroup))
	e = r.Clone(e)
	want(true)
	r.Remove(e, arche.TypeOf[History]())
	want(false)
	r.Add(e, arche.With(History{}))
	want(true)
	r.Remove(e, arche.TypeOf[arche.Group]())
	want(false)
}
