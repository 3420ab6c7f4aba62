package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"
)

// withMeadow moves to a folder that has the platformer's files.
func withMeadow(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../examples/platformer/assets")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	m, err := png.Decode(bytes.NewReader(read(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAMapIsInspectedAndDrawnWithNoDisplay(t *testing.T) {
	withMeadow(t)
	write(t, "two", []byte(`{"maps": [{"fileName": "meadow.tmx"}, {"fileName": "meadow.tmx", "y": 300}]}`))
	for file, want := range map[string]string{"meadow.tmx": "map 1024 288 64 1 4 14 []", "two": "map 1024 588 64 2 8 28 []"} {
		var got facts
		if err := json.Unmarshal(command(t, "-inspect "+file).start().wait(), &got); err != nil {
			t.Fatal(err)
		}
		if text := fmt.Sprintln(got["kind"], got["width"], got["height"], got["columns"], got["maps"], got["layers"], got["objects"], got["warnings"]); text != want+"\n" {
			t.Errorf("%s holds %s, want %s", file, text, want)
		}
	}
	command(t, "DISPLAY= -map two -picture out.png").start().wait()
	picture, tiles := readPNG(t, "out.png"), readPNG(t, "tiles.png")
	if picture.Bounds().Size() != image.Pt(1024, 588) || color.NRGBAModel.Convert(picture.At(20, 295)) != (color.NRGBA{}) {
		t.Fatalf("the picture is %v, and %v between the maps", picture.Bounds(), picture.At(20, 295))
	}
	for i := range 16 * 16 { // a stone in the second map's corner
		if got, want := picture.At(i%16, 300+i/16), tiles.At(32+i%16, i/16); got != want {
			t.Fatalf("pixel %d of the corner is %v, want %v", i, got, want)
		}
	}
}

func TestAMapThatCannotBeShownIsRefused(t *testing.T) {
	withMeadow(t)
	write(t, "vast.tmx", []byte(`<map width="8000" height="8000" tilewidth="16" tileheight="16"/>`))
	write(t, "broken.tmx", []byte("<map width=\"1\" height=\"1\" tilewidth=\"1\" tileheight=\"1\">\n<tileset source=\"gone.tsx\"/></map>"))
	wantRefusal(t, "-picture out.png", "add -map")
	wantRefusal(t, "-map meadow.tmx -save out", "leave out -save")
	wantRefusal(t, "-map meadow.tmx -picture meadow.tmx", "names the same file")
	wantRefusal(t, "-map vast.tmx -picture out.png", "128000×128000")
	wantRefusal(t, "-map gone.tmx -headless -ticks 1", "-map gone.tmx")
	wantRefusal(t, "-map broken.tmx -headless -ticks 1", "broken.tmx:2", `"gone.tsx" is missing`)
	wantRefusal(t, "-inspect broken.tmx", "broken.tmx:2", `"gone.tsx" is missing`)
	if _, err := os.Stat("out.png"); err == nil {
		t.Error("a refusal left a picture")
	}
}
