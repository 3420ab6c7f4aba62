package collide

// resized returns s at length n with undefined contents. It leaves room to grow, so that a count
// that wavers from tick to tick soon stops allocating.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4+min(4*n, 512))
	}
	return s[:n]
}

// pieces returns how many pieces of the given size hold n things.
func pieces(n, size int) int { return (n + size - 1) / size }

// piece returns the ends of piece i.
func piece(i, n, size int) (from, to int) { return i * size, min(n, (i+1)*size) }
