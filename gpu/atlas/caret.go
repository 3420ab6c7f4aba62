package atlas

import (
	"math"
	"sort"
)

// An Area is a rectangle, measured from a text's top left corner.
type Area struct{ X, Y, Width, Height float32 }

// cellAt returns the index of the character that holds a byte, or of the nearest.
func (t *Text) cellAt(offset int) int {
	return max(sort.Search(len(t.cells), func(i int) bool { return int(t.cells[i].Offset) > offset })-1, 0)
}

// Caret returns where a caret stands before the character at a byte offset, or after the last. It has
// no width. Spaces at the end of a line can put it outside the text's Width.
func (t *Text) Caret(offset int) Area {
	if len(t.cells) == 0 {
		return Area{}
	}
	c := t.cells[t.cellAt(offset)]
	return Area{X: c.Start, Y: float32(c.Line) * t.lineStep, Height: t.lineStep}
}

// OffsetAt returns the byte offset whose caret is nearest to x, in the line that is nearest to y.
func (t *Text) OffsetAt(x, y float32) int {
	if len(t.cells) == 0 {
		return 0
	}
	var line int32
	if y > 0 {
		line = int32(min(y/t.lineStep, float32(t.cells[len(t.cells)-1].Line)))
	}
	cells := t.cells[sort.Search(len(t.cells), func(i int) bool { return t.cells[i].Line >= line }):]
	nearest, least := cells[0], math.Inf(1)
	for _, c := range cells {
		if c.Line != line {
			break
		}
		if distance := math.Abs(float64(c.Start) - float64(x)); distance < least {
			nearest, least = c, distance
		}
	}
	return int(nearest.Offset)
}

// NextOffset returns the offset after the character at offset, or the text's length. A letter and its
// accents are one character.
func (t *Text) NextOffset(offset int) int {
	if len(t.cells) == 0 {
		return 0
	}
	return int(t.cells[min(t.cellAt(offset)+1, len(t.cells)-1)].Offset)
}

// PreviousOffset returns the offset of the last character that starts before offset, or 0.
func (t *Text) PreviousOffset(offset int) int {
	if len(t.cells) == 0 || offset <= 0 {
		return 0
	}
	return int(t.cells[t.cellAt(offset-1)].Offset)
}

// Selection appends to dst the areas of the characters between two offsets, given in either order.
// A line has more than one where directions mix.
func (t *Text) Selection(dst []Area, from, to int) []Area {
	const touching = 1.0 / 256 // of a line's height; edges differ by rounding
	first := len(dst)
	for _, c := range t.cells[t.cellAt(min(from, to)):t.cellAt(max(from, to))] {
		left, right, y := min(c.Start, c.End), max(c.Start, c.End), float32(c.Line)*t.lineStep
		if left == right {
			continue
		}
		if len(dst) > first {
			last, gap := &dst[len(dst)-1], touching*t.lineStep
			if last.Y == y && left <= last.X+last.Width+gap && right >= last.X-gap {
				left, right = min(left, last.X), max(right, last.X+last.Width)
				dst = dst[:len(dst)-1]
			}
		}
		dst = append(dst, Area{left, y, right - left, t.lineStep})
	}
	return dst
}
