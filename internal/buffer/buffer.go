// Package buffer sizes the long slices that are reused from tick to tick, and cuts them into tasks.
package buffer

import (
	"slices"

	"example.com/throng/internal/raw"
)

// Resized returns s at length n, keeping its elements and any beyond its length.
func Resized[T any](s []T, n int) []T {
	if n > cap(s) {
		s = raw.InHugePages(slices.Grow(s[:cap(s)], n-cap(s)))
	}
	return s[:n]
}

// Scratch returns s at length n with undefined contents. It leaves a quarter spare, so that a count
// that wavers from tick to tick soon stops allocating. The first allocation gets at most
// maxFirstSpare: most long slices follow the number of entities, which may never grow.
func Scratch[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	room := n / 4
	if cap(s) == 0 {
		room = min(room, maxFirstSpare)
	}
	return raw.Large[T](n, n+room+min(4*n, 512))
}

// maxFirstSpare is the most spare elements that a slice starts with, so that those of up to 16,384 get a quarter.
const maxFirstSpare = 4096

// Pieces returns how many pieces of the given size hold n things.
func Pieces(n, size int) int { return (n + size - 1) / size }

// Piece returns the ends of piece i.
func Piece(i, n, size int) (from, to int) { return i * size, min(n, (i+1)*size) }
