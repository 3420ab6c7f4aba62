package ui

import (
	"slices"
	"strings"

	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
)

// Align says where something goes along one axis. As text it is the constant's name in lower case.
type Align uint8

// Stretch fills the room. What cannot be resized goes where it looks best instead: a plain label's
// text at the left, and all else in the middle.
const (
	Stretch Align = iota
	Start
	Center
	End
)

const alignNames = "stretch start center end"

// fraction returns how much of the spare room goes before the thing aligned.
func (a Align) fraction(stretched float32) float32 {
	if a == Stretch {
		return stretched
	}
	return float32(min(a, End)-Start) / 2
}

// MarshalText implements [encoding.TextMarshaler].
func (a Align) MarshalText() ([]byte, error) { return nameOf(uint8(a), alignNames) }

// UnmarshalText implements [encoding.TextUnmarshaler]. It also takes "centre".
func (a *Align) UnmarshalText(text []byte) error {
	return parseName((*uint8)(a), strings.Replace(strings.ToLower(string(text)), "centre", "center", 1), alignNames)
}

func nameOf(value uint8, list string) ([]byte, error) {
	if names := strings.Fields(list); int(value) < len(names) {
		return []byte(names[value]), nil
	}
	return nil, message.Errorf("ui: %d is none of: %s", value, list)
}

func parseName(value *uint8, text, list string) error {
	names := strings.Fields(list)
	i := slices.Index(names, strings.ToLower(text))
	if i < 0 {
		return message.Errorf("ui: %q is none of: %s%s", text, list, typed.Suggest(text, names))
	}
	*value = uint8(i)
	return nil
}
