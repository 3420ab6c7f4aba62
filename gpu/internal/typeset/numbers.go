package typeset

// A score or a timer is new text on every frame, and shaping it would allocate. So a run's form, which
// is the run with 0 for each digit, is shaped once, and once more for each other digit in each place.
// Any run of that form is then the sum of what its digits change, alone and in neighbouring pairs.
//
// Where digits do more than move their neighbours, as in a ligature, the run is shaped after all. Only a
// rule about the values of three digits, or of two that are far apart, would go unseen.
const (
	maxFormSize  = 8192 // a run's runes times its digits: beyond this it is prose, and slow to study
	maxSeparator = 3    // runes between the digits of a pair, as in 1/2 or 3 x 4
)

// A form is how the runs are shaped that differ only in their digits.
type form struct {
	zeros  []shaped
	places []place // none until a second run of the form is seen
}

// A place is where a form has a digit.
type place struct {
	at, glyph int // in the run's runes, and in its glyphs
	digits    [10]change
}

// A change is what a digit does to a form's glyphs.
type change struct {
	id    uint32
	moves [3]offset // of the glyph before it, its own and the one after
	ok    bool      // it does nothing else
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// number returns the glyphs of a left-to-right run with digits. The first run of a form is shaped as any
// other, since most never change.
func (s *shaper) number(style runStyle, text []rune) []shaped {
	if glyphs, ok := s.lookUp(style, text); ok {
		return glyphs
	}
	s.zeros = append(s.zeros[:0], text...)
	digits := 0
	for i, r := range text {
		if isDigit(r) {
			s.zeros[i] = '0'
			digits++
		}
	}
	if digits*len(text) > maxFormSize {
		return s.whole(style, text)
	}
	f, seen := style.font.forms.get(s.keyOf(style, s.zeros))
	if !seen {
		f = new(form)
		style.font.forms.put(string(s.key), f, len(text)+digits*placeItems)
		return s.whole(style, text)
	}
	if f.places == nil {
		s.study(style, f, s.zeros)
	}
	if !s.sum(style, f, text) {
		return s.whole(style, text)
	}
	return s.glyphs
}

// study fills a form from its runes, and shapes every pair that it can hold.
func (s *shaper) study(style runStyle, f *form, text []rune) {
	f.zeros, _ = style.shape(text)
	glyph := 0
	for at := range text {
		if text[at] != '0' {
			continue
		}
		for glyph < len(f.zeros) && int(f.zeros[glyph].cluster) < at {
			glyph++
		}
		p := place{at: at, glyph: glyph}
		for digit := range p.digits {
			text[at] = '0' + rune(digit)
			glyphs, _ := style.shape(text)
			p.digits[digit] = p.changeOf(f.zeros, glyphs)
		}
		text[at] = '0'
		f.places = append(f.places, p)
		if pair := f.pair(text, len(f.places)-1); pair != nil {
			for n := range rune(100) {
				s.withEnds(style, pair, '0'+n/10, '0'+n%10)
			}
		}
	}
}

// changeOf compares a form's glyphs with those for another digit in this place.
func (p *place) changeOf(zeros, glyphs []shaped) change {
	at := p.glyph
	if at == len(zeros) || int(zeros[at].cluster) != p.at || len(glyphs) != len(zeros) {
		return change{}
	}
	c := change{id: glyphs[at].id, ok: true}
	for i, g := range glyphs {
		if i == at {
			g.id = zeros[i].id
		}
		if at-1 <= i && i <= at+1 {
			c.moves[i-at+1], g.offset = g.minus(zeros[i].offset), zeros[i].offset
		}
		c.ok = c.ok && g == zeros[i]
	}
	return c
}

// pair returns the runes from the digit before a place to its own, or nil if they are far apart.
func (f *form) pair(text []rune, place int) []rune {
	if place == 0 || f.places[place].at-f.places[place-1].at > maxSeparator+1 {
		return nil
	}
	return text[f.places[place-1].at : f.places[place].at+1]
}

// withEnds returns the glyphs of a pair with other digits.
func (s *shaper) withEnds(style runStyle, pair []rune, first, last rune) []shaped {
	text := s.ends[:copy(s.ends[:], pair)]
	text[0], text[len(text)-1] = first, last
	return s.whole(style, text)
}

// sum fills s.glyphs for a run of a form, and reports whether it could.
func (s *shaper) sum(style runStyle, f *form, text []rune) bool {
	s.glyphs = append(s.glyphs[:0], f.zeros...)
	for i := range f.places {
		p := &f.places[i]
		c := &p.digits[text[p.at]-'0']
		if !c.ok {
			return false
		}
		s.glyphs[p.glyph].id = c.id
		for at := max(p.glyph-1, 0); at <= p.glyph+1 && at < len(s.glyphs); at++ {
			s.glyphs[at].offset = s.glyphs[at].plus(c.moves[at-p.glyph+1])
		}
		if pair := f.pair(text, i); pair != nil && !s.addPair(style, pair, s.glyphs[f.places[i-1].glyph:p.glyph+1]) {
			return false
		}
	}
	return true
}

// addPair adds to a pair's glyphs what its digits do together, beyond what each does beside a 0.
func (s *shaper) addPair(style runStyle, pair []rune, glyphs []shaped) bool {
	a, b, last := pair[0], pair[len(pair)-1], len(glyphs)-1
	both, first := s.withEnds(style, pair, a, b), s.withEnds(style, pair, a, '0')
	second, neither := s.withEnds(style, pair, '0', b), s.withEnds(style, pair, '0', '0')
	if len(both) != len(glyphs) || len(first) != len(glyphs) || len(second) != len(glyphs) || len(neither) != len(glyphs) {
		return false
	}
	if both[0].id != glyphs[0].id || both[last].id != glyphs[last].id {
		return false
	}
	for i := range glyphs {
		if 0 < i && i < last && both[i].id != neither[i].id {
			return false
		}
		glyphs[i].offset = glyphs[i].plus(both[i].minus(first[i].offset)).minus(second[i].minus(neither[i].offset))
	}
	return true
}
