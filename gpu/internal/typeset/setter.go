package typeset

import "github.com/go-text/typesetting/segmenter"

const (
	readyRunes = 256     // that a setter has room for at once, so that a growing number does not allocate
	keptRunes  = 1 << 16 // memory that a longer text took is given back
)

// A Setter sets text. Its results are in pixels, and are good until it is used again.
type Setter struct {
	Lines  []Line
	Glyphs []Glyph // line by line, from the left
	Cells  []Cell  // in the text's order

	shaper
	fonts  []*Font
	size   float32
	levels cache[[]uint8]

	// Of the paragraph:
	runes     []rune
	offsets   []int32 // of each rune, and of the end, in the text's bytes
	chars     []char
	segmenter segmenter.Segmenter
	segmented bool

	// Of the line:
	runs    []run
	pending []Glyph
}

// A Line is a range of bytes and its width, trailing spaces left out.
type Line struct {
	From, To int
	Width    float32
}

// A Glyph is placed from the left end of its line's baseline, with y down.
type Glyph struct {
	ID           uint32
	Font         int32 // an index into the fonts that were given
	Offset, Line int32 // Offset is the first byte that it stands for
	X, Y         float32
}

// A Cell is the room of one character in its line. An empty one ends each paragraph.
type Cell struct {
	Offset, Line int32
	Start, End   float32 // Start is the greater where text runs from right to left
}

// Set sets text at a size, in lines no longer than wrap. Each character is in the first font that has it.
func (s *Setter) Set(text []byte, fonts []*Font, size, wrap float32) {
	if s.Glyphs == nil {
		s.Glyphs, s.pending, s.Cells = room[Glyph](), room[Glyph](), room[Cell]()
		s.runes, s.offsets, s.chars = room[rune](), room[int32](), room[char]()
		s.key, s.zeros, s.glyphs = room[byte](), room[rune](), room[shaped]()
	}
	s.Lines, s.Glyphs, s.Cells = s.Lines[:0], s.Glyphs[:0], s.Cells[:0]
	s.fonts, s.size = fonts, size
	for _, f := range fonts {
		f.err = nil
	}
	for at := 0; at >= 0; {
		at = s.readParagraph(text, at)
		s.setParagraph(wrap)
	}
}

func room[T any]() []T { return make([]T, 0, readyRunes) }

// Err returns why some of the text that was set last is missing its glyphs from this font, if any is.
func (f *Font) Err() error { return f.err }

// Trim gives back the memory of a very long text, once its results have been read.
func (s *Setter) Trim() {
	if max(len(s.Cells), len(s.Glyphs), cap(s.runes)/2) > keptRunes {
		*s = Setter{levels: s.levels}
	}
}
