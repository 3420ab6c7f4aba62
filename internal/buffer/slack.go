package buffer

// Patience is for how many ticks or frames in a row memory must be far too large before it is given
// back: two seconds at 60 a second. With much less, a game whose load comes in waves would allocate
// for each wave. With much more, a finished level would hold its memory into the next.
const Patience = 120

// minKept is the most elements that are always kept, since giving so few back gains nothing.
const minKept = 4096

// maxExtraWait caps the periods of Patience that a backoff adds: about a minute.
const maxExtraWait = 31

// backoff doubles the wait each time that a load comes back after its memory was given back, so that
// a game of regular waves soon stops allocating.
type backoff struct {
	former int // elements held before the last shrinking
	wait   int // periods of Patience, beyond the first
}

func (b *backoff) observe(used int) {
	if b.former > 0 && used > b.former/2 {
		b.former, b.wait = 0, min(2*b.wait+1, maxExtraWait)
	}
}

// Slack watches memory that is reused from tick to tick, and says when a burst is over. The zero
// value is ready for use.
type Slack struct {
	idle int
	backoff
}

// Excessive reports whether it is time to give memory back, which is when no more than a quarter of
// it has been in use for [Patience] calls in a row, or longer if bursts recur. Call it once a tick or
// frame, with the elements used and held. One Slack can watch for all the slices that grow together.
func (s *Slack) Excessive(used, held int) bool {
	s.observe(used)
	if held <= minKept || used > held/4 {
		s.idle = 0
		return false
	}
	s.idle++
	if s.idle < Patience*(1+s.wait) {
		return false
	}
	s.idle, s.former = 0, held
	return true
}

// Fitted returns a copy of s that has little room to spare.
func Fitted[T any](s []T) []T { return append(Scratch[T](nil, len(s))[:0], s...) }
