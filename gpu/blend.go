package gpu

import (
	"strings"

	"example.com/throng/internal/message"
)

// A Blend says how a colour combines with what is behind it. As text it is its name.
type Blend uint8

// The blend modes.
const (
	Alpha    Blend = iota // covers, as far as it is opaque
	Additive              // brightens, as light and fire do
	Multiply              // darkens, as shadows and stained glass do
)

// String returns "alpha", "additive" or "multiply".
func (b Blend) String() string {
	switch b {
	case Additive:
		return "additive"
	case Multiply:
		return "multiply"
	}
	return "alpha"
}

// MarshalText returns the same as String.
func (b Blend) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a name in any letter case.
func (b *Blend) UnmarshalText(text []byte) error {
	for mode := range Multiply + 1 {
		if strings.EqualFold(strings.TrimSpace(string(text)), mode.String()) {
			*b = mode
			return nil
		}
	}
	return message.Errorf(`gpu: %q is not a blend mode; write "alpha", "additive" or "multiply"`, text)
}
