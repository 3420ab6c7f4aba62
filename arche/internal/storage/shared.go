package storage

import (
	"fmt"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/raw"
)

// Shared is one value of a shared component. It never changes.
type Shared struct {
	Key    string // its encoding, which is what makes two values the same
	Data   raw.Pointer
	tables int // that have it; the value is forgotten with the last
}

// sharedValues are the values of one component that some table has.
type sharedValues struct {
	byKey map[string]*Shared
	// byBytes is quicker than encoding a large value. It serves types without pointers, padding and all.
	byBytes map[string]*Shared
	// staged is where a value is copied to be encoded. It is nil if a method of the user's might keep it.
	staged raw.Pointer
}

// SharedKey returns the encoding of a shared value, which may be on the stack. It is good until the
// next call.
func (s *Store) SharedKey(c *Component, value raw.Pointer) []byte {
	v := &c.shared
	if v.byKey == nil {
		v.byKey, v.byBytes = map[string]*Shared{}, map[string]*Shared{}
		if !c.Schema.CallsUser() {
			v.staged = c.Type.Make(1)
		}
	}
	onHeap := v.staged
	if onHeap.IsNil() {
		onHeap = c.Type.Make(1)
	}
	c.Layout.Copy(onHeap, value)
	e := s.Names.Encoder(&s.scratch, schema.Stored)
	e.Rows(c.Schema, onHeap, 1)
	if e.TooDeep {
		panic(fmt.Sprintf("arche: a value of the shared %s nests more than %d deep; flatten it", c.Name, schema.MaxDepth))
	}
	return e.Bytes
}

// Share returns the part for a shared value, which may be on the stack.
func (s *Store) Share(c *Component, value raw.Pointer) Part {
	v := &c.shared
	if known := v.byBytes[string(bytesOf(c, value))]; known != nil {
		return Part{c, known}
	}
	key := s.SharedKey(c, value)
	if known := v.byKey[string(key)]; known != nil {
		return Part{c, known}
	}
	if c == s.Groups {
		raw.As[Group](value).Check()
	}
	fresh := &Shared{Key: string(key), Data: c.Type.Make(1)}
	c.Fill(fresh.Data, 1, value)
	v.byKey[fresh.Key] = fresh
	if !c.Layout.HasPointers() {
		v.byBytes[string(bytesOf(c, fresh.Data))] = fresh
	}
	return Part{c, fresh}
}

func bytesOf(c *Component, value raw.Pointer) []byte {
	return raw.Slice[byte](value, int(c.Layout.Size))
}

// forgetUnused drops the values that no table has. The maps are made anew, since Go's never shrink.
func (v *sharedValues) forgetUnused() {
	if v.byKey != nil {
		v.byKey, v.byBytes = inUse(v.byKey), inUse(v.byBytes)
	}
}

func inUse(values map[string]*Shared) map[string]*Shared {
	kept := map[string]*Shared{}
	for key, value := range values {
		if value.tables > 0 {
			kept[key] = value
		}
	}
	return kept
}
