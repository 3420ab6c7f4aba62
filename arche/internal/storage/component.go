package storage

import (
	"reflect"
	"slices"
	"sync/atomic"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// Component is what a world knows of one Go type, whether it serves as a component, a resource or
// an event.
type Component struct {
	// Columns is by table id. It ends at the last table that has the component, so that a table costs
	// nothing to the types that it lacks.
	Columns []Column
	// Bases repeats each column's Base, where a lookup by entity reaches it in fewer instructions.
	Bases []raw.Pointer
	// Stride is the bytes from one row to the next: 0 if shared, since all rows are then one value.
	Stride uintptr
	Layout raw.Layout
	small  bool // Layout.Small

	Type raw.Type
	ID   int
	Name string
	Traits
	Schema     *schema.Type
	Refusal    error // why the type cannot be hashed, copied or saved
	Companions []*Component
	Tables     []*Table // that have it
	Default    raw.Pointer
	Resource   raw.Pointer // nil until it is first asked for

	watchAdds, watchEnds bool  // it has OnAdd or OnRemove observers
	plus, minus          edges // where adding or removing the component leads, once known
	shared               sharedValues
}

// Traits are those of package arche, one by one.
type Traits struct{ Presentation, Shared, NoClone, Unsaved, External, Staggered bool }

// Column is one component's share of one table.
type Column struct {
	Base   raw.Pointer // nil if the table lacks the component, or has never had a row
	Cap    int         // rows that Base has room for
	Stamps []Stamp     // by chunk: when it was last written
}

// NewComponent describes a type. initial points to its default value, and name is the type of
// interned strings.
func NewComponent(t raw.Type, typeName string, traits Traits, initial raw.Pointer, name reflect.Type) *Component {
	c := &Component{Type: t, Name: typeName, Traits: traits, Layout: raw.LayoutOf(t.Go()), Default: initial}
	c.small = c.Layout.Small()
	c.Schema, c.Refusal = schema.Of(t.Go(), typeName, name)
	if !c.Shared {
		c.Stride = c.Layout.Size
	}
	return c
}

// In returns the component's column in a table, or nil if that has none with any memory.
func (c *Component) In(table uint32) *Column {
	if uint(table) < uint(len(c.Columns)) && !c.Columns[table].Base.IsNil() {
		return &c.Columns[table]
	}
	return nil
}

// InUse reports whether any entity has the component.
func (c *Component) InUse() bool {
	return slices.ContainsFunc(c.Tables, func(t *Table) bool { return len(t.Entities) > 0 })
}

func (c *Component) setColumn(table uint32, column Column) {
	n := max(len(c.Columns), int(table)+1)
	c.Columns, c.Bases = buffer.Resized(c.Columns, n), buffer.Resized(c.Bases, n)
	c.Columns[table], c.Bases[table] = column, column.Base
}

// At points to a row of a table that has the component.
func (c *Component) At(table, row uint32) raw.Pointer {
	return c.Columns[table].Base.Add(uintptr(row) * c.Stride)
}

// LastChange returns when a chunk of t last had the component written, or a row come or go.
func (c *Component) LastChange(t *Table, chunk int) Stamp {
	if column := c.In(t.ID); column != nil {
		return max(t.Moved[chunk], atomic.LoadUint64(&column.Stamps[chunk]))
	}
	return t.Moved[chunk]
}

// Mark stamps a chunk as written. It is atomic because the parts of a finely cut chunk, and edits
// by entity, share a stamp.
func (c *Column) Mark(chunk int, now Stamp) {
	if at := &c.Stamps[chunk]; atomic.LoadUint64(at) != now {
		atomic.StoreUint64(at, now)
	}
}

// Saved reports whether a save holds the component's values. A shared value decides its entity's
// table, and so the order of rows, and is kept whatever its traits say.
func (c *Component) Saved() bool { return !c.Unsaved || c.Shared }

// deep reports whether a plain assignment would leave two values sharing memory that can change.
func (c *Component) deep() bool { return c.Refusal == nil && c.Schema.Deep }

// Copy makes n values at dst copies of those at src that share nothing with them.
func (c *Component) Copy(dst, src raw.Pointer, n int, mode schema.CopyMode) {
	if c.deep() {
		c.Schema.Copy(dst, src, n, mode)
	} else {
		c.Type.Copy(dst, src, n)
	}
}

// Fill sets n values at dst to separate copies of one, which may be on the stack.
func (c *Component) Fill(dst raw.Pointer, n int, value raw.Pointer) {
	if n == 0 || c.Layout.Size == 0 {
		return
	}
	c.Layout.Copy(dst, value)
	// Doubling runs at the speed of memmove, and the cap keeps its source in the cache.
	for done := 1; done < n; {
		more := min(done, 256, n-done)
		c.Type.Copy(dst.Add(uintptr(done)*c.Layout.Size), dst, more)
		done += more
	}
	if c.deep() {
		c.Schema.Copy(dst, dst, n, schema.Fresh)
	}
}

// NewValue returns a separate copy of the default value.
func (c *Component) NewValue() raw.Pointer {
	value := c.Type.Make(1)
	c.Fill(value, 1, c.Default)
	return value
}

// SetResource makes the resource a copy of value, without moving it.
func (c *Component) SetResource(value raw.Pointer) {
	if c.Resource.IsNil() {
		c.Resource = c.Type.Make(1)
	}
	c.Copy(c.Resource, value, 1, schema.KeepEqual)
}
