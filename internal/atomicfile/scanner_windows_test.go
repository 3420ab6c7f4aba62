package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAWriteWaitsForAScannerThatHoldsTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.save")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	scanner, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	err = Write(path, []byte("refused"))
	if got, _ := os.ReadFile(path); err == nil || string(got) != "old" {
		t.Errorf("while it is held, the file holds %q, and the error is %v", got, err)
	}
	time.AfterFunc(20*time.Millisecond, func() { _ = scanner.Close() })
	err = Write(path, []byte("new"))
	if got, _ := os.ReadFile(path); err != nil || string(got) != "new" {
		t.Errorf("once it is let go, the file holds %q, and the error is %v", got, err)
	}
}
