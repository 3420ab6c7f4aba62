//go:build cgo && !windows

package desktop

// alert leaves the error to the caller, who has somewhere to print it.
func alert(string, error) {}

func pinLibraries() {}
