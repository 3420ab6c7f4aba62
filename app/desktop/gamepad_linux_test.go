//go:build cgo

package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/app"
	"example.com/throng/internal/memtest"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim/input"
)

const unknownPad = "03000000341200007856000010010000"

func TestEveryButtonOfAGamepadReachesTheLatch(t *testing.T) {
	display.WithGamepad(t, func(pad *xvfb.Gamepad) {
		d := openDesk(t)
		display.Do(t, func() { d.Poll(&d.Latch) })
		for b := input.PadA; b <= input.PadRightStickDown; b++ {
			if b > input.PadLeft && b < input.PadLeftTrigger {
				continue
			}
			pad.Tap(b.String())
			display.Until(t, "a tap of "+b.String(), func() bool { return d.Poll(&d.Latch) && d.Frame.Released(b) })
			for other := input.PadA; other <= input.PadRightStickDown; other++ {
				if d.Frame.Pressed(other) != (other == b) {
					t.Errorf("at a tap of %v, Pressed(%v) is %v", b, other, other != b)
				}
			}
			d.EndFrame()
		}
		pad.Set("PadA", 1)
		display.Until(t, "a press", func() bool { return d.Poll(&d.Latch) && d.Frame.Held(input.PadA) })
		display.Do(t, func() { memtest.Steady(t, 50, func() { d.Poll(&d.Latch) }) })
		pad.Unplug()
		display.Until(t, "the release of an unplugged pad", func() bool { return d.Poll(&d.Latch) && !d.Frame.Held(input.PadA) })
	})
}

func TestAnUnknownGamepadIsNamedOnce(t *testing.T) {
	display.WithGamepad(t, func(pad *xvfb.Gamepad) {
		g := startGame(t, nil)
		pad.Unplug()
		pad.PlugUnknown()
		g.until("a warning", func() bool { return len(g.warnings) > 0 })
		g.frames(3)
		g.wantWarning(`"Virtual pad" (` + unknownPad)
	})
}

func TestMappingsComeFromTheGameAndThenThePlayer(t *testing.T) {
	display.WithGamepad(t, func(pad *xvfb.Gamepad) {
		pad.Unplug()
		pad.PlugUnknown()
		mapping := func(button string) string { return unknownPad + ",Mine," + button + ":b0,platform:Linux" }
		files := fstest.MapFS{mappingsFile: {Data: []byte("abc\n" + mapping("b"))}}
		path := filepath.Join(t.TempDir(), "pads.txt")
		if err := os.WriteFile(path, []byte(mapping("x")), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct {
			variable, value string
			want            input.Button
		}{{"UNUSED", "", input.PadB}, {mappingsFileVariable, path, input.PadX}, {mappingsVariable, mapping("y"), input.PadY}} {
			t.Setenv(c.variable, c.value)
			t.Run(c.want.String(), func(t *testing.T) {
				g := startGameWith(t, app.Config{Files: files}, nil)
				pad.Set("PadA", 1)
				g.until("the mapped button", func() bool { return g.latch.Frame.Held(c.want) })
				g.wantWarning("gamecontrollerdb.txt: line 1 ")
			})
		}
	})
}

func TestAMappingsFileThatCannotBeReadIsAWarning(t *testing.T) {
	for path, want := range map[string]string{filepath.Join(t.TempDir(), "gone"): "no such file", "/dev/zero": "larger than 8 MiB"} {
		t.Run(strings.Fields(want)[0], func(t *testing.T) {
			t.Setenv(mappingsFileVariable, path)
			startGame(t, nil).wantWarning(want)
		})
	}
}
