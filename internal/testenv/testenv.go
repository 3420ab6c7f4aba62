// Package testenv tells tests what the machine has. What is missing skips a test on a person's
// machine, and fails it in CI, where a skip would let a check pass by not running.
package testenv

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing ends a test for want of something.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI must not skip this test, but lacks %s", what)
	}
	t.Skipf("NOT CHECKED: this machine lacks %s", what)
}

// Program ends the test unless the named program is installed.
func Program(t testing.TB, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		Missing(t, name)
	}
}

// Samples returns the files that match a pattern in the collection of other people's files, and the
// collection's folder, to which their paths are relative. That lies beside the repository, unless
// THRONG_SAMPLES names another folder or is "none".
func Samples(t testing.TB, pattern string) (folder string, names []string) {
	t.Helper()
	folder = os.Getenv("THRONG_SAMPLES")
	switch folder {
	case "none":
		t.Skip("NOT CHECKED: THRONG_SAMPLES is none")
	case "":
		folder = filepath.Join(moduleRoot(t), "..", "shared", "files")
	}
	names, _ = fs.Glob(os.DirFS(folder), pattern)
	if len(names) == 0 {
		Missing(t, "the sample files "+filepath.Join(folder, pattern))
	}
	return folder, names
}

func moduleRoot(t testing.TB) string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("the test runs outside its module", err)
	return ""
}

// Long skips a heavy test unless THRONG_LONG is 1, as it is in `make check`.
func Long(t testing.TB) {
	t.Helper()
	if os.Getenv("THRONG_LONG") != "1" {
		t.Skip("a long test; `make check` runs it")
	}
}
