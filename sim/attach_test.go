package sim_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
)

func TestAChangeOfParentCountsMovesSinceTheHierarchyRan(t *testing.T) {
	changes := map[string]func(w *arche.World, mast, flag, arrow arche.Entity) (moved arche.Entity, x float32){
		"onto a moved ship": func(w *arche.World, mast, _, arrow arche.Entity) (arche.Entity, float32) {
			keepWorld(t, w, arrow, mast)
			return arrow, 220
		},
		"from a moved ship": func(w *arche.World, _, flag, arrow arche.Entity) (arche.Entity, float32) {
			keepWorld(t, w, flag, arrow)
			return flag, 123
		},
		"off a moved ship": func(w *arche.World, _, flag, _ arche.Entity) (arche.Entity, float32) {
			sim.Detach(w, flag, sim.KeepWorld)
			return flag, 123
		},
		"after its own move": func(w *arche.World, _, flag, _ arche.Entity) (arche.Entity, float32) {
			arche.Edit[sim.Local](w, flag).Position.X = 7
			sim.Detach(w, flag, sim.KeepWorld)
			return flag, 127
		},
		"in a clone": func(w *arche.World, mast, _, _ arche.Entity) (arche.Entity, float32) {
			twin := sim.CloneTree(w, get[sim.Parent](w, mast).Entity())
			return sim.Children(w, sim.Children(w, twin)[0])[0], 123
		},
	}
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			ship, arrow := spawnAt(w, 0, 0), spawnAt(w, 220, 0)
			mast := attach(t, w, spawnAt(w, 20, 0), ship)
			flag := attach(t, w, spawnAt(w, 3, 0), mast)
			w.Step()
			arche.Edit[sim.Transform](w, ship).Position.X = 100
			moved, x := change(w, mast, flag, arrow)
			wantAt(t, w, moved, x, 0)
			w.Step()
			wantAt(t, w, moved, x, 0)
		})
	}
}

func keepWorld(t *testing.T, w *arche.World, child, parent arche.Entity) {
	t.Helper()
	if err := sim.Attach(w, child, parent, sim.KeepWorld); err != nil {
		t.Fatal(err)
	}
}

// chain returns the links of a new chain, top first, each 1 to the right of the last.
func chain(t *testing.T, w *arche.World, n int) []arche.Entity {
	links := []arche.Entity{spawnAt(w, 1, 0)}
	for len(links) < n {
		links = append(links, attach(t, w, spawnAt(w, 1, 0), links[len(links)-1]))
	}
	return links
}

func TestTallTreesStayRightWhenCutAndJoinedAtRandom(t *testing.T) {
	w, r := newWorld(t), arche.NewRand(3)
	m := tree{map[arche.Entity]arche.Entity{}, map[arche.Entity]sim.Transform{}}
	all := chain(t, w, 300)
	for _, e := range all {
		m.pose[e] = sim.At(1, 0)
		if parent := get[sim.Parent](w, e).Entity(); !parent.IsZero() {
			m.parent[e] = parent
		}
	}
	for range 80 {
		e, other := all[r.IntN(len(all))], all[r.IntN(len(all))]
		for r.IntN(2) == 0 && !m.parent[e].IsZero() {
			e = m.parent[e]
		}
		if r.IntN(8) == 0 {
			sim.Detach(w, e, sim.KeepLocal)
			delete(m.parent, e)
		} else if err := sim.Attach(w, e, other, sim.KeepLocal); (err != nil) != m.under(other, e) {
			t.Fatalf("attaching %v to %v: %v", e, other, err)
		} else if err == nil {
			m.parent[e] = other
		}
		w.Step()
		for _, e := range all {
			if got := get[sim.Transform](w, e); got != m.world(e) {
				t.Fatalf("tick %d: %v is at %v, want %v", w.Tick(), e, got, m.world(e))
			}
		}
	}
}

func TestEnableTreeUndoesJustWhatDisableTreeDid(t *testing.T) {
	w := newWorld(t)
	ship := spawnAt(w, 0, 0)
	below := func(parent arche.Entity) arche.Entity { return attach(t, w, spawnAt(w, 1, 0), parent) }
	mast, shield, boat := below(ship), below(ship), below(ship)
	flag, glow, oar := below(mast), below(shield), below(boat)
	wantOff := func(off ...arche.Entity) {
		t.Helper()
		for _, e := range off {
			if !w.Has(e, arche.TypeOf[arche.Disabled]()) {
				t.Fatalf("%v is enabled", e)
			}
		}
		if enabled := w.Query().Len(); enabled != 7-len(off) {
			t.Fatalf("%d are enabled, want %d", enabled, 7-len(off))
		}
	}
	w.Add(shield, arche.With(arche.Disabled{}))
	sim.DisableTree(w, boat)
	sim.DisableTree(w, ship)
	sim.DisableTree(w, ship)
	wantOff(ship, mast, shield, boat, flag, glow, oar)

	arche.Edit[sim.Transform](w, ship).Position.X = 100
	w.Step()
	sim.EnableTree(w, ship)
	wantOff(shield, boat, oar)
	w.Step()
	wantAt(t, w, flag, 102, 0)
	sim.EnableTree(w, boat)
	wantOff(shield)
}
