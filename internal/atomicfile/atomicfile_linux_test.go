package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestWriteThatFailsPartWayLeavesTheOldFileWhole(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "game.save")
	var limit syscall.Rlimit
	for _, err := range []error{
		Write(path, []byte("old")),
		syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit),
		syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}), // as a full disk would
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	failure := Write(path, make([]byte, 2<<20))
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	kept, _ := os.ReadFile(path)
	left, _ := os.ReadDir(dir)
	if failure == nil || !strings.Contains(failure.Error(), "too large") || string(kept) != "old" || len(left) != 1 {
		t.Fatalf("error %v; the file holds %.10q, and the folder %v", failure, kept, left)
	}
}
