package sim_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func randomTransform(r *arche.Rand) sim.Transform {
	vec := func(low, high float32) geom.Vec3 {
		return geom.XYZ(r.Range(low, high), r.Range(low, high), r.Range(low, high))
	}
	t := sim.Transform{Position: vec(-5, 5), Scale: vec(0.7, 1.3)}
	if r.IntN(5) > 0 {
		t.Rotation = geom.TurnAbout(vec(-1, 1), r.Range(-3, 3))
	}
	for _, axis := range []*float32{&t.Scale.X, &t.Scale.Y, &t.Scale.Z} {
		if r.IntN(6) == 0 {
			*axis = -*axis
		}
	}
	return t
}

func TestComposeMovesPointsAsTheTwoTransformsInTurnDo(t *testing.T) {
	r := arche.NewRand(1)
	for range 2000 {
		parent, local, point := randomTransform(&r), randomTransform(&r), randomTransform(&r).Position
		// Uneven scale under a rotation would be a shear, which a transform cannot hold.
		parent.Scale = parent.Scale.Mul(geom.XYZ(1/geom.Abs(parent.Scale.X), 1/geom.Abs(parent.Scale.Y), 1/geom.Abs(parent.Scale.Z))).Scale(2)
		var world sim.Transform
		world.Compose(&parent, (*sim.Local)(&local))
		wantNear(t, "the point", world.Point(point), parent.Point(local.Point(point)))
	}
}

// tree is the obvious model: a parent and a pose for each entity.
type tree struct {
	parent map[arche.Entity]arche.Entity
	pose   map[arche.Entity]sim.Transform
}

func (m tree) world(e arche.Entity) sim.Transform {
	t := m.pose[e]
	if parent, ok := m.parent[e]; ok {
		above, local := m.world(parent), sim.Local(t)
		t.Compose(&above, &local)
	}
	return t
}

func (m tree) under(e, ancestor arche.Entity) bool {
	return e == ancestor || !e.IsZero() && m.under(m.parent[e], ancestor)
}

func TestHierarchyEqualsARecursiveReference(t *testing.T) {
	w, r := newWorld(t), arche.NewRand(2)
	m := tree{map[arche.Entity]arche.Entity{}, map[arche.Entity]sim.Transform{}}
	var all []arche.Entity
	change := func() {
		e, other, pose := all[r.IntN(len(all))], all[r.IntN(len(all))], randomTransform(&r)
		switch op := r.IntN(20); {
		case op < 12:
			if err := sim.Attach(w, e, other, sim.KeepLocal); (err != nil) != m.under(other, e) {
				t.Fatalf("attaching %v to %v: %v", e, other, err)
			} else if err == nil {
				m.parent[e] = other
			}
		case op < 14:
			sim.Detach(w, e, sim.KeepLocal)
			delete(m.parent, e)
		case op == 14 && len(sim.Children(w, e)) < 2:
			w.Despawn(e)
			all = slices.DeleteFunc(all, func(other arche.Entity) bool { return m.under(other, e) })
		case m.parent[e].IsZero():
			*arche.Edit[sim.Transform](w, e), m.pose[e] = pose, pose
		default:
			*arche.Edit[sim.Local](w, e), m.pose[e] = sim.Local(pose), pose
		}
	}
	for range 5000 {
		pose := randomTransform(&r)
		e := w.Spawn(arche.With(pose))
		all, m.pose[e] = append(all, e), pose
	}
	for range 6000 {
		change()
	}
	for range 60 {
		for range r.IntN(4) {
			change()
		}
		w.Step()
		if w.Len() != len(all) {
			t.Fatalf("%d entities, want %d", w.Len(), len(all))
		}
		for _, e := range all {
			if got := get[sim.Transform](w, e); got != m.world(e) {
				t.Fatalf("tick %d: %v is at %v, want %v", w.Tick(), e, got, m.world(e))
			}
		}
	}
}

func TestChildOfAMirroredParentIsMirrored(t *testing.T) {
	w := newWorld(t)
	child := attach(t, w, spawnAt(w, 10, 0), w.Spawn(arche.With(sim.At(100, 0).Scaled(-1, 1))))
	w.Step()
	wantAt(t, w, child, 90, 0)
	wantNear(t, "the scale", get[sim.Transform](w, child).Scale, geom.XYZ(-1, 1, 1))
}

func TestOnlyChangedBranchesAreRecomputed(t *testing.T) {
	w := newWorld(t)
	root, bystander := spawnAt(w, 0, 0), spawnAt(w, 0, 0, arche.With(sim.Velocity{}))
	attach(t, w, spawnAt(w, 1, 0), attach(t, w, spawnAt(w, 1, 0), root))
	changed := w.Query()
	arche.Changed[sim.Transform](changed)
	arche.Require[sim.Parent](changed)
	recomputed := func() (n int) {
		w.Step()
		for c := range changed.Chunks {
			n += c.Len()
		}
		return n
	}
	recomputed()
	arche.Edit[sim.Transform](w, bystander).Position.X++
	still := recomputed()
	arche.Edit[sim.Transform](w, root).Position.X++
	if moved := recomputed(); still != 0 || moved != 2 {
		t.Fatalf("recomputed %d when still and %d when moved, want 0 and 2", still, moved)
	}
}

