// Package memory asks the system before a large allocation, since Go cannot recover from one that fails.
package memory

import (
	"fmt"
	"math"
)

// large is the least that is worth asking about. It also covers the runtime's own rounding up.
const large = 128 << 20

// Check returns an error if the system would refuse that many more bytes.
func Check(bytes int64) error {
	if bytes >= large && (bytes > math.MaxInt-large || !granted(int(bytes)+large)) {
		return fmt.Errorf("it needs %d MiB of memory, which is more than this process can get", bytes>>20)
	}
	return nil
}
