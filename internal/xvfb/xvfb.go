// Package xvfb runs a package's tests on a private X server, with real OpenGL and real key presses.
//
//	var display xvfb.Display
//
//	func TestMain(m *testing.M) { display.Main(m) }
//
//	func TestClick(t *testing.T) {
//		display.Do(t, func() { /* GLFW and OpenGL calls */ })
//		display.Xdotool(t, "mousemove", "--window", display.Window(t, "title"), "10", "20", "click", "1")
//	}
//
// Tests that use the display are skipped where Xvfb is not installed, except in CI. Built for Windows
// and run by scripts/wine.sh, they use the server and the window manager that the script has started.
package xvfb

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"example.com/throng/internal/testenv"
)

// Only a lock taken during initialisation keeps TestMain on the main thread, which GLFW requires.
func init() { runtime.LockOSThread() }

// Display is a private X server of 1920×1200 pixels. The zero value is ready for Main.
type Display struct {
	server *exec.Cmd
	err    error
	calls  chan call
	exit   chan int
}

// Main starts the server, points DISPLAY at it, runs the tests and exits. Call it from TestMain.
func (d *Display) Main(m *testing.M) {
	d.calls, d.exit = make(chan call), make(chan int)
	if !underWine() {
		d.err = d.start()
	}
	go func() { d.exit <- m.Run() }()
	d.pump()
}

// Require skips the test if Xvfb is not installed, and fails it if the server did not start.
// A test needs it only before starting a process that opens a window.
func (d *Display) Require(t testing.TB) {
	t.Helper()
	switch {
	case d.calls == nil:
		t.Fatal("xvfb: call Display.Main from TestMain")
	case errors.Is(d.err, exec.ErrNotFound):
		testenv.Missing(t, "Xvfb")
	case d.err != nil:
		t.Fatal(d.err)
	}
}

func (d *Display) start() error {
	os.Unsetenv("DISPLAY") // never fall back on the user's own screen
	os.Unsetenv("WAYLAND_DISPLAY")
	server, name, err := startServer("Xvfb", "-screen", "0", "1920x1200x24")
	if err != nil {
		return err
	}
	d.server = server
	return os.Setenv("DISPLAY", name)
}

// startServer returns once the server accepts clients, with the name of the free display that it chose.
func startServer(program string, args ...string) (server *exec.Cmd, name string, err error) {
	server = exec.Command(program, append(args, "-displayfd", "1", "-nolisten", "tcp", "-noreset")...)
	var log bytes.Buffer
	server.Stderr = &log
	endWithParent(server)
	out, err := server.StdoutPipe()
	if err != nil {
		return nil, "", err
	}
	if err := server.Start(); err != nil {
		return nil, "", err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		return nil, "", fmt.Errorf("xvfb: %s did not start: %w\n%s", program, server.Wait(), &log)
	}
	return server, ":" + strings.TrimSpace(number), nil
}

func stopServer(server *exec.Cmd) {
	if server != nil && server.Process.Signal(os.Interrupt) == nil {
		_ = server.Wait() // its exit status says nothing about the tests
	}
}
