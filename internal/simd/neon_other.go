//go:build !arm64 || purego

package simd

const neon = false
