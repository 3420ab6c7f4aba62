//go:build !amd64 || purego

package simd

// AVX2 reports whether the amd64 kernels can run here.
const AVX2 = false
