package schema

import (
	"bytes"
	"fmt"

	"example.com/throng/internal/raw"
)

// A Side is one of two values that are compared, with the encoder and the interned strings of its world.
type Side struct {
	Value   raw.Pointer
	Encoder *Encoder
	Texts   []string
}

func (s Side) at(value raw.Pointer) Side {
	s.Value = value
	return s
}

func (s Side) encoded(t *Type) []byte {
	s.Encoder.Bytes = s.Encoder.Bytes[:0]
	s.Encoder.Rows(t, s.Value, 1)
	return s.Encoder.Bytes
}

// shownRunes keeps a message to a line or two, whatever a string or a binary value holds.
const shownRunes = 60

func (s Side) show(t *Type) string {
	switch t.Kind {
	case Name:
		return fmt.Sprintf("%.*q", shownRunes, s.Texts[*raw.As[uint32](s.Value)])
	case String:
		return fmt.Sprintf("%.*q", shownRunes, *raw.As[string](s.Value))
	case Slice:
		return fmt.Sprintf("%d elements", raw.As[raw.SliceHeader](s.Value).Len)
	}
	return fmt.Sprintf("%.*s", shownRunes, fmt.Sprint(s.Value.Reflect(t.Go).Elem()))
}

// Diff finds the first part of two values that they encode differently. It returns the path to that,
// such as ".Items[2].Count", and both sides' values as text.
func (t *Type) Diff(a, b Side) (path, values string, differ bool) {
	if bytes.Equal(a.encoded(t), b.encoded(t)) {
		return "", "", false
	}
	for _, f := range t.Fields {
		path, values, differ = f.Type.Diff(a.at(a.Value.Add(f.offset)), b.at(b.Value.Add(f.offset)))
		if differ {
			return "." + f.Name + path, values, true
		}
	}
	first, otherFirst, n := a.Value, b.Value, t.Len
	if t.Kind == Slice {
		here, there := raw.As[raw.SliceHeader](a.Value), raw.As[raw.SliceHeader](b.Value)
		first, otherFirst, n = here.Data, there.Data, min(here.Len, there.Len)
	}
	for i := range n {
		offset := uintptr(i) * t.Elem.Size
		path, values, differ = t.Elem.Diff(a.at(first.Add(offset)), b.at(otherFirst.Add(offset)))
		if differ {
			return fmt.Sprintf("[%d]%s", i, path), values, true
		}
	}
	return "", a.show(t) + " against " + b.show(t), true
}
