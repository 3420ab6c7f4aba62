package storage

import (
	"slices"
	"strconv"
	"strings"

	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// Tables form a graph whose edges add or remove one component. An edge is found once, and kept for
// as long as both of its tables.

// Value is a component on its way to an entity. Its box may be on the caller's stack, so it is only
// ever read by plain functions, and never handed to an interface or a function value.
type Value struct{ Box *raw.Box }

// Type names a component.
type Type struct{ Raw raw.Type }

// edges are where one change leads, by the id of the table that it starts from.
type edges []*Table

// from returns nil if the edge has not been found yet.
func (e edges) from(t *Table) *Table {
	if uint(t.ID) < uint(len(e)) {
		return e[t.ID]
	}
	return nil
}

func (e *edges) link(from, to *Table) *Table {
	*e = buffer.Resized(*e, max(len(*e), int(from.ID)+1))
	(*e)[from.ID] = to
	return to
}

type sharedEdge struct {
	from  *Table
	value *Shared
}

// Plus returns the table that an entity of t belongs in once it has the values.
func (s *Store) Plus(t *Table, values []Value) *Table {
	for _, v := range values {
		t.lastVisited = s.Clock
		if c := s.Types.Find(v.Box.Type); c != nil && c.plus.from(t) != nil {
			t = c.plus.from(t)
		} else {
			t = s.findPlus(t, v)
		}
	}
	return t
}

func (s *Store) findPlus(t *Table, v Value) *Table {
	c := s.Component(v.Box.Type)
	if !c.Shared {
		return c.plus.link(t, s.TableOf(s.WithPart(slices.Clone(t.Parts), Part{Component: c})))
	}
	p := s.Share(c, v.Box.Value())
	edge := sharedEdge{t, p.Value}
	next := s.sharedEdges[edge]
	if next == nil {
		next = s.TableOf(s.WithPart(slices.Clone(t.Parts), p))
		s.sharedEdges[edge] = next
	}
	return next
}

// Minus returns the table that an entity of t belongs in without the types.
func (s *Store) Minus(t *Table, types []Type) *Table {
	for _, typ := range types {
		switch c := s.Types.Find(typ.Raw); {
		case c == nil:
		case c.minus.from(t) != nil:
			t = c.minus.from(t)
		default:
			t = s.findMinus(t, c)
		}
	}
	return t
}

// findMinus keeps a companion for as long as a component that brings it stays.
func (s *Store) findMinus(t *Table, c *Component) *Table {
	if !t.Owns(c) {
		return t
	}
	var kept []Part
	leaving := s.WithPart(nil, Part{Component: c})
	for _, p := range t.Parts {
		if indexOf(leaving, p.Component) < 0 {
			kept = s.WithPart(kept, p)
		}
	}
	return c.minus.link(t, s.TableOf(kept))
}

func indexOf(parts []Part, c *Component) int {
	return slices.IndexFunc(parts, func(p Part) bool { return p.Component == c })
}

// WithPart adds or replaces p, and adds the companions that parts lacks.
func (s *Store) WithPart(parts []Part, p Part) []Part {
	if i := indexOf(parts, p.Component); i >= 0 {
		parts[i] = p
		return parts
	}
	parts = append(parts, p)
	for _, c := range p.Companions {
		switch {
		case indexOf(parts, c) >= 0:
		case c.Shared:
			parts = s.WithPart(parts, s.Share(c, c.Default))
		default:
			parts = s.WithPart(parts, Part{Component: c})
		}
	}
	return parts
}

// forGroup gives parts their staggered companions if their group calls for those, or else takes them away.
func (s *Store) forGroup(parts []Part) []Part {
	group := indexOf(parts, s.Groups)
	if group < 0 || raw.As[Group](parts[group].Value.Data).Period == 1 {
		return slices.DeleteFunc(parts, func(p Part) bool { return p.Staggered })
	}
	for _, p := range parts {
		for _, c := range p.Companions {
			if c.Staggered {
				parts = s.WithPart(parts, Part{Component: c})
			}
		}
	}
	return parts
}

// TableOf finds or makes the table with these parts, which it overwrites.
func (s *Store) TableOf(parts []Part) *Table {
	parts = s.forGroup(parts)
	slices.SortFunc(parts, func(a, b Part) int { return strings.Compare(a.Name, b.Name) })
	key := s.scratch.Bytes[:0]
	for _, p := range parts {
		key = append(key, p.Name...)
		if p.Shared {
			key = strconv.AppendQuote(key, p.Value.Key)
		}
		key = append(key, 0)
	}
	s.scratch.Bytes = key
	at, found := slices.BinarySearchFunc(s.Ordered, string(key), func(t *Table, key string) int {
		return strings.Compare(t.Key, key)
	})
	if !found {
		s.Ordered = slices.Insert(s.Ordered, at, s.newTable(string(key), slices.Clone(parts)))
	}
	return s.Ordered[at]
}

func (s *Store) newTable(key string, parts []Part) *Table {
	s.Version++
	t := &Table{ID: uint32(len(s.Tables)), Serial: s.Version, Key: key, Parts: parts, Group: Group{Period: 1}, lastVisited: s.Clock}
	if n := len(s.freeIDs) - 1; n >= 0 {
		t.ID, s.freeIDs = s.freeIDs[n], s.freeIDs[:n]
	} else {
		s.Tables = append(s.Tables, nil)
	}
	s.Tables[t.ID] = t
	s.Aged = append(s.Aged, t)
	for _, p := range parts {
		t.addPart(p)
		if p.Component == s.Groups {
			t.Group = *raw.As[Group](p.Value.Data)
		}
	}
	s.noteWatchers(t)
	return t
}

func (t *Table) addPart(p Part) {
	c := p.Component
	t.Mask.Add(c.ID)
	c.Tables = append(c.Tables, t)
	c.setColumn(t.ID, Column{})
	if c.Shared {
		c.setColumn(t.ID, Column{Base: p.Value.Data, Cap: 1})
		p.Value.tables++
	}
	if c.Stride == 0 {
		return
	}
	t.Data = append(t.Data, c)
	if c.small {
		t.small = append(t.small, smallColumn{size: c.Stride, Component: c})
	} else {
		t.large = append(t.large, c)
	}
	if slices.ContainsFunc(t.Parts, func(owner Part) bool { return slices.Contains(owner.Companions, c) }) {
		t.companions = append(t.companions, c)
	}
}
