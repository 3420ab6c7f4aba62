package xvfb

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/throng/internal/testenv"
)

// WindowManager runs openbox until the test ends. Without one, windows have no title bar, and can't be
// closed, minimised or given a whole screen. Call it before opening a window.
func (d *Display) WindowManager(t testing.TB) {
	t.Helper()
	d.Require(t)
	if underWine() {
		return
	}
	testenv.Program(t, "openbox")
	home := t.TempDir() // keeps the user's own settings out
	manager := exec.Command("openbox", "--sm-disable", "--startup", "echo ready")
	manager.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home)
	endWithParent(manager)
	out, err := manager.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	// A child gets its parent's death signal when the thread that started it ends, and the main one never does.
	d.Do(t, func() { err = manager.Start() })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = manager.Process.Kill() // asked nicely, it may wait for its next event
		_ = manager.Wait()
		// GLFW aborts if it finds the mark of a manager that is gone.
		d.Run(t, "xprop", "-root", "-remove", "_NET_SUPPORTING_WM_CHECK")
	})
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if lines.Text() == "ready" {
			return
		}
	}
	t.Fatal("xvfb: openbox did not start")
}

// Scale gives the screen that many pixels to a unit until the test ends. Call it before opening a window.
func (d *Display) Scale(t testing.TB, scale float64) {
	t.Helper()
	if underWine() {
		t.Skip("Wine takes its scale from its registry, once")
	}
	d.Run(t, "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprint("Xft.dpi: ", 96*scale))
	t.Cleanup(func() { d.Run(t, "xprop", "-root", "-remove", "RESOURCE_MANAGER") })
}

// dummyScreen makes Xorg touch no device of the machine's.
const dummyScreen = `
Section "ServerFlags"
	Option "AutoAddDevices" "false"
	Option "AutoAddGPU" "false"
EndSection
Section "Device"
	Identifier "dummy"
	Driver "dummy"
	VideoRam 65536
EndSection
`

// TwoMonitors moves the test to a server with the monitors DUMMY0, of 1024×768, and DUMMY1 to its right,
// of 800×600. Xvfb has only one. Call it first.
func (d *Display) TwoMonitors(t testing.TB) {
	t.Helper()
	const xorg = "/usr/lib/xorg/Xorg" // the one on the path may insist on a console
	testenv.Program(t, xorg)
	if _, err := os.Stat("/usr/lib/xorg/modules/drivers/dummy_drv.so"); err != nil {
		testenv.Missing(t, "Xorg's dummy driver")
	}
	folder := t.TempDir()
	config := filepath.Join(folder, "xorg.conf")
	if err := os.WriteFile(config, []byte(dummyScreen), 0o600); err != nil {
		t.Fatal(err)
	}
	d.Do(t, func() {
		server, name, err := startServer(xorg, "-config", config, "-configdir", folder, "-logfile", filepath.Join(folder, "log"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { stopServer(server) })
		t.Setenv("DISPLAY", name)
	})
	d.Run(t, "xrandr", "--addmode", "DUMMY1", "800x600")
	d.Run(t, "xrandr", "--output", "DUMMY0", "--mode", "1024x768", "--primary", "--output", "DUMMY1", "--mode", "800x600", "--right-of", "DUMMY0")
	d.Run(t, "xrandr", "--query") // only this makes the server count DUMMY1 as plugged in
}
