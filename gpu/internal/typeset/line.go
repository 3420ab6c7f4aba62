package typeset

// A run is the characters of a line that are shaped together.
type run struct {
	from, to           int // in s.chars
	glyphFrom, glyphTo int // in s.pending
	width              float32
	level              uint8
}

// shapeLine fills s.runs and s.pending for some characters, and returns their width without
// trailing spaces.
func (s *Setter) shapeLine(from, to int) (width float32) {
	s.runs, s.pending = s.runs[:0], s.pending[:0]
	ink, end := s.trimmed(from, to), len(s.chars)-1
	if last := s.chars[to].start - 1; from < to && to < end && s.runes[last] == softHyphen {
		s.runes[last] = '-'
		defer func() { s.runes[last] = softHyphen }()
	}
	var x float32
	for from < to {
		first := &s.chars[from]
		r := run{from: from, to: from + 1, glyphFrom: len(s.pending), level: first.level}
		if from >= ink {
			r.level = s.chars[end].level // rule L1 of UAX #9
		}
		if s.isTab(from) {
			r.width = s.nextTab(x) - x
			first.advance = r.width
		} else {
			for r.to < to && r.to != ink && !s.isTab(r.to) && sameRun(first, &s.chars[r.to]) {
				r.to++
			}
			s.shapeRun(&r)
		}
		r.glyphTo = len(s.pending)
		s.runs = append(s.runs, r)
		x += r.width
		if from < ink {
			width = x
		}
		from = r.to
	}
	return width
}

func sameRun(a, b *char) bool { return a.level == b.level && a.script == b.script && a.font == b.font }

// shapeRun adds a run's glyphs to s.pending, placed from its left edge, and sets its characters' advances.
func (s *Setter) shapeRun(r *run) {
	chars := s.chars[r.from:r.to]
	first := chars[0]
	f, rightToLeft := s.fonts[first.font], r.level%2 == 1
	glyphs := s.run(runStyle{f, first.script, rightToLeft}, s.runesOf(r.from, r.to))
	for i := range chars {
		chars[i].advance = unset
	}
	at := 0
	for _, g := range glyphs {
		start := first.start + g.cluster
		for at+1 < len(chars) && chars[at+1].start <= start {
			at++
		}
		for chars[at].start > start {
			at--
		}
		placed := Glyph{Font: first.font, ID: g.id, Offset: s.offsets[start], X: r.width}
		if g.dx != 0 || g.dy != 0 {
			placed.X, placed.Y = r.width+f.scale(float32(g.dx), s.size), -f.scale(float32(g.dy), s.size)
		}
		s.pending = append(s.pending, placed)
		advance := f.scale(float32(g.advance), s.size)
		chars[at].advance = max(max(chars[at].advance, 0)+advance, 0)
		r.width += advance
	}
	s.shareLigatures(chars)
}

// unset is the advance of a character that has no glyph of its own.
const unset = -1

// shareLigatures divides each ligature's advance among its characters, so that a caret can stand inside it.
func (s *Setter) shareLigatures(chars []char) {
	for from := 0; from < len(chars); {
		to, shares := from+1, 1
		for ; to < len(chars) && chars[to].advance == unset; to++ {
			if !isFormat(s.runes[chars[to].start]) {
				shares++
			}
		}
		share := max(chars[from].advance, 0) / float32(shares)
		chars[from].advance = share
		for from++; from < to; from++ {
			chars[from].advance = share
			if isFormat(s.runes[chars[from].start]) {
				chars[from].advance = 0
			}
		}
	}
}

// addLine adds the line that was shaped last to the results.
func (s *Setter) addLine(from, to int, width float32) {
	end := len(s.chars) - 1
	var x float32
	if s.chars[end].level%2 == 1 { // trailing spaces hang out on the left
		x = width
		for _, r := range s.runs {
			x -= r.width
		}
	}
	reorder(s.runs)
	line, firstCell := int32(len(s.Lines)), len(s.Cells)
	for i := from; i < to; i++ {
		s.Cells = append(s.Cells, Cell{Offset: s.offsetOf(i), Line: line})
	}
	for _, r := range s.runs {
		for _, g := range s.pending[r.glyphFrom:r.glyphTo] {
			g.X, g.Line = g.X+x, line
			s.Glyphs = append(s.Glyphs, g)
		}
		edge, direction := x, float32(1)
		if r.level%2 == 1 {
			edge, direction = x+r.width, -1
		}
		for i := r.from; i < r.to; i++ {
			cell := &s.Cells[firstCell+i-from]
			cell.Start, cell.End = edge, edge+direction*s.chars[i].advance
			edge = cell.End
		}
		x += r.width
	}
	if to == end {
		last := Cell{Offset: s.offsetOf(end), Line: line}
		if to > from {
			edge := s.Cells[len(s.Cells)-1].End
			last.Start, last.End = edge, edge
		}
		s.Cells = append(s.Cells, last)
	}
	s.Lines = append(s.Lines, Line{From: int(s.offsetOf(from)), To: int(s.offsetOf(s.trimmed(from, to))), Width: width})
}
