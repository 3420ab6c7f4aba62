package atlas

import (
	"errors"
	"io/fs"
	"slices"
)

// Files returns the folder that paths are loaded from, which may be nil.
func (a *Atlas) Files() fs.FS { return a.files }

// Reload loads again each asset whose files have changed, or have appeared. It waits until a file is
// the same on two calls in a row, so call it now and then. An asset whose files can't be loaded
// stays as it was, and the error tells of it once.
func (a *Atlas) Reload() error {
	var changed []string
	for name, old := range a.assets {
		if old.files != nil && old.files.Changed() {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	var failures []error
	for _, name := range changed {
		old, fresh := a.assets[name], a.load(name)
		failures = append(failures, fresh.err)
		if fresh.err != nil && old.err == nil {
			old.files = fresh.files
		} else {
			a.store(name, fresh)
		}
	}
	return errors.Join(failures...)
}
