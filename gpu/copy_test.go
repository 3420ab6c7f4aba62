package gpu

import (
	"fmt"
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
