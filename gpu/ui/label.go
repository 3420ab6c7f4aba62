package ui

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// A Label shows UTF-8 text. On each axis where its [Box] has no size it fits its text, and layout
// may then move it but not resize it.
type Label struct {
	// Text may hold line feeds, and places for Values: {} shows the next one as a whole number, {.2}
	// with two decimals, and {,} with commas between thousands. Write {{ for a brace. A text of
	// more than 1 MiB is not shown, and is warned of. Put what a player typed in [Spans].
	Text   string
	Values [4]float64

	// These are the theme's where they are zero.
	Font  arche.Name
	Size  float32
	Color gpu.Color

	// AlignX and AlignY place the text in its box.
	AlignX, AlignY Align
	// Wrap breaks lines at the box's width. A box with none takes that of the room it is given.
	Wrap bool
	// Shadow keeps the text legible over a picture.
	Shadow bool
	// White makes a Color of zero mean opaque white, and not the theme's.
	White bool
}

// Traits implements [arche.Traited].
func (Label) Traits() arche.Traits { return arche.Presentation }

// Companions implements [arche.Accompanied].
func (Label) Companions() []arche.Type { return needsBox() }

// format appends text with its places filled from values.
func format(dst []byte, text string, values []float64) []byte {
	for {
		before, after, found := strings.Cut(text, "{")
		dst = append(dst, before...)
		if !found {
			return dst
		}
		spec, grouped := strings.CutPrefix(after, ",")
		decimals := 0
		if len(spec) >= 2 && spec[0] == '.' && '0' <= spec[1] && spec[1] <= '9' {
			decimals, spec = int(spec[1]-'0'), spec[2:]
		}
		if rest, closed := strings.CutPrefix(spec, "}"); closed && len(values) > 0 {
			dst, text, values = appendNumber(dst, values[0], decimals, grouped), rest, values[1:]
		} else {
			dst, text = append(dst, '{'), strings.TrimPrefix(after, "{")
		}
	}
}

func appendNumber(dst []byte, value float64, decimals int, grouped bool) []byte {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return strconv.AppendFloat(dst, value, 'f', 0, 64)
	}
	start := len(dst)
	dst = strconv.AppendFloat(dst, math.Abs(value), 'f', decimals, 64)
	if grouped {
		whole, _, _ := bytes.Cut(dst[start:], []byte{'.'})
		for at := start + len(whole) - 3; at > start; at -= 3 {
			dst = slices.Insert(dst, at, ',')
		}
	}
	if value < 0 && bytes.ContainsAny(dst[start:], "123456789") { // never "-0"
		dst = slices.Insert(dst, start, '-')
	}
	return dst
}
