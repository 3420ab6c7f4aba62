package atlas

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/internal/memtest"
)

// pattern returns an opaque image whose pixels tell their place and the seed.
func pattern(w, h int, seed uint8) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			img.SetRGBA(x, y, color.RGBA{uint8(x), uint8(y), seed, 255})
		}
	}
	return img
}

func encodePNG(img image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// folder makes a file system of alternating names and contents.
func folder(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error is %v, want one with %q", err, part)
		}
	}
}

// picture returns a region as it would be drawn.
func picture(a *Atlas, r Region) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: r.Size})
	draw.Draw(img, image.Rectangle{Max: r.Texels.Size()}.Add(r.Offset), a.Page(r.Page), r.Texels.Min, draw.Src)
	return img
}

func wantPicture(t *testing.T, a *Atlas, name string, want image.Image) {
	t.Helper()
	region, err := a.Region(name)
	check(t, err)
	wantPixels(t, name, picture(a, region), want)
}

func wantPixels(t *testing.T, name string, got *image.RGBA, want image.Image) {
	t.Helper()
	bounds := want.Bounds()
	if got.Rect.Size() != bounds.Size() {
		t.Fatalf("%s is %v, want %v", name, got.Rect.Size(), bounds.Size())
	}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			if c := color.RGBAModel.Convert(want.At(bounds.Min.X+x, bounds.Min.Y+y)); got.At(x, y) != c {
				t.Fatalf("%s has %v at (%d, %d), want %v", name, got.At(x, y), x, y, c)
			}
		}
	}
}

func TestWhiteIsBuiltIn(t *testing.T) {
	white := image.NewGray(image.Rect(0, 0, 1, 1))
	white.Pix[0] = 255
	wantPicture(t, New(nil), White, white)
}

func TestPagesArePremultiplied(t *testing.T) {
	a, img := New(nil), image.NewNRGBA(image.Rect(5, 5, 6, 6))
	img.SetNRGBA(5, 5, color.NRGBA{255, 0, 128, 128})
	check(t, a.AddImage("glass", img))
	if got := picture(a, must(a.Region("glass"))).RGBAAt(0, 0); got != (color.RGBA{128, 0, 64, 128}) {
		t.Errorf("got %v", got)
	}
}

// The copy stands for a texture that gets only what TakeChanged reports.
func TestRandomImagesKeepTheirPixelsAndBordersAsPagesGrow(t *testing.T) {
	a, random := New(nil), rand.New(rand.NewPCG(1, 2))
	var images, texture []*image.RGBA
	for i := range 250 {
		w, h := 1+random.IntN(40), 1+random.IntN(40)
		if i == 0 {
			w = firstPageSize // its border hangs over the page's edge
		} else if i%10 == 9 {
			w, h = 15*w, 25*h
		}
		images = append(images, pattern(w, h, uint8(i)))
		check(t, a.AddImage(fmt.Sprint(i), images[i]))
		if len(texture) != a.Pages() || texture[0].Rect.Dx() != a.PageSize() {
			texture = nil
			for range a.Pages() {
				texture = append(texture, image.NewRGBA(image.Rect(0, 0, a.PageSize(), a.PageSize())))
			}
		}
		for p := range texture {
			changed := a.TakeChanged(p)
			draw.Draw(texture[p], changed, a.Page(p), changed.Min, draw.Src)
		}
	}
	if a.Pages() != 2 || a.PageSize() != fullPageSize || !a.TakeChanged(0).Empty() {
		t.Errorf("%d pages of %d, want 2 full ones with no changes left", a.Pages(), a.PageSize())
	}
	for i, img := range images {
		r := must(a.Region(fmt.Sprint(i)))
		outer := r.Texels.Inset(-border).Intersect(texture[0].Rect)
		for y := outer.Min.Y; y < outer.Max.Y; y++ {
			for x := outer.Min.X; x < outer.Max.X; x++ {
				want := img.RGBAAt(min(max(x-r.Texels.Min.X, 0), r.Size.X-1), min(max(y-r.Texels.Min.Y, 0), r.Size.Y-1))
				if got := texture[r.Page].RGBAAt(x, y); got != want {
					t.Fatalf("image %d in %v has %v at (%d, %d), want %v", i, r.Texels, got, x, y, want)
				}
			}
		}
	}
}

