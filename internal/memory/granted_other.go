//go:build !unix && !windows

package memory

// granted has nobody to ask.
func granted(int) bool { return true }
