package gpu

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/internal/radix"
	"example.com/throng/sim/geom"
)

func TestLookingUpPicturesEqualsPlainGo(t *testing.T) {
	w, r := arche.NewWorld(arche.Config{Workers: 1}), rand.New(rand.NewPCG(1, 2))
	defer w.Close()
	var names []arche.Name
	for i := range 40 {
		names = append(names, w.Name(fmt.Sprint(i)))
	}
	known := make(entries[namedImage], names[39].Index()) // the last lies beyond it, and the first is not loaded
	for _, name := range names[1:39] {
		known[name.Index()].Store(&namedImage{picture: picture{size: geom.Vec2{X: r.Float32()}, fill: Fill(r.Uint64())}})
	}
	for range 300 {
		sprites := make([]Sprite, 1+r.IntN(stripRows))
		for i := range sprites {
			sprites[i].Image = names[r.IntN(len(names))]
		}
		var got, want strip
		done, wantDone := got.lookUp(known, sprites), want.lookUpPlain(known, sprites)
		if done != wantDone || got.pictures != want.pictures {
			t.Fatalf("%d pictures were looked up, want %d:\n%v\n%v", done, wantDone, got.pictures, want.pictures)
		}
	}
}

func TestClassifyingKernelEqualsPlainGo(t *testing.T) {
	r := awkward{rand.New(rand.NewPCG(1, 2))}
	for range 300 {
		s, orders, space := strip{slots: new([2 * stripRows]uint32)}, make([]Order, stripRows), classScreen*class(r.IntN(2))
		for i, slot := range r.Perm(stripRows) {
			s.slots[i], s.bottoms[i] = uint32(slot), (r.Float32()-0.5)*float32(r.IntN(3))
			orders[i] = Order{Layer: int8(r.Uint32()), YSort: r.IntN(8) == 0, Inherit: r.IntN(2) == 0, Local: int8(r.Uint32()), Offset: float32(r.IntN(3) - 1)}
		}
		var classes [2][stripRows]class
		var heights [2][stripRows]uint32
		s.classifyByOrder(classes[0][:], heights[0][:], math.MaxUint64, orders, space)
		s.classifyPlain(classes[1][:], heights[1][:], math.MaxUint64, orders, space)
		for slot, c := range classes[1] {
			if classes[0][slot] != c || c&classYSort != 0 && heights[0][slot] != heights[1][slot] {
				t.Fatalf("slot %d has class %#x and height %#x, want %#x and %#x", slot, classes[0][slot], heights[0][slot], c, heights[1][slot])
			}
		}
	}
}

// The larger frame is streamed past the cache.
func TestDealingKernelsEqualAStableSort(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1000, 100_000} {
		b := newBatcher(func(n int, task func(worker, index int)) {
			for i := range n {
				task(0, i)
			}
		}, 2)
		b.begin(n, 0, n, true)
		var want []uint32
		for slot := range uint32(n) {
			b.quads[slot].Fill, b.classes[slot] = Fill(slot), layerClass(1)
			if slot/300%2 == 0 {
				b.classes[slot] = (layerClass(int8(r.IntN(3))) | class(r.IntN(2))) * class(min(r.IntN(4), 1))
			}
			b.heights[slot] = r.Uint32N(50) * uint32(b.classes[slot]&classYSort)
			if b.classes[slot] != 0 {
				want = append(want, slot)
			}
		}
		slices.SortStableFunc(want, func(i, j uint32) int {
			return cmp.Or(cmp.Compare(b.classes[i], b.classes[j]), cmp.Compare(b.heights[i], b.heights[j]))
		})
		_, total := b.arrange()
		out := make([]Quad, total)
		b.write(out)
		if !slices.EqualFunc(out, want, func(q Quad, slot uint32) bool { return q.Fill == Fill(slot) }) {
			t.Errorf("%d slots are dealt out of order", n)
		}
	}
}

func TestGatheringQuadsEqualsPlainGo(t *testing.T) {
	r, quads := rand.New(rand.NewPCG(1, 2)), make([]Quad, 100)
	for i := range quads {
		quads[i] = Quad{Center: geom.Vec2{X: r.Float32()}, Fill: Fill(r.Uint64())}
	}
	var items []radix.Item
	for n := range 200 {
		got, want := make([]Quad, n), make([]Quad, n)
		gather(got, quads, items)
		gatherPlain(want, quads, items)
		if !slices.Equal(got, want) {
			t.Fatalf("of %d quads, got %v, want %v", n, got, want)
		}
		items = append(items, radix.Pair(r.Uint32(), r.Uint32N(100)))
	}
}
