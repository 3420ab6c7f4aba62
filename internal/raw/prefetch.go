//go:build (amd64 || arm64) && !purego

package raw

// Prefetch asks the processor to start fetching what each pointer points to. It reads nothing, so it
// is sound for any address, and is no race with a goroutine that writes there.
//
//go:noescape
func Prefetch(addresses []Pointer)
