package typeset

// setParagraph adds the lines of the paragraph that was read.
func (s *Setter) setParagraph(wrap float32) {
	s.findChars()
	end := len(s.chars) - 1
	width := s.shapeLine(0, end)
	if width <= wrap {
		s.addLine(0, end, width)
		return
	}
	s.findBreaks()
	for from := 0; from < end; {
		to := s.fit(from, end, wrap)
		width = s.shapeLine(from, to)
		// A line can grow when it is cut off, by a hyphen or by losing its last kerning or joining.
		for width > wrap {
			shorter := s.fit(from, s.trimmed(from, to)-1, wrap)
			if shorter >= to {
				break
			}
			to = shorter
			width = s.shapeLine(from, to)
		}
		s.addLine(from, to, width)
		from = to
	}
}

// findBreaks notes where UAX #14 lets a line end, and the advances to choose among those places by.
func (s *Setter) findBreaks() {
	if !s.segmented {
		s.segmenter.Init(s.runes)
	}
	at := 0
	for lines := s.segmenter.LineIterator(); lines.Next(); {
		start := int32(lines.Line().Offset)
		for s.chars[at].start < start {
			at++
		}
		if s.chars[at].start == start {
			s.chars[at].canBreak = true
		}
	}
	for i := range s.chars {
		s.chars[i].estimate = s.chars[i].advance
	}
}

// fit returns the end of the line that starts at from, leaving out the character at limit. With no
// place to break it cuts a word, and it always takes one character that is not a space.
func (s *Setter) fit(from, limit int, wrap float32) int {
	var (
		x         float32
		lastBreak int
		inked     bool
	)
	end := len(s.chars) - 1
	for i := from; i < end; i++ {
		c := &s.chars[i]
		if s.isTab(i) {
			x = s.nextTab(x)
		} else {
			x += c.estimate
		}
		if c.space {
			continue
		}
		if inked && c.canBreak {
			lastBreak = i
		}
		if inked && (x > wrap || i >= limit) {
			if lastBreak > 0 {
				return lastBreak
			}
			return i
		}
		inked = true
	}
	return end
}

// trimmed returns where a line ends without its trailing spaces.
func (s *Setter) trimmed(from, to int) int {
	for to > from && s.chars[to-1].space {
		to--
	}
	return to
}

func (s *Setter) isTab(char int) bool { return s.runes[s.chars[char].start] == '\t' }

func (s *Setter) nextTab(x float32) float32 {
	const spacesToATab = 4
	f := s.fonts[0]
	space, _ := f.face.NominalGlyph(' ')
	stop := max(spacesToATab*f.scale(f.face.HorizontalAdvance(space), s.size), 1)
	return (float32(int(x/stop)) + 1) * stop
}
