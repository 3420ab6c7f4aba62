package atlas

import (
	"fmt"
	"image"
	"strings"
	"testing"
)

const phaserSheet = `{"textures": [
  {"image": "hero.png", "size": {"w": 12, "h": 8}, "scale": 1, "frames": [
   {"filename": "flat.png", "rotated": false, "frame": {"x": 1, "y": 1, "w": 2, "h": 1}}]}
 ], "meta": {"app": "any"}}`

// exportOf writes a sheet as Aseprite would. Each of frames is a name with %d for its numbers, a
// colon and those numbers. Each of tags is a name and a range.
func exportOf(frames, tags string) string {
	var frameList, tagList []string
	for series := range strings.SplitSeq(frames, "; ") {
		format, numbers, _ := strings.Cut(series, ": ")
		for _, digit := range numbers {
			frameList = append(frameList, fmt.Sprintf(`{"filename": "`+format+`", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}`, digit-'0'))
		}
	}
	for tag := range strings.SplitSeq(tags, "; ") {
		parts := strings.Fields(tag)
		tagList = append(tagList, fmt.Sprintf(`{"name": %q, "from": %s, "to": %s}`, parts[0], parts[1], parts[2]))
	}
	return `{"frames": [` + strings.Join(frameList, ",") + `], "meta": {"frameTags": [` + "\n" + strings.Join(tagList, ",\n") + `]}}`
}

func TestATagFindsItsFramesThroughTheirNames(t *testing.T) {
	for _, c := range []struct{ what, frames, tags, clip, want string }{
		{"named for its sprite", "hero-walk %d: 012345678; frog-eat %d: 01234567", "walk 0 8; eat 0 7", "eat", "frog-eat 0,frog-eat 1,frog-eat 2,frog-eat 3,frog-eat 4,frog-eat 5,frog-eat 6,frog-eat 7"},
		{"the first sprite", "hero-walk %d: 012; frog-eat %d: 01", "walk 0 2; eat 0 1", "walk", "hero-walk 0,hero-walk 1,hero-walk 2"},
		{"listed in another order", "hero-walk %d: 012; frog-eat %d: 01", "eat 0 1; walk 0 2", "walk", "hero-walk 0,hero-walk 1,hero-walk 2"},
		{"by order alone", "a %d.ase: 012; b %d.ase: 01", "x 0 2; y 0 1", "y", "b 0.ase,b 1.ase"},
		{"several to a sprite", "a %d: 0123; b %d: 0123", "w 0 1; x 2 3; y 0 0; z 1 2", "z", "b 1,b 2"},
		{"nested", "a %d: 0123; b %d: 0123", "all 0 3; x 0 1; y 2 3; z 1 2", "x", "a 0,a 1"},
		{"after an untagged sprite", "a %d: 01; b %d: 01", "b_run 0 1", "b_run", "b 0,b 1"},
		{"a name used twice", "a %d: 01; b %d: 01", "run 0 1; run 0 1", "b/run", "b 0,b 1"},
		{"counted from 1", "a %d: 123; b %d: 12", "x 0 2; y 0 1", "y", "b 1,b 2"},
		{"frames named by tag", "idle_%d: 01; run_%d: 012; hop_%d: 01", "idle 0 1; run 2 4; hop 0 1", "hop", "hop_0,hop_1"},
		{"tags that count the sheet", "a %d: 01; b %d: 012", "x 0 1; y 2 4", "y", "b 0,b 1,b 2"},
		{"short ones that count the sheet", "a %d: 01; b %d: 012345", "x 0 1; y 2 3", "y", "b 0,b 1"},
		{"split layers", "a (skin) %d: 012; a (hat) %d: 012", "all 0 2; x 0 1", "x", "a (skin) 0,a (skin) 1"},
		{"one sprite counted from 1", "a %d.ase: 123", "x 1 2", "x", "a 2.ase,a 3.ase"},
		{"after an empty frame", "a %d.ase: 013456", "x 0 2; y 3 4", "y", "a 3.ase,a 4.ase"},
		{"round an empty frame", "a:%d: 02", "x 0 2", "x", "a:0,a:2"},
		{"the one tag exported", "a %d.ase: 456", "x 0 3; y 4 6", "y", "a 4.ase,a 5.ase,a 6.ase"},
		{"the one tag, renumbered", "a #y %d.ase: 012", "x 0 3; y 4 6", "y", "a #y 0.ase,a #y 1.ase,a #y 2.ase"},
		{"the one tag, moved to the start", "a %d.ase: 456", "y 0 2", "y", "a 4.ase,a 5.ase,a 6.ase"},
	} {
		clip, err := New(heroFolder(exportOf(c.frames, c.tags))).Clip("art/hero.json#" + c.clip)
		if err != nil {
			t.Errorf("%s: %v", c.what, err)
		} else if got := frameNames(clip); got != c.want {
			t.Errorf("%s: %s plays %s, want %s", c.what, c.clip, got, c.want)
		}
	}
}

func TestATagThatWasNotExportedFailsAlone(t *testing.T) {
	files := heroFolder(exportOf("a %d.aseprite: 012", "idle 0 1; walk 2 4; die 5 9"))
	a := New(files)
	if got := frameNames(must(a.Clip("art/hero.json#idle"))); got != "a 0.aseprite,a 1.aseprite" {
		t.Errorf("idle plays %s", got)
	}
	_, err := a.Clip("art/hero.json#walk")
	wantError(t, err, `atlas: art/hero.json:3:1: clip "walk" is frames 2 to 4`, "All frames", "Ignore Empty")
	wantError(t, a.Load("art/hero.json#die"), `clip "die"`, "Ignore Empty")
	if clips := must(Inspect(files, "art/hero.json")).Clips; len(clips) != 1 {
		t.Errorf("the clips that can be played are %q", clips)
	}
}

func TestAPhaserSheetLoadsFromAllItsImages(t *testing.T) {
	wantPicture(t, New(heroFolder(phaserSheet)), "art/hero.json#flat.png", heroPart(1, 1, 2, 1))

	second := `]}, {"image": "more.png", "frames": [{"filename": "big", "frame": {"x": 1, "y": 1, "w": 20, "h": 1}}]}`
	files := folder("hero.json", strings.Replace(phaserSheet, "]}", second, 1),
		"hero.png", string(encodePNG(heroImage())), "more.png", string(encodePNG(pattern(30, 2, 9))))
	a := New(files)
	wantPicture(t, a, "hero.json#flat.png", heroPart(1, 1, 2, 1))
	wantPicture(t, a, "hero.json#big", pattern(30, 2, 9).SubImage(image.Rect(1, 1, 21, 2)))
	delete(files, "more.png")
	wantError(t, New(files).Load("hero.json"), "hero.json: its image more.png: file does not exist")
	wantError(t, New(heroFolder(`{"textures": []}`)).Load("art/hero.json"), "it has no frames")
	wantError(t, New(heroFolder(`{"textures": [{}]}`)).Load("art/hero.json"), `"frames" is missing`)
}

func TestARenamedExportUsesThePNGOfItsOwnName(t *testing.T) {
	wantPicture(t, New(heroFolder(strings.Replace(asepriteSheet, "hero.png", "Sprite-0001.png", 1))), "art/hero.json#2", heroPart(8, 0, 4, 4))
	typo := New(heroFolder(strings.Replace(gridSheet, "hero.png", "hreo.png", 1)))
	wantError(t, typo.Load("art/hero.json"), "art/hreo.png: file does not exist")
}
