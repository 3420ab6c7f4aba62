package gpu_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
)

func TestOrderIsSpaceThenLayerThenYSortThenEntity(t *testing.T) {
	s := newScene(t)
	hud := s.sprite(sim.At(0, 0), arche.With(gpu.Screen{}), arche.With(gpu.Order{Layer: -128}))
	roof := s.sprite(sim.At(0, 0), arche.With(gpu.Order{Layer: 127}))
	near := s.sprite(sim.At(0, 5), arche.With(gpu.Order{YSort: true}))
	far := s.sprite(sim.At(0, -5), arche.With(gpu.Order{YSort: true}))
	first, second := s.sprite(sim.At(0, 30)), s.sprite(sim.At(0, 20))
	ground := s.sprite(sim.At(0, 0), arche.With(gpu.Order{Layer: -1}))
	s.wantOrder(ground, first, second, far, near, roof, hud)
}

func TestYSortGoesByBottomEdgePlusOffset(t *testing.T) {
	s := newScene(t)
	sorted := arche.With(gpu.Order{YSort: true})
	tall := s.sprite(sim.At(0, -10).Scaled(1, 4), sorted)                                  // 30
	standing := s.sprite(sim.At(0, 25), sorted, arche.With(gpu.Anchor{Point: xy(0, 0.5)})) // 25
	lifted := s.sprite(sim.At(0, 40), arche.With(gpu.Order{YSort: true, Offset: -45}))     // 5
	mirrored := s.sprite(sim.At(0, 0).Scaled(1, -1), sorted)                               // 10
	tied := s.sprite(sim.At(0, 0), sorted)                                                 // 10
	s.wantOrder(lifted, mirrored, tied, standing, tall)
}

func TestInheritingChildrenStayWithTheirOwner(t *testing.T) {
	s := newScene(t)
	gem := s.sprite(sim.At(0, 0), arche.With(gpu.Order{Inherit: true}))
	sword := s.sprite(sim.At(0, 30), arche.With(gpu.Order{Inherit: true, Layer: -5}))
	hero := s.sprite(sim.At(0, 0), arche.With(gpu.Order{Layer: 2, YSort: true}))
	cape := s.attach(s.sprite(sim.At(0, 30), arche.With(gpu.Order{Inherit: true, Local: -1})), hero)
	pet := s.attach(s.sprite(sim.At(0, 0)), hero)
	s.attach(gem, s.attach(sword, hero))
	behind := s.sprite(sim.At(0, -1), arche.With(gpu.Order{Layer: 2, YSort: true}))
	before := s.sprite(sim.At(0, 1), arche.With(gpu.Order{Layer: 2, YSort: true}))
	s.wantOrder(pet, behind, cape, hero, sword, gem, before)
}

func TestAChildKeepsThePlaceOfItsCulledOwner(t *testing.T) {
	s := newScene(t)
	owner := s.sprite(sim.At(0, 500), arche.With(gpu.Order{YSort: true}))
	flag := s.attach(s.sprite(sim.At(0, -520), arche.With(gpu.Order{Inherit: true})), owner)
	other := s.sprite(sim.At(0, 20), arche.With(gpu.Order{YSort: true}))
	s.wantOrder(other, flag)
}

func TestAnOwnerWithNothingToDrawHasALayerButNeverYSorts(t *testing.T) {
	s := newScene(t)
	sorted := s.sprite(sim.At(0, -40), arche.With(gpu.Order{Layer: 1, YSort: true}))
	empty := s.Spawn(arche.With(sim.At(0, 40)), arche.With(gpu.Order{Layer: 1, YSort: true}))
	child := s.attach(s.sprite(sim.At(0, 0), arche.With(gpu.Order{Inherit: true})), empty)
	s.wantOrder(s.sprite(sim.At(0, 0)), child, sorted)
}

func TestScreenSpacePassesToAllDescendants(t *testing.T) {
	s := newScene(t)
	root := s.Spawn(arche.With(sim.At(9000, 0)), arche.With(gpu.Screen{}))
	child := s.attach(s.sprite(sim.At(0, 0)), root)
	grandchild := s.attach(s.sprite(sim.At(0, 0)), child)
	world := s.sprite(sim.At(0, 0), arche.With(gpu.Order{Layer: 100}))
	s.wantOrder(world, child, grandchild)

	s.Remove(root, arche.TypeOf[gpu.Screen]())
	s.wantOrder(world) // back in the world, they are out of view
}

func TestALongChainInheritsInOrderOfDepth(t *testing.T) {
	s := newScene(t)
	chain := make([]arche.Entity, 2000)
	for i := range chain { // deepest first, so that entity index disagrees with depth
		chain[len(chain)-1-i] = s.sprite(sim.At(0, 0), arche.With(gpu.Order{Inherit: true}))
	}
	for i := 1; i < len(chain); i++ {
		s.attach(chain[i], chain[i-1])
	}
	s.wantOrder(chain...)
}

func TestAboveNeedsNeitherAFrameNorASprite(t *testing.T) {
	s := newScene(t)
	high, low := s.Spawn(arche.With(gpu.Order{Layer: 1})), s.sprite(sim.At(0, 0))
	s.ask = func() {
		if !s.stack.Above(high, low) || s.stack.Above(low, high) || s.stack.Above(low, low) {
			t.Error("layer 1 is not strictly above layer 0")
		}
	}
	s.draw()
}
