package typeset

import "slices"

// A score or a timer is new text on every frame, and shaping it would allocate. So a run with digits is
// joined from overlapping pieces, of which there are few: "Best 12:5" from "Best 1", "12" and "2:5".
// A digit or word that two pieces share is moved by the kerning of both.
const (
	maxJoinedRunes = 1024 // a longer run is prose, which pieces would only slow
	maxSeparator   = 3    // runes between digits that a font may set specially, as in 12:30 or 3 x 4
	spareShapes    = 500  // ahead of their use, for one text: five kinds of piece between two digits
)

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// tokenEnd returns the end of the digit, or of the stretch without digits, that starts at from.
func tokenEnd(text []rune, from int) int {
	if n := slices.IndexFunc(text[from:], isDigit); n >= 0 {
		return from + max(n, 1)
	}
	return len(text)
}

// join fills s.joined. It fails if neighbours change a shared token's glyphs, as a ligature does.
func (s *shaper) join(style runStyle, text []rune) bool {
	s.joined = s.joined[:0]
	for from := 0; ; {
		next := tokenEnd(text, from)
		to := next
		if next < len(text) {
			to = tokenEnd(text, next)
		}
		last := next // where the token that is shared with the next piece starts
		if to < len(text) && !isDigit(text[next]) && to-next <= maxSeparator {
			last, to = to, to+1
		}
		piece := s.piece(style, text[from:to])
		if from > 0 {
			alone := s.piece(style, text[from:next])
			if !s.overlap(piece, alone, int32(from), int32(next-from)) {
				return false
			}
			piece = piece[len(alone):]
		}
		for _, g := range piece {
			g.cluster += int32(from)
			s.joined = append(s.joined, g)
		}
		if to == len(text) {
			return true
		}
		from = last
	}
}

// overlap adds what a piece does to its first token, with which s.joined ends. The token starts at
// the rune from, and alone is how it is shaped by itself.
func (s *shaper) overlap(piece, alone []shaped, from, length int32) bool {
	n := len(alone)
	start := len(s.joined) - n
	if n == 0 || start < 1 || s.joined[start-1].cluster >= from || len(piece) <= n || piece[n].cluster != length {
		return false
	}
	for i, base := range alone {
		g, p := &s.joined[start+i], piece[i]
		if g.id != base.id || p.id != base.id || g.cluster-from != base.cluster || p.cluster != base.cluster {
			return false
		}
		g.advance += p.advance - base.advance
		g.dx += p.dx - base.dx
		g.dy += p.dy - base.dy
	}
	return true
}

// piece shapes text, and if that is new, also the same text with other digits at its ends.
func (s *shaper) piece(style runStyle, text []rune) []shaped {
	if glyphs, ok := s.lookUp(style, text); ok {
		return glyphs
	}
	last := len(text) - 1
	choices := func(at int) (first, count rune) {
		if isDigit(text[at]) {
			return '0', 10
		}
		return text[at], 1
	}
	head, heads := choices(0)
	tail, tails := choices(last)
	if last == 0 {
		heads = 1
	}
	if s.spare > 0 {
		s.spare -= int(heads * tails)
		s.variant = append(s.variant[:0], text...)
		for i := range heads * tails {
			s.variant[0], s.variant[last] = head+i/tails, tail+i%tails
			s.whole(style, s.variant)
		}
	}
	return s.whole(style, text)
}
