package typed

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// Text returns what a file that people type says, however their editor encoded it.
func Text(data []byte) string { return decode(data) }

// decode returns data as UTF-8 with no byte-order mark. JSON starts with an
// ASCII character, so a zero among the first two bytes gives away UTF-16 that
// has no mark.
func decode(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return fromUTF16(data[2:], binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return fromUTF16(data[2:], binary.BigEndian)
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return fromUTF16(data, binary.LittleEndian)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return fromUTF16(data, binary.BigEndian)
	}
	return string(bytes.TrimLeft(data, "\uFEFF"))
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// position returns the line and column, both from 1, of a byte offset in text.
func position(text string, offset int) (line, column int) {
	line, start := 1, 0
	for i := range offset {
		if text[i] == '\n' || text[i] == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			line, start = line+1, i+1
		}
	}
	return line, utf8.RuneCountInString(text[start:offset]) + 1
}

// IsObject reports whether data starts as a JSON object does, in any encoding
// that Parse reads. It tells typed files from binary ones.
func IsObject(data []byte) bool {
	p := parser{File: &File{text: decode(data[:min(len(data), headBytes)])}}
	return p.skipSpace() == nil && p.peek() == '{'
}
