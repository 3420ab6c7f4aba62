package atlas

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"reflect"
	"strings"
	"testing"
)

const (
	asepriteSheet = `{"frames": {
  "hero 0": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 250},
  "hero 1": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 50},
  "hero 2": {"frame": {"x": 8, "y": 0, "w": 4, "h": 4}, "duration": 50},
  "hero 3": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 50}},
 "meta": {"app": "any", "image": "hero.png", "frameTags": [
  {"name": "walk", "from": 1, "to": 3, "direction": "forward"},
  {"name": "back", "from": 1, "to": 3, "direction": "reverse"},
  {"name": "sway", "from": 0, "to": 3, "direction": "pingpong"},
  {"name": "yaws", "from": 0, "to": 2, "direction": "pingpong_reverse"},
  {"name": "rest", "from": 2, "to": 2, "direction": "pingpong"}]}}`

	packerSheet = `{"frames": [
  {"filename": "flat.png", "frame": {"x": 1, "y": 1, "w": 2, "h": 1}, "rotated": false},
  {"filename": "turned.png", "frame": {"x": 5, "y": 2, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
   "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 6, "h": 5}}],
 "animations": {"spin": ["turned.png", "flat.png", "turned.png"]}}`

	gridSheet = `{
  "image": "hero.png", // beside this file
  "Grid": {"width": 4, "height": 3, "margin": 1, "spacing": 1, "duration": 0.5},
  "clips": {"walk": {"frames": [3, 0], "duration": 0.25}, "idle": {"frames": [1],},},
}`
)

func heroImage() *image.RGBA { return pattern(12, 8, 7) }

func heroFolder(sheet string) fs.FS {
	return folder("art/hero.json", sheet, "art/hero.png", string(encodePNG(heroImage())))
}

func heroPart(x, y, w, h int) image.Image { return heroImage().SubImage(image.Rect(x, y, x+w, y+h)) }

func frameNames(clip *Clip) string {
	var names []string
	for _, f := range clip.Frames {
		names = append(names, f.Image[strings.Index(f.Image, "#")+1:])
	}
	return strings.Join(names, ",")
}

func TestAsepriteTagsPlayInTheirDirections(t *testing.T) {
	a := New(heroFolder(asepriteSheet))
	for part, want := range map[string]string{
		"": "0,1,2,3", "#walk": "1,2,3", "#back": "3,2,1", "#sway": "0,1,2,3,2,1", "#yaws": "2,1,0,1", "#rest": "2",
	} {
		if got := strings.ReplaceAll(frameNames(must(a.Clip("art/hero.json"+part))), "hero ", ""); got != want {
			t.Errorf("%q plays %s, want %s", part, got, want)
		}
	}
	if frames := must(a.Clip("art/hero.json")).Frames; frames[0].Duration != 0.25 || frames[1].Duration != 0.05 {
		t.Errorf("durations are %+v", frames)
	}
}

func TestAFrameIsFoundByNameNumberOrClip(t *testing.T) {
	a := New(heroFolder(asepriteSheet))
	for _, name := range []string{"art/hero.json#hero 1", `art\hero.json#1`, "art/hero.json#walk", must(a.Clip("art/hero.json#walk")).Frames[0].Image} {
		wantPicture(t, a, name, heroPart(4, 0, 4, 4))
	}
	if must(a.Region("art/hero.json")) != must(a.Region("art/hero.json#3")) {
		t.Error("two frames of the same pixels were packed apart")
	}
	_, err := a.Clip("art/hero.json#wlak")
	wantError(t, err, `art/hero.json has no clip "wlak"; did you mean "walk"?`)
	wantError(t, a.Load("art/hero.json#4"), `no frame or clip "4"`)
}

func TestFramesWithRepeatedOrNumericNamesStayApart(t *testing.T) {
	var frames []string
	for i, name := range []string{"1", "1", "", "2"} {
		frames = append(frames, fmt.Sprintf(`{"filename": %q, "frame": {"x": %d, "y": 0, "w": 1, "h": 1}}`, name, i))
	}
	a := New(heroFolder(`{"frames": [` + strings.Join(frames, ",") + `]}`))
	for i, f := range must(a.Clip("art/hero.json")).Frames {
		wantPicture(t, a, f.Image, heroPart(i, 0, 1, 1))
	}
}

func TestARotatedTrimmedFrameComesOutUprightInItsPlace(t *testing.T) {
	a := New(heroFolder(packerSheet))
	// Turned clockwise, the frame's top row runs down the right edge of its 2×3 rectangle.
	want := image.NewRGBA(image.Rect(0, 0, 6, 5))
	for x := range 3 {
		want.SetRGBA(1+x, 2, color.RGBA{6, uint8(2 + x), 7, 255})
		want.SetRGBA(1+x, 3, color.RGBA{5, uint8(2 + x), 7, 255})
	}
	wantPicture(t, a, "art/hero.json#turned.png", want)
	if clip := must(a.Clip("art/hero.json#spin")); frameNames(clip) != "turned.png,flat.png,turned.png" || clip.Duration != 0.1 {
		t.Errorf("got %+v", clip)
	}
}

