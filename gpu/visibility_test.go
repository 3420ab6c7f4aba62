package gpu_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
)

func TestAHiddenFamilyIsNeitherDrawnNorPicked(t *testing.T) {
	s := newScene(t)
	other, ship := s.sprite(sim.At(0, 0)), s.sprite(sim.At(0, 0), arche.With(gpu.Visibility{}))
	mast := s.attach(s.sprite(sim.At(0, 0), arche.With(gpu.Visibility{})), ship)
	flag := s.attach(s.Spawn(arche.With(sim.At(0, 0))), mast)
	s.paint = func(c *gpu.Canvas) { c.For(flag).Circle(xy(0, 0), 3, gpu.Style{Color: label(flag)}) }
	s.wantOrder(other, ship, mast, flag)

	hash := s.Hash()
	arche.Edit[gpu.Visibility](s.World, ship).Hidden = true
	if s.Hash() != hash {
		t.Error("hiding changed the hash")
	}
	s.wantOrder(other)
	if top := s.pick(xy(100, 50)); top != other {
		t.Errorf("picked %v, want %v", top, other)
	}
	arche.Edit[gpu.Visibility](s.World, ship).Hidden = false
	s.wantOrder(other, ship, mast, flag)
}

// The reference climbs from each sprite to its root.
func TestExactlyThoseWithAHiddenAncestorAreLeftOut(t *testing.T) {
	s, dice := newScene(t), arche.NewRand(4)
	var all []arche.Entity
	parents := map[arche.Entity]arche.Entity{}
	for i := range 1500 {
		e := s.sprite(sim.At(0, 0))
		if dice.IntN(3) == 0 {
			s.Add(e, arche.With(gpu.Visibility{}))
		}
		if i > 0 && dice.IntN(4) > 0 {
			parents[e] = all[dice.IntN(i)]
			s.attach(e, parents[e])
		}
		all = append(all, e)
	}
	for range 5 {
		hidden := map[arche.Entity]bool{}
		var shown []arche.Entity
		for _, e := range all {
			hidden[e] = hidden[parents[e]]
			if s.Has(e, arche.TypeOf[gpu.Visibility]()) {
				v := arche.Edit[gpu.Visibility](s.World, e)
				v.Hidden = dice.IntN(3) == 0
				hidden[e] = hidden[e] || v.Hidden
			}
			if !hidden[e] {
				shown = append(shown, e)
			}
		}
		s.wantOrder(shown...)
	}
}
