package gpu_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A model is a random scene of upright boxes, and the draw order written out the obvious way.
// Everything lies on whole or half numbers, so that its sums are exact and ties are common.
type model struct {
	*scene
	entities []arche.Entity
	painted  map[arche.Entity]gpu.Rect
}

func randomScene(s *scene, seed uint64, n int) *model {
	m, random := &model{scene: s, painted: map[arche.Entity]gpu.Rect{}}, rand.New(rand.NewPCG(seed, 0))
	one := func(in int) bool { return random.IntN(in) == 0 }
	spot := func(reach int) float32 { return float32(random.IntN(2*reach)-reach) + 0.5 }
	var painters []arche.Entity
	for range n {
		e := s.sprite(sim.At(spot(130), spot(70)).Scaled(float32(1+2*random.IntN(2)), 1))
		if !one(5) {
			s.Add(e, arche.With(gpu.Order{
				Layer: int8(random.IntN(3) - 1), YSort: one(2), Inherit: one(2), Local: int8(random.IntN(3) - 1), Offset: float32(random.IntN(3)),
			}))
		}
		if one(30) {
			s.Add(e, arche.With(gpu.Screen{}))
		}
		if one(8) {
			s.Remove(e, arche.TypeOf[gpu.Sprite]())
		}
		if one(10) {
			m.painted[e], painters = gpu.Rect{X: spot(130), Y: spot(70), Width: 8, Height: 8}, append(painters, e)
		}
		if len(m.entities) > 0 && one(2) {
			s.must(sim.Attach(s.World, e, m.entities[random.IntN(len(m.entities))], sim.KeepWorld))
			arche.Edit[sim.Local](s.World, e).Position = geom.XY(float32(random.IntN(21)-10), float32(random.IntN(21)-10))
			arche.Edit[sim.Local](s.World, e).Scale = geom.XYZ(1, 1, 1)
		}
		m.entities = append(m.entities, e)
		if one(20) { // so that indexes are reused, and rows move
			s.Despawn(m.entities[random.IntN(len(m.entities))])
			m.entities = slices.DeleteFunc(m.entities, func(e arche.Entity) bool { return !s.Alive(e) })
		}
	}
	s.paint = func(c *gpu.Canvas) {
		for _, e := range painters {
			c.For(e).Box(m.painted[e], gpu.Style{Color: label(e)})
		}
	}
	return m
}

func (m *model) parent(e arche.Entity) arche.Entity {
	parent, _ := arche.Get[sim.Parent](m.World, e)
	return parent.Entity()
}

func (m *model) onScreen(e arche.Entity) bool {
	return !e.IsZero() && (m.Has(e, arche.TypeOf[gpu.Screen]()) || m.onScreen(m.parent(e)))
}

// boxes returns what e draws: its sprite, and then what is painted for it.
func (m *model) boxes(e arche.Entity) (boxes []gpu.Rect) {
	t, _ := arche.Get[sim.Transform](m.World, e)
	if m.Has(e, arche.TypeOf[gpu.Sprite]()) {
		boxes = append(boxes, gpu.Rect{X: t.Position.X - 5*t.Scale.X, Y: t.Position.Y - 10, Width: 10 * t.Scale.X, Height: 20})
	}
	if box, ok := m.painted[e]; ok {
		boxes = append(boxes, box)
	}
	return boxes
}

func (m *model) key(e arche.Entity) []float32 {
	own, _ := arche.Get[gpu.Order](m.World, e)
	owner, order, depth := e, own, 0
	for order.Inherit && !m.parent(owner).IsZero() {
		owner, depth = m.parent(owner), depth+1
		order, _ = arche.Get[gpu.Order](m.World, owner)
	}
	var screen, sorted, bottom float32
	if m.onScreen(e) {
		screen = 1
	}
	if boxes := m.boxes(owner); order.YSort && len(boxes) > 0 {
		sorted, bottom = 1, boxes[0].Y+boxes[0].Height+order.Offset
	}
	return []float32{screen, float32(order.Layer), sorted, bottom, float32(owner.Index()), float32(own.Local), float32(depth), float32(e.Index())}
}

// sorted returns the entities from the bottom to the top.
func (m *model) sorted() []arche.Entity {
	keys := map[arche.Entity][]float32{}
	for _, e := range m.entities {
		keys[e] = m.key(e)
	}
	return slices.SortedFunc(slices.Values(m.entities), func(a, b arche.Entity) int { return slices.Compare(keys[a], keys[b]) })
}

func TestBatcherOrderEqualsAComparisonSort(t *testing.T) {
	for seed, n := range []int{1, 5, 20, 70, 300, 2000, 14_000} {
		if testing.Short() && n > 2000 {
			n = 5000
		}
		randomScene(newSceneWith(t, 1+seed%4, gpu.Config{}), uint64(seed), n).wantModelOrder()
	}
}

func (m *model) wantModelOrder() {
	m.t.Helper()
	m.Step()
	var want []arche.Entity
	for _, e := range m.sorted() {
		for _, b := range m.boxes(e) {
			if m.onScreen(e) || b.X < 100 && b.X+b.Width > -100 && b.Y < 50 && b.Y+b.Height > -50 {
				want = append(want, e)
			}
		}
	}
	m.wantOrder(want...)
	m.wantOrder(want...)
}

func TestCrowdsOnOneLayerKeepTheirOrderAroundGapsAndHeirs(t *testing.T) {
	s := newSceneWith(t, 3, gpu.Config{})
	var under, over []arche.Entity
	for i := range 10_000 {
		switch stretch := i / 333; stretch % 3 {
		case 0:
			under = append(under, s.sprite(sim.At(0, 0)))
		case 1:
			over = append(over, s.sprite(sim.At(0, 0), arche.With(gpu.Order{Layer: 1})))
		default:
			s.sprite(sim.At(9000, 0))
		}
	}
	heir := s.attach(s.sprite(sim.At(0, 0), arche.With(gpu.Order{Inherit: true})), under[100])
	s.wantOrder(slices.Concat(under[:101], []arche.Entity{heir}, under[101:], over)...)
}

func TestAboveAndPickingAgreeWithTheDrawOrder(t *testing.T) {
	for seed := range uint64(10) {
		m, random := randomScene(newScene(t), seed, 300), rand.New(rand.NewPCG(seed, 1))
		m.draw()
		sorted := m.sorted()
		m.ask = func() {
			for i := 1; i < len(sorted); i++ {
				if !m.stack.Above(sorted[i], sorted[i-1]) || m.stack.Above(sorted[random.IntN(i)], sorted[i]) {
					t.Errorf("seed %d: %v is not above all that come before it", seed, sorted[i])
				}
			}
		}
		m.draw()
		for range 40 {
			point := xy(float32(random.IntN(200))+0.25, float32(random.IntN(100))+0.25)
			if got, want := m.pick(point), m.topAt(sorted, point); got != want {
				t.Errorf("seed %d: picked %v at %v, want %v", seed, got, point, want)
			}
		}
	}
}

func (m *model) topAt(sorted []arche.Entity, screen geom.Vec2) (top arche.Entity) {
	for _, e := range sorted {
		point := xy(screen.X-100, screen.Y-50)
		if m.onScreen(e) {
			point = screen
		}
		if slices.ContainsFunc(m.boxes(e), func(r gpu.Rect) bool { return r.Contains(point) }) {
			top = e
		}
	}
	return top
}
