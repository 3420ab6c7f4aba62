package typed

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// unescape resolves JSON's escapes, and keeps any other backslash.
func unescape(raw string) string {
	return expand(raw, `"\/bfnrt`, "\"\\/\b\f\n\r\t", '\\')
}

// unescapePath reads every backslash as a separator, but for \" and \uXXXX.
func unescapePath(raw string) string {
	return expand(raw, `"\/`, `"//`, '/')
}

// expand replaces a backslash and a byte of from with the matching byte of to,
// \uXXXX with its character, and any other backslash with lone.
func expand(raw, from, to string, lone byte) string {
	if !strings.Contains(raw, `\`) {
		return raw
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(raw, `\`)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if r, size := codePoint(raw[len(before):]); size > 0 {
			out.WriteRune(r)
			raw = after[size-1:]
		} else if i := strings.IndexByte(from, after[0]); i >= 0 { // a string cannot end in a lone backslash
			out.WriteByte(to[i])
			raw = after[1:]
		} else {
			out.WriteByte(lone)
			raw = after
		}
	}
}

// codePoint reads the \uXXXX, or the surrogate pair of them, that s starts
// with. The size is 0 if there is none.
func codePoint(s string) (r rune, size int) {
	const unitSize = len(`\uXXXX`)
	unit := func(s string) (rune, bool) {
		if len(s) < unitSize || s[:2] != `\u` {
			return 0, false
		}
		n, err := strconv.ParseUint(s[2:unitSize], 16, 16)
		return rune(n), err == nil
	}
	first, ok := unit(s)
	if !ok {
		return 0, 0
	}
	second, _ := unit(s[unitSize:])
	if pair := utf16.DecodeRune(first, second); pair != unicode.ReplacementChar {
		return pair, 2 * unitSize
	}
	return first, unitSize
}
