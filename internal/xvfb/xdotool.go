package xvfb

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

// patience is generous because it only ever ends a test that is failing anyway.
const patience = time.Minute

// Xdotool runs xdotool on the display and returns what it prints. With no window manager, keys go to
// the focused window: use "windowfocus", not "windowactivate".
func (d *Display) Xdotool(t testing.TB, args ...string) string {
	t.Helper()
	return d.Run(t, "xdotool", args...)
}

// Run runs a program such as wmctrl or xprop on the display, and returns what it prints.
func (d *Display) Run(t testing.TB, program string, args ...string) string {
	t.Helper()
	d.Require(t)
	out, err := execute(t, program, args)
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Window waits for a visible window whose title contains title, focuses it and returns its id.
func (d *Display) Window(t testing.TB, title string) string {
	t.Helper()
	found := d.Xdotool(t, "search", "--sync", "--onlyvisible", "--name", regexp.QuoteMeta(title))
	id, _, _ := strings.Cut(found, "\n")
	d.Xdotool(t, "windowfocus", id)
	return id
}

// Until calls done on the main thread until it returns true, and fails the test if it never does.
// Events cross the server in their own time, so done usually polls the window first.
func (d *Display) Until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		var ok bool
		d.Do(t, func() { ok = done() })
		if ok {
			return
		}
	}
	t.Fatalf("gave up waiting for %s", what)
}
