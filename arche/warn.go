package arche

import (
	"fmt"
	"os"
	"sync"
)

// maxWarnings is how many texts are remembered. A warning that names an entity is new each time, so
// past this they are forgotten, and one may be given again.
const maxWarnings = 4096

type warnings struct {
	sync.Mutex
	sink  func(error)
	given map[string]bool
}

// Warn passes err to [Config.Warn], unless the same text has been passed before. Any goroutine may
// call it.
func (w *World) Warn(err error) {
	ws := &w.warnings
	ws.Lock()
	defer ws.Unlock()
	if ws.given[err.Error()] {
		return
	}
	if ws.given == nil || len(ws.given) == maxWarnings {
		ws.given = map[string]bool{}
	}
	ws.given[err.Error()] = true
	if ws.sink == nil {
		fmt.Fprintln(os.Stderr, "warning:", err)
		return
	}
	ws.sink(err)
}
