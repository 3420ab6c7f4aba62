// Package buffer sizes the long slices that are reused from tick to tick, and cuts them into tasks.
package buffer

import "slices"

// Resized returns s at length n, keeping its elements and any beyond its length.
func Resized[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s[:cap(s)], n-cap(s))
	}
	return s[:n]
}

// Scratch returns s at length n with undefined contents. It leaves room to grow, so that a count
// that wavers from tick to tick soon stops allocating.
func Scratch[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4+min(4*n, 512))
	}
	return s[:n]
}

// Pieces returns how many pieces of the given size hold n things.
func Pieces(n, size int) int { return (n + size - 1) / size }

// Piece returns the ends of piece i.
func Piece(i, n, size int) (from, to int) { return i * size, min(n, (i+1)*size) }
