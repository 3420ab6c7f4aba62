package atomicfile

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A draft is the new file, until it is renamed. Its name is this and a number.
const draftPrefix = ".throng-"

func draftName(folder string) string {
	return filepath.Join(folder, draftPrefix+strconv.FormatUint(rand.Uint64(), 10))
}

// removeLeftovers removes the drafts of writers that were killed. Failing to is no reason not to write.
func removeLeftovers(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		number, isDraft := strings.CutPrefix(entry.Name(), draftPrefix)
		if !isDraft || !entry.Type().IsRegular() {
			continue
		}
		if _, err := strconv.ParseUint(number, 10, 64); err == nil {
			removeUnlessHeld(filepath.Join(folder, entry.Name()))
		}
	}
}
