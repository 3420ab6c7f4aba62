package xvfb

import (
	_ "embed"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"example.com/throng/internal/testenv"
)

//go:embed testdata/gamepad.c
var gamepadSource string

const gamepadFolder = "THRONG_GAMEPADS"

// A Gamepad is a virtual Xbox 360 pad. Everything above the kernel is real: GLFW finds the device,
// reads its events and maps them.
type Gamepad struct {
	t    *testing.T
	pipe *os.File
}

// WithGamepad runs body with a pad plugged in, which processes that it starts see too. Making a real
// device needs privileges, so this runs the whole test again in a process with a library preloaded.
// It must therefore be all that a top-level test does.
func (d *Display) WithGamepad(t *testing.T, body func(pad *Gamepad)) {
	t.Helper()
	d.Require(t)
	if runtime.GOOS != "linux" {
		t.Skip("the virtual gamepad is Linux's")
	}
	if os.Getenv(gamepadFolder) != "" {
		pad := &Gamepad{t: t}
		pad.plug("event0")
		body(pad)
		return
	}
	testenv.Program(t, "gcc")
	library := filepath.Join(t.TempDir(), "gamepad.so")
	build := exec.Command("gcc", "-shared", "-fPIC", "-o", library, "-x", "c", "-", "-ldl")
	build.Stdin = strings.NewReader(gamepadSource)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	again := exec.Command(os.Args[0], "-test.v", "-test.timeout=5m", "-test.run=^"+regexp.QuoteMeta(t.Name())+"$")
	again.Env = append(os.Environ(), "LD_PRELOAD="+library, gamepadFolder+"="+t.TempDir())
	out, err := again.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Skipf("NOT CHECKED: with a gamepad:\n%s", out)
	}
}

func (p *Gamepad) plug(device string) {
	path := filepath.Join(os.Getenv(gamepadFolder), device)
	p.check(exec.Command("mkfifo", path).Run())
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	p.check(err)
	p.pipe = pipe
}

// Unplug takes the pad away.
func (p *Gamepad) Unplug() {
	p.check(os.Remove(p.pipe.Name()))
	p.check(p.pipe.Close())
}

// PlugUnknown plugs in a pad whose make has no mapping. Unplug the first one before.
func (p *Gamepad) PlugUnknown() { p.plug("event1") }

// Tap presses and releases each button in turn. From its first frame on, a game sees one change in
// each frame. The names are those of input.Button, such as "PadA" and "PadLeftStickUp".
func (p *Gamepad) Tap(buttons ...string) {
	for _, button := range buttons {
		p.Set(button, 1)
		p.Set(button, 0)
	}
}

// Set pushes a button from 0 to 1 of its way.
func (p *Gamepad) Set(button string, depth float64) {
	c, ok := controls[button]
	if !ok {
		p.t.Fatalf("xvfb: a gamepad has no %q", button)
	}
	p.check(binary.Write(p.pipe, binary.NativeEndian, inputEvent{Type: c.kind, Code: c.code, Value: int32(depth * c.full)}))
}

func (p *Gamepad) check(err error) {
	if err != nil {
		p.t.Fatal(err)
	}
}

// inputEvent and the numbers below are from linux/input.h.
type inputEvent struct {
	Time       syscall.Timeval
	Type, Code uint16
	Value      int32
}

const key, axis, travel = 1, 3, 32767

var controls = map[string]struct {
	kind, code uint16
	full       float64
}{
	"PadA": {key, 0x130, 1}, "PadB": {key, 0x131, 1}, "PadX": {key, 0x133, 1}, "PadY": {key, 0x134, 1},
	"PadLeftBumper": {key, 0x136, 1}, "PadRightBumper": {key, 0x137, 1},
	"PadBack": {key, 0x13a, 1}, "PadStart": {key, 0x13b, 1}, "PadGuide": {key, 0x13c, 1},
	"PadLeftThumb": {key, 0x13d, 1}, "PadRightThumb": {key, 0x13e, 1},
	"PadLeft": {axis, 0x10, -1}, "PadRight": {axis, 0x10, 1}, "PadUp": {axis, 0x11, -1}, "PadDown": {axis, 0x11, 1},
	"PadLeftTrigger": {axis, 2, travel}, "PadRightTrigger": {axis, 5, travel},
	"PadLeftStickLeft": {axis, 0, -travel}, "PadLeftStickRight": {axis, 0, travel},
	"PadLeftStickUp": {axis, 1, -travel}, "PadLeftStickDown": {axis, 1, travel},
	"PadRightStickLeft": {axis, 3, -travel}, "PadRightStickRight": {axis, 3, travel},
	"PadRightStickUp": {axis, 4, -travel}, "PadRightStickDown": {axis, 4, travel},
}
