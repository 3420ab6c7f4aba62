package input

import (
	"iter"
	"strconv"
	"strings"
	"unicode"

	"example.com/throng/internal/buffer"
	"example.com/throng/internal/message"
)

// Button is a key, a mouse button, or a button, trigger or stick direction of the gamepad. The zero
// value is no button, and is never held. As text it is the constant's name, without "Key".
type Button uint8

const analogs = int(PadRightStickDown-PadLeftTrigger) + 1

func (b Button) isMouse() bool  { return b >= MouseLeft && b <= Mouse8 }
func (b Button) isSignal() bool { return b >= FocusLost }
func (b Button) isAnalog() bool { return b >= PadLeftTrigger && b <= PadRightStickDown }

// String returns the button's name, such as "Space", "MouseLeft" or "PadA".
func (b Button) String() string {
	for button, name := range named() {
		if button == b {
			return name
		}
	}
	return strconv.Itoa(int(b)) + "?"
}

// ButtonName returns b's name for showing to the player, such as "Left Shift" or "Pad A". A key that types a
// character is named as the player's keyboard layout has it.
func (l *Latch) ButtonName(b Button) string {
	if l.Desktop != nil && (b < KeyNumpad0 || b > KeyNumpadEnter) && b != KeyNumpadEqual {
		if printed := l.Desktop.KeyName(b); printed != "" {
			return strings.ToUpper(printed)
		}
	}
	name := b.String()
	var spaced strings.Builder
	for i, letter := range name {
		if i > 0 && unicode.IsLower(rune(name[i-1])) && !unicode.IsLower(letter) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(letter)
	}
	return spaced.String()
}

// MarshalText returns the button's name.
func (b Button) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a button's name in any letter case, with or without "Key".
func (b *Button) UnmarshalText(text []byte) error {
	want := strings.TrimSpace(string(text))
	for button, name := range named() {
		if strings.EqualFold(want, name) || button < MouseLeft && strings.EqualFold(want, "Key"+name) {
			*b = button
			return nil
		}
	}
	return message.Errorf(`input: no button is named %q; names look like "W", "Space", "MouseLeft" and "PadA"`, text)
}

func named() iter.Seq2[Button, string] {
	groups := []struct {
		first Button
		names string
	}{{KeyA, keyNames}, {MouseLeft, mouseNames}, {PadA, padNames}, {PadLeftTrigger, analogNames}, {FocusLost, signalNames}}
	return func(yield func(Button, string) bool) {
		for _, g := range groups {
			for i, name := range strings.Fields(g.names) {
				if !yield(g.first+Button(i), name) {
					return
				}
			}
		}
	}
}

// buttonSet has one bit for every Button.
type buttonSet [4]uint64

func setOf(buttons []Button) (s buttonSet) {
	for _, b := range buttons {
		s.put(b, true)
	}
	return s
}

func mouseButtons() buttonSet {
	return buttonSet{MouseLeft / 64: (1<<(Mouse8-MouseLeft+1) - 1) << (MouseLeft % 64)}
}

func analogButtons() buttonSet {
	return buttonSet{PadLeftTrigger / 64: (1<<analogs - 1) << (PadLeftTrigger % 64)}
}

func (s *buttonSet) has(b Button) bool { return s[b/64]>>(b%64)&1 != 0 }

func (s *buttonSet) put(b Button, in bool) {
	s[b/64] &^= 1 << (b % 64)
	if in && b != 0 {
		s[b/64] |= 1 << (b % 64)
	}
}

// all yields the members, from the lowest number up.
func (s buttonSet) all(yield func(Button) bool) {
	for b := range buffer.Marks(s[:]).All {
		if !yield(Button(b)) {
			return
		}
	}
}

func (s buttonSet) or(t buttonSet) buttonSet {
	return buttonSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s buttonSet) and(t buttonSet) buttonSet {
	return buttonSet{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

func (s buttonSet) without(t buttonSet) buttonSet {
	return buttonSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

func (s buttonSet) meets(t buttonSet) bool { return s.and(t) != buttonSet{} }