func TestNothingBelowAnEntityWithoutATransformIsUpdated(t *testing.T) {
	w := newWorld(t)
	gap := attach(t, w, w.Spawn(), spawnAt(w, 100, 0))
	child := attach(t, w, spawnAt(w, 1, 0), gap)
	grandchild := attach(t, w, spawnAt(w, 1, 0), child)
	arche.Edit[sim.Local](w, grandchild).Position.X = 5
	w.Step()
	wantAt(t, w, child, 1, 0)
	wantAt(t, w, grandchild, 2, 0)
	w.Add(gap, arche.With(sim.At(0, 0)))
	w.Step()
	wantAt(t, w, grandchild, 106, 0)
}

func TestAttachAndDetachKeepTheChosenPose(t *testing.T) {
	w := newWorld(t)
	parent, child := w.Spawn(arche.With(sim.At(100, 0).Turned(math.Pi/2).Scaled(-2, 2))), w.Spawn(arche.With(sim.At(100, 20).Turned(1)))
	if err := sim.Attach(w, child, parent, sim.KeepWorld); err != nil {
		t.Fatal(err)
	}
	w.Step()
	wantAt(t, w, child, 100, 20)
	wantFacing(t, w, child, geom.Cos(1), geom.Sin(1))
	sim.Detach(w, child, sim.KeepWorld)
	wantAt(t, w, child, 100, 20)
	attach(t, w, child, parent)
	wantAt(t, w, child, 60, -200)
	sim.Detach(w, child, sim.KeepLocal)
	wantAt(t, w, child, 100, 20)
	if w.Has(child, arche.TypeOf[sim.Local]()) {
		t.Fatal("a root has a local pose")
	}
}

func TestCycleIsRefusedAndChangesNothing(t *testing.T) {
	w := newWorld(t)
	root := spawnAt(w, 0, 0)
	leaf := attach(t, w, spawnAt(w, 1, 0), attach(t, w, spawnAt(w, 1, 0), root))
	before := w.Hash()
	for parent, cause := range map[arche.Entity]string{leaf: "own ancestor", root: "own ancestor", {}: "not alive"} {
		if err := sim.Attach(w, root, parent, sim.KeepWorld); err == nil || !strings.Contains(err.Error(), cause) || w.Hash() != before {
			t.Fatalf("attaching to %v: %v", parent, err)
		}
	}
}

func TestSiblingsKeepTheirOrder(t *testing.T) {
	w := newWorld(t)
	root := spawnAt(w, 0, 0)
	var kids []arche.Entity
	for range 5 {
		kids = append(kids, attach(t, w, w.Spawn(), root))
	}
	grandchild := attach(t, w, w.Spawn(), kids[1])
	w.Despawn(kids[0])
	sim.Detach(w, kids[4], sim.KeepLocal)
	attach(t, w, kids[2], root)
	family := sim.NewFamily(w.Query())
	if got, want := slices.Collect(family.Descendants(root)), []arche.Entity{kids[1], grandchild, kids[3], kids[2]}; !slices.Equal(got, want) {
		t.Fatalf("descendants %v, want %v", got, want)
	}
	if got := slices.Collect(family.Children(root)); !slices.Equal(got, sim.Children(w, root)) || len(got) != 3 {
		t.Fatalf("children %v", got)
	}
}

func TestChainTenThousandDeep(t *testing.T) {
	w := newWorld(t)
	root := spawnAt(w, 0, 0)
	leaf := root
	for range 10_000 {
		leaf = attach(t, w, spawnAt(w, 1, 0), leaf)
	}
	arche.Edit[sim.Transform](w, root).Position.Y = 7
	w.Step()
	wantAt(t, w, leaf, 10_000, 7)
	w.Despawn(root)
	if w.Len() != 0 {
		t.Fatalf("%d entities outlived their root", w.Len())
	}
}

func TestChildrenTakeTheirRootsGroup(t *testing.T) {
	w := newWorld(t)
	root, child := spawnAt(w, 0, 0, arche.With(arche.Group{Period: 4, Phase: 1})), spawnAt(w, 0, 0)
	leaf := attach(t, w, spawnAt(w, 0, 0), child)
	check := func(want arche.Group) {
		t.Helper()
		if got := get[arche.Group](w, leaf); got != want {
			t.Fatalf("the leaf is in %v, want %v", got, want)
		}
	}
	attach(t, w, child, root)
	check(arche.Group{Period: 4, Phase: 1})
	w.Add(root, arche.With(arche.Group{Period: 8}))
	w.Add(child, arche.With(arche.Group{Period: 2}))
	check(arche.Group{Period: 8})
	w.Remove(root, arche.TypeOf[arche.Group]())
	check(arche.Group{})
}

func TestCloneTreeCopiesAPrefabWithItsChildren(t *testing.T) {
	w := newWorld(t)
	off := arche.With(arche.Disabled{})
	prefab := spawnAt(w, 5, 5, off)
	attach(t, w, spawnAt(w, 0, 1, off), attach(t, w, spawnAt(w, 1, 0, off), prefab))
	twin := sim.CloneTree(w, prefab, arche.With(sim.At(100, 0)))
	w.Despawn(prefab)
	w.Step()
	wantAt(t, w, sim.Children(w, sim.Children(w, twin)[0])[0], 101, 1)
}

func TestDebugBuildWarnsOfZeroScale(t *testing.T) {
	warned := false
	w := arche.NewWorld(arche.Config{Workers: 1, Warn: func(err error) { warned = strings.Contains(err.Error(), "zero scale") }})
	w.Spawn(arche.With(sim.Transform{}))
	if warned != arche.Debug {
		t.Fatalf("warned: %v, in a debug build: %v", warned, arche.Debug)
	}
}
