package layout

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// onBareMachine runs a script where the only programs are a few basic ones and the given stand-ins,
// each of which is a line of shell.
func onBareMachine(t *testing.T, ci string, standIns map[string]string, script ...string) (output string, err error) {
	t.Helper()
	bin := t.TempDir()
	for _, name := range strings.Fields("dirname mktemp rm grep xargs sort env tee diff tail uname cat awk") {
		path, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(path, filepath.Join(bin, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, line := range standIns {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+line+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.ReadFile("../../scripts/" + script[0]); err != nil { // so that the test cache follows it
		t.Fatal(err)
	}
	run := exec.Command("../../scripts/"+script[0], script[1:]...)
	run.Env = []string{"PATH=" + bin, "CI=" + ci}
	out, err := run.CombinedOutput()
	return string(out), err
}

func TestSetUpNeverRemovesAPackageOrBringsASoundServerToADesktop(t *testing.T) {
	// This apt-get fails, so that the script shows how it was called, and then gives its advice.
	standIns := map[string]string{"id": "echo 0", "dpkg-query": "exit 1", "apt-get": `echo apt-get "$@"; exit 1`}
	for _, c := range []struct{ ci, user, groups string }{
		{"", "0", "build display test"}, {"", "1000", "test"}, {"", "0", "check cross sound-server"}, {"true", "0", "sound-server"},
	} {
		standIns["id"] = "echo " + c.user
		out, _ := onBareMachine(t, c.ci, standIns, strings.Fields("setup.sh "+c.groups)...)
		installs := strings.Count(out, "apt-get install")
		if installs == 0 || strings.Count(out, "--no-remove") != installs || strings.Contains(out, "pulseaudio") != (c.ci == "true") {
			t.Errorf("%+v:\n%s", c, out)
		}
	}
}

func TestBuildsThatWereNotComparedAreNamedAndFailInCI(t *testing.T) {
	standIns := map[string]string{
		"go":   `case $1 in env) echo amd64 ;; build) cat "${0%/*}/demo" >"$3"; /bin/chmod +x "$3" ;; esac`,
		"demo": `echo '"hash": 1' >"$5"`,
	}
	for _, ci := range []string{"", "true"} {
		out, err := onBareMachine(t, ci, standIns, "same-everywhere.sh")
		if (err != nil) != (ci == "true") || strings.Contains(out, "every build agrees") || !strings.Contains(out, "arm64: NOT CHECKED") {
			t.Errorf("with CI=%s: %v\n%s", ci, err, out)
		}
	}
}

func TestTheTestScriptShowsFailuresAndNamesSkips(t *testing.T) {
	const log = `=== RUN   TestFine
    a_test.go:1: chatter
--- PASS: TestFine (0.00s)
=== RUN   TestSound
    a_test.go:2: NOT CHECKED: this machine lacks pulseaudio
--- SKIP: TestSound (0.00s)
ok	a	0.1s
=== RUN   TestBroken
    a_test.go:3: got 1, want 2
--- FAIL: TestBroken (0.00s)
=== RUN   TestLater
--- PASS: TestLater (0.00s)
FAIL	b	0.1s`
	out, err := onBareMachine(t, "", map[string]string{"go": "echo '" + log + "'; exit 1"}, "test.sh")
	if err == nil || strings.Contains(out, "chatter") || !strings.Contains(out, "got 1, want 2") || !strings.Contains(out, "lacks pulseaudio: TestSound") {
		t.Errorf("%v\n%s", err, out)
	}
}
