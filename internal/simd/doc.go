// Package simd chooses at run time between the vector kernels and their plain Go twins.
package simd

//go:generate go -C ../../tools run ./gen/neon ..

// Vectors reports whether the kernels that both AVX2 and NEON have can run here.
var Vectors = AVX2 || neon
