package atlas

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
)

func mebibytes(a *Atlas) int { return a.Pages() * len(a.Page(0).Pix) >> 20 }

func TestALongImageFitsBesideManyPages(t *testing.T) {
	for _, long := range []image.Point{{4200, 16}, {16, 4200}} {
		a := New(nil)
		for range 5 {
			must(a.reserve(image.Pt(1920, 1080), nil))
		}
		must(a.reserve(long, nil))
		if s := a.space; len(s.pages) > 6 || s.size.X*s.size.Y != 8192*2048 || a.PageSize() != 8192 {
			t.Errorf("with %v there are %d pages of %v", long, len(s.pages), s.size)
		}
	}
}

func TestPagesKeepTheirImagesAsTheyTurnOblong(t *testing.T) {
	a := New(nil)
	a.maxBytes = 4 << 20
	check(t, a.AddImage("square", pattern(200, 200, 1)))
	check(t, a.AddImage("long", pattern(2100, 16, 2)))
	check(t, a.AddImage("later", pattern(30, 30, 3)))
	wantPicture(t, a, "square", pattern(200, 200, 1))
	wantPicture(t, a, "long", pattern(2100, 16, 2))
	wantPicture(t, a, "later", pattern(30, 30, 3))
}

func TestARefusedAssetTakesNothing(t *testing.T) {
	a := New(nil)
	a.maxBytes = 4 << 20
	check(t, a.AddImage("old", pattern(20, 20, 1)))
	wantError(t, a.AddImage("old", pattern(1100, 1100, 2)), "full")
	wantError(t, a.AddSheet("old", pattern(1200, 600, 2), Grid{Width: 600, Height: 600}), "full")
	wantError(t, a.AddSheet("new", pattern(1200, 600, 2), Grid{Width: 600, Height: 600}), "full")
	check(t, a.AddImage("next", pattern(20, 20, 3)))
	if a.Pages() != 1 || a.PageSize() != firstPageSize {
		t.Errorf("the atlas grew to %d pages of %d", a.Pages(), a.PageSize())
	}
	wantPicture(t, a, "old", pattern(20, 20, 1))
}

func TestReplacedAssetsGiveTheirRoomToOthers(t *testing.T) {
	for _, mipmaps := range []bool{false, true} {
		a, random := New(nil), rand.New(rand.NewPCG(5, 6))
		a.SetMipmaps(mipmaps)
		var now [8]*image.RGBA
		for i := range 1500 {
			which := random.IntN(len(now))
			now[which] = pattern(1+random.IntN(100), 1+random.IntN(100), uint8(i))
			size := now[which].Rect.Size()
			if i%2 == 0 {
				check(t, a.AddImage(fmt.Sprint(which), now[which]))
			} else {
				check(t, a.AddSheet(fmt.Sprint(which), now[which], Grid{Width: size.X, Height: size.Y}))
			}
			if other := random.IntN(len(now)); now[other] != nil && i%5 == 0 {
				wantPicture(t, a, fmt.Sprint(other), now[other])
			}
			r := must(a.Region(fmt.Sprint(which)))
			if mipmaps && min(r.Size.X, r.Size.Y) >= mipAlignment && (r.Texels.Min.X|r.Texels.Min.Y)%mipAlignment != 0 {
				t.Fatalf("an image is at %v, out of line with its mipmaps", r.Texels)
			}
		}
		if mebibytes(a) > 4 {
			t.Errorf("8 small images take %d MiB", mebibytes(a))
		}
	}
}

func TestAnImageThatKeepsGrowingTakesFewPages(t *testing.T) {
	a := New(nil)
	for side := 100; side < 1000; side += 10 {
		check(t, a.AddImage("map", image.NewRGBA(image.Rect(0, 0, side, side))))
	}
	if a.Pages() > 2 {
		t.Errorf("it takes %d pages", a.Pages())
	}
}

func TestTextOfEverySizeTakesLittleRoom(t *testing.T) {
	for _, sizes := range [][2]float32{{16, 256}, {256, 16}, {16, 600}} {
		a := New(nil)
		font, exact := must(a.Font("")), must(New(nil).Font(""))
		var text, want Text
		for step := range 600 {
			check(t, font.Layout(&text, []byte("Game Over 1"), Style{Size: sizes[0] + (sizes[1]-sizes[0])*float32(step)/599}))
		}
		if mebibytes(a) >= 64 {
			t.Errorf("sizes %v take %d MiB", sizes, mebibytes(a))
		}
		check(t, font.Layout(&text, []byte("Game Over"), Style{Size: 201}))
		check(t, exact.Layout(&want, []byte("Game Over"), Style{Size: 201}))
		if off := text.Width - want.Width; off < -2 || off > 2 || want.Glyphs[0].Width != float32(want.Glyphs[0].Region.Size.X) {
			t.Errorf("scaled text is %v wide and exact text %v, or the latter is scaled too", text.Width, want.Width)
		}
	}
}
