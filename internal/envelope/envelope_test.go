package envelope

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/throng/internal/memtest"
)

func TestALargeFileIsCheckedBeforeItIsRead(t *testing.T) {
	f, path := Format{Magic: "THRONGXX", Version: 1, MaxGiB: 1, ErrOther: errors.New("other")}, filepath.Join(t.TempDir(), "large")
	data := f.Seal(make([]byte, 65<<20, 66<<20))
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	if read, err := f.ReadFile(path); err != nil || string(read) != string(data) {
		t.Fatalf("read %d bytes of %d: %v", len(read), len(data), err)
	}
	// Cutting the checksum off and padding the file again leaves zeros in its place.
	if err := errors.Join(os.Truncate(path, int64(len(data)-sumBytes)), os.Truncate(path, int64(len(data)))); err != nil {
		t.Fatal(err)
	}
	var err error
	taken := memtest.Taken(func() { _, err = f.ReadFile(path) })
	if err == nil || !strings.Contains(err.Error(), "checksum") || taken > 1<<20 {
		t.Errorf("a damaged file took %d kB, and gave %v", taken>>10, err)
	}
}
