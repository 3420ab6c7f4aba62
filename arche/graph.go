package arche

import (
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"example.com/throng/internal/buffer"
)

// Tables form a graph whose edges add or remove one component. Edges are found once and kept.

// plus returns the table that an entity of t belongs in once it has the value, and notes the edge.
func (w *World) plus(t *table, c *component, v Value) *table {
	if !c.shared() {
		t.added = buffer.Resized(t.added, max(len(t.added), c.id+1))
		t.added[c.id] = w.tableOf(w.withPart(slices.Clone(t.parts), part{component: c}))
		return t.added[c.id]
	}
	p := part{c, w.sharedID(c, v.data)}
	if t.sharedEdges[p] == nil {
		if t.sharedEdges == nil {
			t.sharedEdges = map[part]*table{}
		}
		t.sharedEdges[p] = w.tableOf(w.withPart(slices.Clone(t.parts), p))
	}
	return t.sharedEdges[p]
}

func (w *World) plusAll(t *table, values []Value) *table {
	for _, v := range values {
		if c := w.types.find(v.kind); c != nil && c.id < len(t.added) && t.added[c.id] != nil {
			t = t.added[c.id]
		} else {
			t = w.plus(t, w.component(v.kind), v)
		}
	}
	return t
}

// minus returns the table that an entity of t belongs in without c. A companion stays for as long
// as a component that brings it does.
func (w *World) minus(t *table, c *component) *table {
	if c == nil || !t.has(c) {
		return t
	}
	if c.id >= len(t.removed) || t.removed[c.id] == nil {
		var kept []part
		leaving := w.withPart(nil, part{component: c})
		for _, p := range t.parts {
			if indexOf(leaving, p.component) < 0 {
				kept = w.withPart(kept, p)
			}
		}
		t.removed = buffer.Resized(t.removed, max(len(t.removed), c.id+1))
		t.removed[c.id] = w.tableOf(kept)
	}
	return t.removed[c.id]
}

func (w *World) minusAll(t *table, types []Type) *table {
	for _, typ := range types {
		if c := w.types.find(typ.kind); c != nil && c.id < len(t.removed) && t.removed[c.id] != nil {
			t = t.removed[c.id]
		} else {
			t = w.minus(t, c)
		}
	}
	return t
}

func indexOf(parts []part, c *component) int {
	return slices.IndexFunc(parts, func(p part) bool { return p.component == c })
}

// withPart adds or replaces p, and adds the companions that parts lacks.
func (w *World) withPart(parts []part, p part) []part {
	if i := indexOf(parts, p.component); i >= 0 {
		parts[i] = p
		return parts
	}
	parts = append(parts, p)
	for _, c := range p.companions {
		if indexOf(parts, c) >= 0 {
			continue
		}
		companion := part{component: c}
		if c.shared() {
			companion.value = w.sharedID(c, c.store.defaultValue())
		}
		parts = w.withPart(parts, companion)
	}
	return parts
}

// tableOf finds or makes the table with exactly these parts, and takes the slice.
func (w *World) tableOf(parts []part) *table {
	slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.name, b.name) })
	var key strings.Builder
	for _, p := range parts {
		key.WriteString(p.name)
		if p.shared() {
			key.WriteString(strconv.Quote(p.sharedKeys[p.value]))
		}
		key.WriteByte(0)
	}
	at, found := slices.BinarySearchFunc(w.ordered, key.String(), func(t *table, key string) int {
		return strings.Compare(t.key, key)
	})
	if !found {
		w.ordered = slices.Insert(w.ordered, at, w.newTable(key.String(), parts))
	}
	return w.ordered[at]
}

func (w *World) newTable(key string, parts []part) *table {
	t := &table{id: uint32(len(w.tables)), key: key, parts: parts, group: Group{Period: 1}}
	w.tables = append(w.tables, t)
	for _, c := range w.types.byID {
		c.store.addTables(len(w.tables))
	}
	for _, p := range parts {
		t.mask.add(p.id)
		switch {
		case p.shared():
			p.store.share(t.id, p.value)
			if p.component == w.groups {
				t.group = *(*Group)(p.at(t.id, 0))
			}
		case p.size > 0:
			t.columns = append(t.columns, p.component)
			if slices.ContainsFunc(parts, func(owner part) bool { return slices.Contains(owner.companions, p.component) }) {
				t.brought = append(t.brought, p.component)
			}
		}
	}
	w.noteObservers(t)
	return t
}

// sharedID numbers a shared value, by its encoding. That is slow to make for a large value, so a
// value without pointers is first looked for by its bytes, padding and all.
func (w *World) sharedID(c *component, value unsafe.Pointer) int {
	raw := unsafe.Slice((*byte)(value), c.size)
	if id, known := c.sharedByBytes[string(raw)]; known {
		return id
	}
	key := w.encoder(&w.scratch)
	key.Rows(c.schema, value, 1)
	id, known := c.sharedIDs[string(key.Bytes)]
	if !known {
		if c == w.groups {
			(*Group)(value).check()
		}
		if c.sharedIDs == nil {
			c.sharedIDs, c.sharedByBytes = map[string]int{}, map[string]int{}
		}
		id = len(c.sharedKeys)
		c.sharedKeys = append(c.sharedKeys, string(key.Bytes))
		c.sharedIDs[c.sharedKeys[id]] = id
		if c.store.addShared(value); !c.pointers {
			c.sharedByBytes[string(raw)] = id
		}
	}
	return id
}
