package atlas

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"example.com/throng/internal/testenv"
)

// realFiles returns other people's files, which are not part of the project.
func realFiles(t *testing.T, pattern string) (files fs.FS, names []string) {
	folder, names := testenv.Samples(t, pattern)
	return os.DirFS(folder), names
}

func TestPNGSuiteLoads(t *testing.T) {
	files, names := realFiles(t, "*/*/*.png")
	a := New(files)
	for _, name := range names {
		data := must(fs.ReadFile(files, name))
		size := image.Pt(int(binary.BigEndian.Uint32(data[16:])), int(binary.BigEndian.Uint32(data[20:])))
		if r := must(a.Region(name)); r.Size != size {
			t.Errorf("%s is %v, want %v", name, r.Size, size)
		}
		wantPicture(t, a, name, must(png.Decode(bytes.NewReader(data))))
		if plain := strings.Replace(name, "/basi", "/basn", 1); plain != name { // the same picture, not interlaced
			wantPicture(t, a, name, picture(a, must(a.Region(plain))))
		}
	}
}

func TestExportedSheetsLoad(t *testing.T) {
	files, names := realFiles(t, "*/*/*.json")
	type facts struct {
		frames int
		first  image.Point
		clips  []string
	}
	known := map[string]facts{
		"beetle.json":           {3, image.Pt(64, 64), []string{"Loop", "Animation 2"}},
		"boonga.json":           {2, image.Pt(16, 16), nil},
		"16x16Deliveryman.json": {6, image.Pt(16, 16), []string{"idle", "walk"}},
		"kayahr.aseprite.json":  {1, image.Pt(32, 32), []string{"Tag1", "Tag2"}},
		"building1.json":        {5, image.Pt(95, 115), []string{"star"}},
		"building1@2x.json":     {5, image.Pt(190, 229), []string{"star"}},
		"multi-pack-0.json":     {4, image.Pt(64, 64), []string{"star"}},
		"multi-pack-1.json":     {1, image.Pt(190, 229), nil},
	}
	a := New(files)
	for _, name := range names {
		info, err := Inspect(files, name)
		want, hasImage := known[path.Base(name)]
		if !hasImage {
			wantError(t, err, name, ".png: file does not exist")
			if !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s gives %v", name, err)
			}
			continue
		}
		check(t, err)
		if size := must(a.Region(name)).Size; info.Frames != want.frames || size != want.first || !slices.Equal(info.Clips, want.clips) {
			t.Errorf("%s has %+v and starts with a frame of %v, want %+v", name, info, size, want)
		}
	}
}

// One sheet has the stars trimmed and turned, and another has them plain.
func TestTexturePackersTurnedFramesMatchItsPlainOnes(t *testing.T) {
	files, _ := realFiles(t, "texturepacker/pixijs/*.json")
	a := New(files)
	for _, star := range []string{"#star1.png", "#star2.png", "#star3.png", "#star4.png"} {
		plain := picture(a, must(a.Region("texturepacker/pixijs/multi-pack-0.json"+star)))
		wantPicture(t, a, "texturepacker/pixijs/building1@2x.json"+star, plain)
	}
}
