//go:build !amd64 || purego

package simd

// AVX2 reports whether the vector kernels can run here.
const AVX2 = false
