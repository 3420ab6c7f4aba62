//go:build !unix && !windows

package memory

// granted assumes so, since this system gives no way to ask.
func granted(int) bool { return true }
