package gpu

import (
	"image"
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/atlas"
)

func TestCroppedSpritesArePlacedAsByTheirClippedPictures(t *testing.T) {
	w := arche.NewWorld(arche.Config{Workers: 1})
	defer w.Close()
	name, stack := w.Name("trimmed"), &Stack{assets: new(Assets)}
	region := atlas.Region{Page: 1, Texels: image.Rect(100, 200, 120, 215), Offset: image.Pt(3, 2), Size: image.Pt(26, 20)}
	whole := stack.assets.images.load(&stack.assets.lock, name, func() namedImage { return namedImage{pictureOf(region), region} })
	random, compared := awkward{rand.New(rand.NewPCG(3, 4))}, 0
	fast := strip{quads: make([]Quad, stripRows), slots: new([2 * stripRows]uint32)}
	for range 4000 {
		n, reach := 1+random.IntN(stripRows), random.number(100)
		rows, in := random.rows(&fast, n), cullRect{-reach, -reach, reach, reach}
		plain := strip{quads: make([]Quad, stripRows), slots: fast.slots}
		for i := range n {
			crop := Crop{random.Int32N(20) - 2, random.Int32N(16) - 2, random.Int32N(16) - 1, random.Int32N(12) - 1}
			rows.crops, rows.sprites[i].Image, plain.pictures[i] = append(rows.crops, crop), name, crop.clipped(whole)
		}
		shown := fast.place(stack, &rows, 0, &in)
		if want := plain.placePlain(&rows, 0, 0, n, &in); shown != want {
			t.Fatalf("of %d rows %b show, want %b", n, shown, want)
		}
		for i := range n {
			if shown>>i&1 == 0 {
				continue
			}
			bits, tint, fill := bitsOf(&fast, i)
			if b, c, f := bitsOf(&plain, i); bits != b || tint != c || fill != f {
				t.Fatalf("row %d is %x %v %x, want %x %v %x", i, bits, tint, fill, b, c, f)
			}
			compared++
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d sprites showed", compared)
	}
}