func TestAGridCutsRowByRowFromAFileOrFromCode(t *testing.T) {
	fromCode := New(nil)
	shifted := heroImage()
	shifted.Rect = shifted.Rect.Add(image.Pt(30, 40))
	check(t, fromCode.AddSheet("art/hero.json", shifted, Grid{
		Width: 4, Height: 3, Margin: 1, Spacing: 1, Duration: 0.5,
		Clips: map[string]GridClip{"walk": {Frames: []int{3, 0}, Duration: 0.25}, "idle": {Frames: []int{1}}},
	}))
	for _, a := range []*Atlas{fromCode, New(heroFolder(gridSheet))} {
		wantPicture(t, a, "art/hero.json#1", heroPart(6, 1, 4, 3))
		wantPicture(t, a, "art/hero.json#2", heroPart(1, 5, 4, 3))
		all, walk, idle := must(a.Clip("art/hero.json")), must(a.Clip("art/hero.json#walk")), must(a.Clip("art/hero.json#idle"))
		if len(all.Frames) != 4 || frameNames(walk) != "3,0" || walk.Duration != 0.25 || idle.Duration != 0.5 {
			t.Errorf("got %+v, %+v and %+v", all, walk, idle)
		}
	}
	wantError(t, fromCode.AddSheet("bad", shifted, Grid{}), "positive width and height")
	wantError(t, fromCode.AddSheet("bad", pattern(300, 300, 0), Grid{Width: 1, Height: 1}), "90000 frames exceed the limit")
}

func TestASheetFindsItsImage(t *testing.T) {
	for _, named := range []string{"", "hero.png", `..\art\hero.png`, `C:\\Users\\me\\hero.png`, "/home/me/hero.png", "../../export/hero.png"} {
		sheet := strings.Replace(asepriteSheet, "hero.png", named, 1)
		wantPicture(t, New(heroFolder(sheet)), "art/hero.json#2", heroPart(8, 0, 4, 4))
	}
	err := New(folder("hero.json", packerSheet)).Load("hero.json")
	wantError(t, err, "hero.json: its image hero.png: file does not exist")
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not fs.ErrNotExist", err)
	}
}

func TestInspectGoesByContent(t *testing.T) {
	files := folder("hero.png", string(encodePNG(heroImage())), "sheet.wav", "\uFEFF"+strings.ReplaceAll(asepriteSheet, "\n", "\r\n"))
	want := Info{Kind: "sheet", Width: 12, Height: 8, Frames: 4, Clips: []string{"walk", "back", "sway", "yaws", "rest"}}
	if got := must(Inspect(files, "sheet.wav")); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := must(Inspect(files, "hero.png")); !reflect.DeepEqual(got, Info{Kind: "image", Width: 12, Height: 8}) {
		t.Errorf("got %+v", got)
	}
}

func TestAMistakeInASheetNamesTheFileAndTheCause(t *testing.T) {
	for _, c := range []struct{ sheet, old, new, want string }{
		{asepriteSheet, `"x": 8`, `"x": 9`, "frame hero 2, at (9,0)-(13,4), lies outside the 12×8 image"},
		{asepriteSheet, `"x": 4,`, ``, `hero.json:3:14: "x" is missing`},
		{asepriteSheet, `"w": 4`, `"w": -4`, `:2:40: "w" should be a whole number from 0`},
		{asepriteSheet, `"to": 3`, `"to": 0`, `:7:31: "to" should be a whole number from 1 to 65535, not 0`},
		{asepriteSheet, `"reverse"`, `"revers"`, `did you mean "reverse"?`},
		{asepriteSheet, `250`, `-250`, "not -0.25 seconds"},
		{asepriteSheet, `]}}`, `]}`, "cut short"},
		{asepriteSheet, `hero.png`, `hero.json`, "its image art/hero.json: it is not a PNG"},
		{packerSheet, `"flat.png", "turned`, `"lost.png", "turned`, `uses frame "lost.png"`},
		{gridSheet, `"margin"`, `"margn"`, `:3:37: unknown key "margn"; did you mean "margin"?`},
		{gridSheet, `[3, 0]`, `[4]`, `clip "walk" uses frame 4, but the frames are 0 to 3`},
		{gridSheet, `[3, 0]`, `[]`, `clip "walk": it has no frames`},
		{gridSheet, `"idle"`, `"walk"`, `clip "walk" is given twice`},
		{gridSheet, `"width": 4`, `"width": 40`, "no 40×3 frame fits"},
		{`{"frames": []}`, "", "", "it has no frames"},
		{`{"frames": 3}`, "", "", `"frames" should be a [list]`},
	} {
		err := New(heroFolder(strings.Replace(c.sheet, c.old, c.new, 1))).Load("art/hero.json")
		wantError(t, err, "atlas: art/hero.json", c.want)
	}
}

func TestTagsCannotMultiplyIntoTooManyFrames(t *testing.T) {
	sheet := `{"frames": [` + strings.Repeat(`{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},`, 2000) +
		`], "meta": {"frameTags": [` + strings.Repeat(`{"name": "all", "from": 0, "to": 1999},`, 600) + `]}}`
	wantError(t, New(heroFolder(sheet)).Load("art/hero.json"), "more than 1048576 frames in all")
}

func FuzzSheet(f *testing.F) {
	for _, sheet := range []string{asepriteSheet, packerSheet, gridSheet, phaserSheet} {
		f.Add(sheet)
	}
	hero := string(encodePNG(heroImage()))
	f.Fuzz(func(t *testing.T, sheet string) {
		files := folder("hero.json", sheet, "hero.png", hero)
		info, err := Inspect(files, "hero.json")
		if err != nil {
			wantError(t, err, "atlas: hero.json")
			return
		}
		if info.Kind != "sheet" {
			return
		}
		a := New(files)
		for _, part := range append(info.Clips, "") {
			for _, frame := range must(a.Clip("hero.json#" + part)).Frames {
				if r := must(a.Region(frame.Image)); !r.Texels.In(a.Page(r.Page).Rect) {
					t.Errorf("%s is at %v", frame.Image, r.Texels)
				}
			}
		}
	})
}
