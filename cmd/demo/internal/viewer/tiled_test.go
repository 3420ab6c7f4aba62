package viewer

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/internal/testenv"
)

func runTiled(t *testing.T, program string, args ...string) (said string, err error) {
	testenv.Program(t, program)
	tool, home := exec.CommandContext(t.Context(), program, args...), t.TempDir()
	tool.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+home, "XDG_RUNTIME_DIR="+home)
	output, err := tool.CombinedOutput()
	return string(output), err
}

// rasterized returns Tiled's own picture of a map, or its complaint.
func rasterized(t *testing.T, file string) (*image.RGBA, string) {
	out := filepath.Join(t.TempDir(), "tiled.png")
	if said, err := runTiled(t, "tmxrasterizer", "--no-smoothing", file, out); err != nil {
		return nil, said
	}
	f, err := os.Open(out)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	decoded, err := png.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, ""
}

// agreement returns the share of pixels that differ by no more than blending rounds.
func agreement(a, b *image.RGBA) float64 {
	if a.Rect.Size() != b.Rect.Size() {
		return 0
	}
	alike := 0
	for i := 0; i < len(a.Pix); i += 4 {
		if slices.EqualFunc(a.Pix[i:i+4], b.Pix[i:i+4], func(x, y uint8) bool { return max(x, y)-min(x, y) <= 2 }) {
			alike++
		}
	}
	return float64(alike) / float64(len(a.Pix)/4)
}

func pictureOf(t *testing.T, folder, name string) *image.RGBA {
	picture, err := Picture(os.DirFS(folder), name, arche.Config{Workers: 1, Warn: func(error) {}}, func(image.Point) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// unlike lists the samples that Tiled draws otherwise, by the reason.
var unlike = map[string]string{
	"finite_parallax.tmx":      "Qt smooths the edges of objects' outlines otherwise",
	"tiled_object_capsule.tmx": "Tiled before 1.12 draws a capsule as a rectangle",
	"tiled_text_object.tmx":    "text is not drawn",
}

// detached has Tiled save a map with its templates filled in, since tmxrasterizer 1.8 reads none that is
// XML, and draws their objects as empty rectangles.
func detached(t *testing.T, file string) string {
	if text, err := os.ReadFile(file); err != nil || !bytes.Contains(text, []byte(`.tx"`)) {
		return file
	}
	out := filepath.Join(t.TempDir(), "detached.tmx")
	if said, err := runTiled(t, "tiled", "--export-map", "--detach-templates", file, out); err != nil {
		t.Fatal(err, said)
	}
	return out
}

func TestPicturesOfOtherPeoplesMapsAgreeWithTileds(t *testing.T) {
	testenv.Long(t)
	folder, _ := testenv.Samples(t, "tiled/*")
	compared := 0
	err := fs.WalkDir(os.DirFS(folder), "tiled", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".tmx", ".tmj", ".json", ".world"}, path.Ext(name)) {
			return err
		}
		t.Run(name, func(t *testing.T) {
			if info, err := level.Inspect(os.DirFS(folder), name); err != nil || info.Maps == 0 {
				t.Skip("it lacks a file: ", err, info.Warnings)
			}
			ours := pictureOf(t, folder, name)
			theirs, complaint := rasterized(t, detached(t, filepath.Join(folder, name)))
			if theirs == nil {
				t.Skip("this version of Tiled can't draw it: ", complaint)
			}
			share := agreement(ours, theirs)
			t.Logf("%.2f%% agree; the sizes are %v and %v %s", 100*share, ours.Rect.Size(), theirs.Rect.Size(), unlike[path.Base(name)])
			if ours.Rect.Size() != theirs.Rect.Size() || share < 0.99 && unlike[path.Base(name)] == "" {
				t.Error("the pictures differ")
			}
			compared++
		})
		return nil
	})
	if err != nil || compared == 0 {
		t.Fatalf("%d maps were compared: %v", compared, err)
	}
}

// randomMap has tiles of two sizes with every flip, in two layers, and tile objects.
func randomMap(r *arche.Rand, orientation string) string {
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	flips := 8
	if orientation == "hexagonal" {
		flips = 1 // Qt samples a turned image a little otherwise
	}
	var text strings.Builder
	fmt.Fprintf(&text, `<map orientation=%q renderorder=%q width="%d" height="%d" tilewidth="16" tileheight=%q hexsidelength="6" staggeraxis=%q staggerindex=%q>
		<tileset firstgid="1" name="a" tilewidth="16" tileheight="16" margin="2" spacing="3"><image source="noise.png" trans="ff00ff"/></tileset>
		<tileset firstgid="20" name="b" tilewidth="20" tileheight="30" objectalignment=%q><tileoffset x="-3" y="5"/><image source="noise.png"/></tileset>`,
		orientation, pick("right-down", "right-up", "left-down", "left-up"), 6, 5, pick("12", "16"), pick("x", "y"), pick("odd", "even"), pick("unspecified", "center", "topright"))
	gid := func() int { return [...]int{1 + r.IntN(9), 20 + r.IntN(6)}[r.IntN(2)] }
	for range 2 {
		fmt.Fprintf(&text, `<layer width="6" height="5" offsetx="%d" offsety="%d"><data>`, r.IntN(20)-10, r.IntN(20)-10)
		for range 30 {
			fmt.Fprintf(&text, `<tile gid="%d"/>`, uint32(r.IntN(2))*(uint32(gid())|uint32(r.IntN(flips))<<29))
		}
		text.WriteString(`</data></layer>`)
	}
	text.WriteString(`<objectgroup opacity="0.5">`)
	for range 3 {
		fmt.Fprintf(&text, `<object gid="%d" x="%d" y="%d"/>`, uint32(gid())|uint32(r.IntN(flips))<<29, 48*r.IntN(2), 48*r.IntN(2))
	}
	return text.String() + `</objectgroup></map>`
}

func TestRandomMapsOfEveryOrientationAreDrawnAsTiledDrawsThem(t *testing.T) {
	testenv.Long(t)
	folder, r, noise := t.TempDir(), arche.NewRand(1), image.NewRGBA(image.Rect(0, 0, 60, 60))
	for i := 0; i < len(noise.Pix); i += 4 {
		copy(noise.Pix[i:], [...][]uint8{{uint8(r.IntN(256)), uint8(r.IntN(256)), 0, 255}, {255, 0, 255, 255}, {0, 0, 0, 0}}[max(r.IntN(9)-6, 0)])
	}
	var encoded bytes.Buffer
	write := func(name string, data []byte, err error) {
		if err := errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	err := png.Encode(&encoded, noise)
	write("noise.png", encoded.Bytes(), err)
	for i := range 32 {
		text := randomMap(&r, [...]string{"orthogonal", "isometric", "staggered", "hexagonal"}[i%4])
		write("map.tmx", []byte(text), nil)
		theirs, complaint := rasterized(t, filepath.Join(folder, "map.tmx"))
		if theirs == nil {
			t.Fatal(complaint)
		}
		if ours := pictureOf(t, folder, "map.tmx"); agreement(ours, theirs) < 1 {
			t.Errorf("%.2f%% agree, and the sizes are %v and %v, for %.180s", 100*agreement(ours, theirs), ours.Rect.Size(), theirs.Rect.Size(), text)
		}
	}
}
