package testenv

import (
	"os"
	"testing"
)

// Font returns one of Debian's fonts by its path below the folder of TrueType fonts.
func Font(t testing.TB, name string) (path string, data []byte) {
	t.Helper()
	path = "/usr/share/fonts/truetype/" + name
	data, err := os.ReadFile(path)
	if err != nil {
		Missing(t, "the font "+path)
	}
	return path, data
}
