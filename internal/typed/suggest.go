package typed

import (
	"math"
	"slices"
	"unicode"

	"example.com/throng/internal/message"
)

// maxCompared is how many characters of two names are compared.
const maxCompared = 64

// Suggest returns `; did you mean "x"?` for the name nearest to word, to end
// an error with, or "" if word could be a slip for none of them. Ties go to
// the first in alphabetical order.
func Suggest(word string, names []string) string {
	typed, best, least := letters(word), "", math.MaxInt
	for _, name := range names {
		known := letters(name)
		d := distance(typed, known)
		if plausible(typed, known, d) && (d < least || d == least && name < best) {
			best, least = name, d
		}
	}
	if least == math.MaxInt {
		return ""
	}
	return "; did you mean " + message.Quote(best) + "?"
}

// plausible reports whether about a third of the letters differ at most, or
// one word is the other cut short.
func plausible(a, b []rune, edits int) bool {
	shorter, longer := min(len(a), len(b)), max(len(a), len(b))
	return edits < shorter && edits <= min((longer+2)/3, 4) || shorter >= 3 && slices.Equal(a[:shorter], b[:shorter])
}

func letters(word string) (lower []rune) {
	for _, r := range word {
		if len(lower) == maxCompared {
			break
		}
		lower = append(lower, unicode.ToLower(r))
	}
	return lower
}

// distance is the Levenshtein distance: the number of edits that turn one word into the other.
func distance(a, b []rune) int {
	var row [maxCompared + 1]int
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
