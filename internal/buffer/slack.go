package buffer

// Patience is for how many ticks or frames in a row memory must be far too large before it is given
// back: two seconds at 60 a second. With much less, a game whose load comes in waves would allocate
// for each wave. With much more, a finished level would hold its memory into the next.
const Patience = 120

// smallest is the most elements that are always kept, since giving so few back gains nothing.
const smallest = 4096

// Slack watches memory that is reused from tick to tick, and says when a burst is over. The zero
// value is ready for use.
type Slack struct{ idle int }

// Excessive reports whether it is time to give memory back, which is when no more than a quarter of
// it has been in use for [Patience] calls in a row. Call it once a tick or frame, with the elements
// used and held. One Slack can watch for all the slices that grow with the same count.
func (s *Slack) Excessive(used, held int) bool {
	if held <= smallest || used > held/4 {
		s.idle = 0
		return false
	}
	s.idle++
	if s.idle < Patience {
		return false
	}
	s.idle = 0
	return true
}

// Fitted returns a copy of s that has little room to spare.
func Fitted[T any](s []T) []T { return append(Scratch[T](nil, len(s))[:0], s...) }
