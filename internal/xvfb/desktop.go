package xvfb

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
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
