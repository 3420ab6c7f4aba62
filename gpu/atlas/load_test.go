package atlas

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/throng/internal/memtest"
)

func TestAPathLoadsWithAHashOrEitherFormOfAnAccent(t *testing.T) {
	png := string(encodePNG(pattern(3, 2, 1)))
	a := New(folder("ball #2.png", png, "level#1/ball.png", png, "e\u0301te\u0301/cafe\u0301.png", png, "n\u00e9.png", png,
		"hero #2.png", png, "hero #2.json", `{"grid": {"width": 3, "height": 2}, "clips": {"#1": {"frames": [0]}}}`))
	for _, name := range []string{"ball #2.png", "level#1/ball.png", "\u00e9t\u00e9/caf\u00e9.png", "ne\u0301.png", "hero #2.json#0", "hero #2.json##1"} {
		check(t, a.Load(name))
		wantPicture(t, a, name, pattern(3, 2, 1))
	}
	wantPicture(t, a, must(a.Clip("hero #2.json##1")).Frames[0].Image, pattern(3, 2, 1))
}

func TestAFileThatWillNotLoadHasItsCauseNamed(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
	png, grid := string(encodePNG(pattern(3, 2, 1))), `{"grid": {"width": 1, "height": 1}}`
	a := New(folder("art/ball.png", png, "large.png", pointer, "large.json", grid, "Hero.png", png, "hero.json", grid))
	for name, want := range map[string]string{
		"art/Ball.PNG":    `"Ball.PNG" is stored as "ball.png", and letter case counts`,
		"Art/ball.png":    `"Art" is stored as "art"`,
		"hero.json":       `"hero.png" is stored as "Hero.png"`,
		"art/bal.png":     `did you mean "ball.png"?`,
		"art/cube #2.png": "atlas: art/cube #2.png: ",
		"none.json#walk":  "atlas: none.json: ",
		"large.png":       "Git LFS pointer",
		"large.json":      "large.png: it is a Git LFS pointer",
	} {
		wantError(t, a.Load(name), want)
	}
	if err := a.Load("art/cat.png"); !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), "did you mean") {
		t.Errorf("a name like no other gives %v", err)
	}
}

func TestAMessageNeverRepeatsALongOrUnprintableName(t *testing.T) {
	for _, name := range []string{`\u001b[2J`, strings.Repeat("k", 1<<20)} {
		a := New(folder("a.png", string(encodePNG(pattern(3, 2, 1))),
			"key.json", `{"`+name+`": 1, "grid": {"width": 1, "height": 1}}`,
			"image.json", `{"image": "`+name+`", "grid": {"width": 1, "height": 1}}`,
			"clip.json", `{"image": "a.png", "grid": {"width": 1, "height": 1}, "clips": {"`+name+`": {"frames": [99]}}}`,
			"a.json", `{"grid": {"width": 1, "height": 1}}`))
		raw := strings.Replace(name, `\u001b`, "\x1b", 1)
		for _, asset := range []string{"key.json", "image.json", "clip.json", raw, "a.json#" + raw, "a.png#" + raw} {
			if err := a.Load(asset); err == nil || len(err.Error()) > 1000 || strings.Contains(err.Error(), "\x1b") {
				t.Errorf("%.20q gives %.200q", asset, err)
			}
		}
	}
}

func TestALargeFileOfAnotherKindIsNotRead(t *testing.T) {
	dir := t.TempDir()
	for name, head := range map[string]string{"sound": "RIFF", "sheet": "{"} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(head), 0o644))
	}
	check(t, os.Truncate(filepath.Join(dir, "sound"), 300<<20))
	check(t, os.Truncate(filepath.Join(dir, "sheet"), 100<<20))
	taken := memtest.Taken(func() {
		if _, err := Inspect(os.DirFS(dir), "sound"); !errors.Is(err, ErrNotAsset) {
			t.Errorf("a long sound gives %v", err)
		}
		_, err := Inspect(os.DirFS(dir), "sheet")
		wantError(t, err, "limit")
	})
	if taken > 4<<20 {
		t.Errorf("refusing them took %d MB", taken>>20)
	}
}
