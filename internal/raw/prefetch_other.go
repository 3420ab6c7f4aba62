//go:build !(amd64 || arm64) || purego

package raw

// Prefetch is only a hint, which this build does without.
func Prefetch([]Pointer) {}
