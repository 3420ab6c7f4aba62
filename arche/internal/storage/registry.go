package storage

import (
	"fmt"
	"slices"
	"strings"

	"example.com/throng/internal/raw"
)

// Registry finds components by type. Workers read it, so it changes only outside jobs.
type Registry struct {
	ByID   []*Component
	ByName []*Component
	// An open-addressed table: a Go map keyed by type would take longer than all the rest of a spawn.
	buckets []bucket
}

type bucket struct {
	key       uintptr
	component *Component
}

// bucket returns the bucket that holds key, or the empty one where it belongs.
func (r *Registry) bucket(key uintptr) *bucket {
	for i := key >> 3; ; i++ { // a key is an aligned address, so its low bits are zero
		if b := &r.buckets[i&uintptr(len(r.buckets)-1)]; b.key == key || b.key == 0 {
			return b
		}
	}
}

// Find returns the component of a type, or nil if it has not been added.
func (r *Registry) Find(t raw.Type) *Component { return r.bucket(raw.Key(t)).component }

// Named is Find by name.
func (r *Registry) Named(name string) *Component {
	if at, found := r.search(name); found {
		return r.ByName[at]
	}
	return nil
}

func (r *Registry) search(name string) (int, bool) {
	return slices.BinarySearchFunc(r.ByName, name, func(c *Component, name string) int {
		return strings.Compare(c.Name, name)
	})
}

// Add gives c its id.
func (r *Registry) Add(c *Component) {
	at, taken := r.search(c.Name)
	if taken {
		panic(fmt.Sprintf("arche: two types are named %s, %v and %v; give one a TypeName method of its own",
			c.Name, r.ByName[at].Type.Go(), c.Type.Go()))
	}
	c.ID = len(r.ByID)
	r.ByID = append(r.ByID, c)
	r.ByName = slices.Insert(r.ByName, at, c)
	fresh := r.ByID[c.ID:]
	if len(r.ByID)*4 > len(r.buckets) {
		r.buckets, fresh = make([]bucket, 2*len(r.buckets)), r.ByID
	}
	for _, c := range fresh {
		key := raw.Key(c.Type)
		*r.bucket(key) = bucket{key, c}
	}
}
