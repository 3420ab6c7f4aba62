package buffer

// Peak is [Slack] for memory that fills and empties within a tick, or that is too plentiful to look
// at on every one. Its owner notes each use, and reviews it once in [Patience] ticks.
type Peak struct {
	high   int // the most used since Review last decided
	waited int // reviews since then
	backoff
}

// Note records that n elements are in use.
func (p *Peak) Note(n int) { p.high = max(p.high, n) }

// Review returns how many elements to keep room for. The answer is held, unless at most half of that
// was needed.
func (p *Peak) Review(used, held int) (keep int) {
	p.Note(used)
	p.observe(p.high)
	if p.waited < p.wait {
		p.waited++
		return held
	}
	need := p.high
	p.high, p.waited = used, 0
	if need > held/2 {
		return held
	}
	return need + need/4
}

// Shrunk records that the owner has followed a review's advice, having held so many elements.
func (p *Peak) Shrunk(held int) { p.former = held }

// Trimmed reviews s, and returns it or a smaller copy.
func Trimmed[T any](s []T, p *Peak) []T {
	keep := p.Review(len(s), cap(s))
	if keep == cap(s) || cap(s) <= minKept {
		return s
	}
	p.Shrunk(cap(s))
	return append(make([]T, 0, keep), s...)
}
