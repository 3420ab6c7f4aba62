package arche

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"example.com/throng/arche/internal/schema"
)

// component is what a world knows of one Go type, whether it serves as a component, a resource or
// an event.
type component struct {
	store      anyStore
	kind       kind
	id         int
	name       string
	traits     Traits
	size       int
	small      bool             // see copySmall
	pointers   bool             // vacated rows must be cleared for the garbage collector
	bases      []unsafe.Pointer // by table: the start of the column, or nil
	schema     *schema.Type
	refusal    error // why the type cannot be hashed, copied or saved
	companions []*component
	stamps     [][]stamp // by table and chunk: when it was last written
	queue      anyQueue  // nil until the type is used as an event

	sharedKeys    []string // the encoding of each shared value seen so far
	sharedIDs     map[string]int
	sharedByBytes map[string]int

	onAdd, onRemove []Observer
}

func (c *component) shared() bool { return c.traits.has(Shared) }

// registry finds components by type. Workers read it, so it changes only outside jobs.
type registry struct {
	byID   []*component
	byName []*component
	// An open-addressed table: a Go map keyed by type would take longer than all the rest of a spawn.
	buckets []bucket
}

type bucket struct {
	key       uintptr
	component *component
}

// keyOf returns the first word of the interface value, which identifies its dynamic type.
func keyOf(k kind) uintptr { return *(*uintptr)(unsafe.Pointer(&k)) }

// bucket returns the bucket that holds key, or the empty one where it belongs.
func (r *registry) bucket(key uintptr) *bucket {
	for i := key >> 3; ; i++ {
		if b := &r.buckets[i&uintptr(len(r.buckets)-1)]; b.key == key || b.key == 0 {
			return b
		}
	}
}

func (r *registry) find(k kind) *component { return r.bucket(keyOf(k)).component }

func (r *registry) search(name string) (int, bool) {
	return slices.BinarySearchFunc(r.byName, name, func(c *component, name string) int {
		return strings.Compare(c.name, name)
	})
}

func (r *registry) add(c *component) {
	at, taken := r.search(c.name)
	if taken {
		panic(fmt.Sprintf("arche: two types are named %s; give one a TypeName method", c.name))
	}
	c.id = len(r.byID)
	r.byID = append(r.byID, c)
	r.byName = slices.Insert(r.byName, at, c)
	fresh := r.byID[c.id:]
	if len(r.byID)*4 > len(r.buckets) {
		r.buckets, fresh = make([]bucket, 2*len(r.buckets)), r.byID
	}
	for _, c := range fresh {
		*r.bucket(keyOf(c.kind)) = bucket{keyOf(c.kind), c}
	}
}

// component returns the world's record of a type, registering it on first sight.
func (w *World) component(k kind) *component {
	if c := w.types.find(k); c != nil {
		return c
	}
	return w.register(k)
}

func (w *World) register(k kind) *component {
	if w.inJobs {
		panic(fmt.Sprintf("arche: %s is first used inside a job; ask for its handle in Setup", k.name()))
	}
	c := k.newStore(w)
	if c.shared() && c.refusal != nil {
		panic(fmt.Sprintf("arche: a shared component must be plain data: %v", c.refusal))
	}
	w.types.add(c)
	c.store.addTables(len(w.tables))
	zero := k.newDefault().Interface()
	if a, ok := zero.(Accompanied); ok {
		for _, t := range a.Companions() {
			c.companions = append(c.companions, w.component(t.kind))
		}
	}
	if i, ok := zero.(Installer); ok {
		i.Install(w)
	}
	return c
}

func storeOf[T any](w *World) *store[T] { return w.component(kindOf[T]{}).store.(*store[T]) }

// Register makes types known to the world by name. Any use of a type does that too, so it is
// needed only for types that a save or a scene file is the first to mention.
func (w *World) Register(types ...Type) {
	for _, t := range types {
		w.component(t.kind)
	}
}

// Types yields the types that the world knows, in order of name.
func (w *World) Types(yield func(Type) bool) {
	for _, c := range slices.Clone(w.types.byName) {
		if !yield(Type{c.kind}) {
			return
		}
	}
}