func TestPagesGrowForALargeImageUpToALimit(t *testing.T) {
	a := New(nil)
	check(t, a.AddImage("wide", pattern(3000, 2, 1)))
	wantPicture(t, a, "wide", pattern(3000, 2, 1))
	wantError(t, a.AddImage("wider", pattern(8193, 1, 1)), "atlas: wider: 8193×1 pixels exceed the largest page, 8192×8192")
}

func TestAFullAtlasRefusesMoreAndKeepsWhatItHas(t *testing.T) {
	a := New(nil)
	a.maxBytes = 1 << 20
	check(t, a.AddImage("first", pattern(400, 400, 1)))
	wantError(t, a.AddImage("second", pattern(400, 400, 2)), "second", "full at its limit of 1 MiB")
	wantPicture(t, a, "first", pattern(400, 400, 1))
}

func TestAddingANameAgainReplacesIt(t *testing.T) {
	a := New(nil)
	_, err := a.Region("map")
	wantError(t, err, "atlas: map", "does not exist")
	before := a.Version()
	check(t, a.AddImage("map", pattern(4, 4, 1)))
	first := must(a.Region("map"))
	check(t, a.AddImage("map", pattern(4, 4, 2)))
	wantPicture(t, a, "map", pattern(4, 4, 2))
	if must(a.Region("map")) != first || a.Version() == before {
		t.Error("an image of the same size moved, or the version did not change")
	}
	check(t, a.AddImage("map", pattern(5, 4, 3)))
	wantPicture(t, a, "map", pattern(5, 4, 3))
	wantError(t, a.AddImage("a#b", pattern(1, 1, 0)), "must not be empty or hold a #")
}

type countingFS struct {
	fs.FS
	opens int
}

func (c *countingFS) Open(name string) (fs.File, error) {
	if name != "." { // which is listed, to say why a file is absent
		c.opens++
	}
	return c.FS.Open(name)
}

func TestAFileLoadsOnceHoweverItsPathIsSpelt(t *testing.T) {
	files := &countingFS{FS: folder("art/hero.png", string(encodePNG(pattern(3, 2, 1))))}
	a := New(files)
	for _, name := range []string{"art/hero.png", `art\hero.png`, "./art/../art/hero.png"} {
		wantPicture(t, a, name, pattern(3, 2, 1))
		if err := a.Load("absent.png"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an absent file gives %v", err)
		}
	}
	if files.opens != 2 {
		t.Errorf("%d opens for two files", files.opens)
	}
	memtest.Steady(t, 10, func() {
		_, _ = a.Region(`art\hero.png`)
		_, _ = a.Region("absent.png")
		_, _ = a.Clip("absent.json#walk")
		_, _ = a.Font("absent.ttf")
	})
}

func TestAClipOfImagesStandsForItsFirst(t *testing.T) {
	a := New(nil)
	check(t, a.AddImage("on", pattern(2, 2, 1)))
	check(t, a.AddClip("blink", Clip{Frames: []Frame{{Image: "on"}, {Image: White, Duration: 2}}, Duration: 1}))
	wantPicture(t, a, "blink", pattern(2, 2, 1))
	if clip := must(a.Clip("blink")); len(clip.Frames) != 2 || clip.Frames[1].Duration != 2 {
		t.Errorf("got %+v", clip)
	}
	wantError(t, a.AddClip("none", Clip{}), "no frames")
	check(t, a.AddClip("loop", Clip{Frames: []Frame{{Image: "loop"}}}))
	_, err := a.Region("loop")
	wantError(t, err, "its own first frame")
}

func TestAnAssetOfTheWrongKindIsAnError(t *testing.T) {
	a := New(nil)
	_, err := a.Clip(White)
	wantError(t, err, "not a sheet")
	_, err = a.Font(White)
	wantError(t, err, "not a TTF or OTF")
	wantError(t, a.Load(White+"#1"), "not a sheet")
}

func TestSubCutsARectangleFromATrimmedImage(t *testing.T) {
	a := New(nil)
	check(t, a.AddImage("core", pattern(4, 3, 1)))
	trimmed := must(a.Region("core"))
	trimmed.Offset, trimmed.Size = image.Pt(2, 1), image.Pt(8, 6)
	whole, random := picture(a, trimmed), rand.New(rand.NewPCG(3, 4))
	for range 200 {
		rect := image.Rect(random.IntN(10)-1, random.IntN(8)-1, random.IntN(10)-1, random.IntN(8)-1)
		want := image.NewRGBA(rect)
		draw.Draw(want, rect, whole, rect.Min, draw.Src)
		wantPixels(t, rect.String(), picture(a, trimmed.Sub(rect)), want)
	}
}
