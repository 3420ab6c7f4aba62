package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

func TestInspectTellsWhatAFileHoldsByItsContent(t *testing.T) {
	inTempDir(t)
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 6, 4))); err != nil {
		t.Fatal(err)
	}
	write(t, "picture.wav", picture.Bytes())
	write(t, "sound.png", []byte("RIFF\x2c\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x40\x1f\x00\x00\x00\x7d\x00\x00\x04\x00\x10\x00"+
		"data\x08\x00\x00\x00\x00\x00\x00\x40\x00\x00\x00\x00"))
	write(t, "font", goregular.TTF)
	write(t, "sheet", []byte(`{"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 3, "h": 4}}],
		"meta": {"image": "picture.wav", "frameTags": [{"name": "idle", "from": 0, "to": 0}]}}`))
	run(t, "-headless -entities 50 -ticks 3 -save save -record recording")

	for file, want := range map[string]facts{
		"picture.wav": {"kind": "image", "width": 6, "height": 4},
		"sound.png":   {"kind": "sound", "rate": 8000, "channels": 2, "frames": 2, "peak": 0.5},
		"font":        {"kind": "font"},
		"sheet":       {"kind": "sheet", "frames": 1, "clips": []string{"idle"}},
		"save":        {"kind": "save", "tick": 3},
		"recording":   {"kind": "recording", "ticks": 3},
	} {
		var got facts
		if err := json.Unmarshal(command(t, "-inspect "+file).start().wait(), &got); err != nil {
			t.Fatal(err)
		}
		for key := range want {
			if fmt.Sprint(got[key]) != fmt.Sprint(want[key]) {
				t.Errorf("%s: %s = %v, want %v", file, key, got[key], want[key])
			}
		}
	}
	write(t, "letter.txt", []byte("Dear Sir,"))
	wantRefusal(t, "-inspect letter.txt", "letter.txt", "is not an image")
}
