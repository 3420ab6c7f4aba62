//go:build cgo

package main

import (
	"bufio"
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"example.com/throng/internal/testenv"
)

func litShare(picture image.Image) float64 {
	lit, bounds := 0, picture.Bounds()
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); max(r, g, b) > 0x6000 {
				lit++
			}
		}
	}
	return float64(lit) / float64(bounds.Dx()*bounds.Dy())
}

func TestStressDrawsThroughOpenGLInFewCallsToTheHeadlessHash(t *testing.T) {
	checkStressInAWindow(t, "-scene stress -entities 5000 -ticks 5")
}

func TestAHundredThousandSpritesAreDrawnInFewCalls(t *testing.T) {
	testenv.Long(t)
	checkStressInAWindow(t, "-scene stress -entities 100000 -ticks 60")
}

func checkStressInAWindow(t *testing.T, line string) {
	display.Require(t)
	inTempDir(t)
	drawn, headless := run(t, line+" -screenshot s.png"), run(t, line+" -headless")
	if drawn.DrawCalls != 2 || drawn.Sprites < drawn.Entities*99/100 || drawn.Hash != headless.Hash {
		t.Errorf("in a window: %+v\nheadless: %+v", drawn, headless)
	}
	picture, err := png.Decode(bytes.NewReader(read(t, "s.png")))
	if err != nil {
		t.Fatal(err)
	}
	if lit := litShare(picture); picture.Bounds().Dx() != 1280 || lit < 0.03 || lit > 0.7 {
		t.Errorf("%.0f%% of %v is lit", 100*lit, picture.Bounds())
	}
}

func TestNoDisplayOrOldOpenGLGetsOneLineAndAWayOut(t *testing.T) {
	wantRefusal(t, "DISPLAY= -ticks 1", "no display", "headless")
	display.Require(t)
	wantRefusal(t, "MESA_GL_VERSION_OVERRIDE=3.3 -ticks 1", "OpenGL 4.1", "update the graphics driver")
}

func TestWithNoSoundDeviceTheDemoRunsAndWarnsOnce(t *testing.T) {
	display.Require(t)
	p := command(t, "ALSA_CONFIG_PATH=/dev/null -entities 500 -ticks 5 -report -").start()
	if r, warning := p.report(), p.stderr.String(); r.Tick != 5 || strings.Count(warning, "\n") != 1 || !strings.Contains(warning, "silent") {
		t.Errorf("ran %d ticks, and warned: %s", r.Tick, warning)
	}
}

func TestRunRecordedInAWindowReplaysHeadlessToTheSameHash(t *testing.T) {
	display.Require(t)
	inTempDir(t)
	p := command(t, "-entities 300 -record F -report -")
	p.Stderr = nil
	messages, err := p.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	p.start()
	for lines := bufio.NewScanner(messages); !strings.Contains(lines.Text(), "Esc quit"); { // printed as the run starts
		if !lines.Scan() {
			t.Fatal("the demo ended before it began")
		}
	}
	window := display.Window(t, "Throng: stress")
	// Click the slider at the stop for 1,000, let that take effect, double the count, and rewind a little.
	script := "mousemove --window WINDOW 76 69 click 1 sleep 2 key equal sleep 2 keydown r sleep 0.05 keyup r key Escape"
	display.Xdotool(t, strings.Fields(strings.ReplaceAll(script, "WINDOW", window))...)
	played := p.report()

	replayed := run(t, "-headless -replay F -workers 3")
	if played.Entities < 1000 || replayed.Hash != played.Hash || replayed.Tick != played.Tick {
		t.Errorf("played: %+v\nreplayed: %+v", played, replayed)
	}
}
