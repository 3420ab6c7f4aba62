//go:build cgo && (!linux || wayland)

package desktop

// clipboard has nothing to guard against where the system keeps the text.
type clipboard struct{}

func (clipboard) noteOwn()      {}
func (clipboard) answers() bool { return true }
