package gpu

import (
	"sync"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/message"
)

// Assets is the resource that holds a world's atlas. A system that calls the atlas must ask for it
// with [arche.WriteResource], because even a lookup may load a file.
type Assets struct {
	Atlas *atlas.Atlas

	pipeline *Pipeline // nil until the world has one

	lock      sync.Mutex // of the atlas, among those who share the resource for reading
	cached    *atlas.Atlas
	version   int
	refreshes int // how often names may have changed their meaning
	reloads   int // how often the reload system has asked for the files to be checked
	images    cache[namedImage]
	clips     cache[clip]
}

// Traits keeps assets out of hashes, snapshots and saves.
func (*Assets) Traits() arche.Traits { return arche.External }

// Defaults supplies an atlas with no files.
func (a *Assets) Defaults() { a.Atlas = atlas.New(nil) }

// Region is like the atlas's Region, but also finds a [Target] by its name, so that [Painter.Image] can
// paint one. A target's region changes with its size, so ask each frame, in a system that also reads the
// resource [Pipeline].
func (a *Assets) Region(name string) (atlas.Region, error) {
	if a.pipeline != nil {
		if t := a.pipeline.target(name); t != nil {
			return t.region(), nil
		}
	}
	return a.Atlas.Region(name)
}

// refresh empties the caches if the atlas or a target has changed.
func (a *Assets) refresh() {
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.cached != a.Atlas || a.version != a.Atlas.Version() {
		a.cached, a.version = a.Atlas, a.Atlas.Version()
		a.refreshes++
		a.images.clear()
		a.clips.clear()
	}
	if a.pipeline != nil && a.pipeline.resized.Swap(false) {
		a.images.clear()
	}
}

func (a *Assets) image(s *arche.Scope, name arche.Name) *namedImage {
	if known := a.images.entries().get(name); known != nil {
		return known
	}
	return a.images.load(&a.lock, name, func() namedImage {
		if name.IsZero() {
			return namedImage{}
		}
		region, err := a.Region(s.Text(name))
		if err != nil {
			s.Warn(message.Errorf("gpu: sprites of %q are not drawn: %w", s.Text(name), err))
			return namedImage{}
		}
		return namedImage{pictureOf(region), region}
	})
}

func (a *Assets) clip(s *arche.Scope, name arche.Name) *clip {
	if known := a.clips.entries().get(name); known != nil {
		return known
	}
	return a.clips.load(&a.lock, name, func() clip {
		if name.IsZero() {
			return clip{}
		}
		stored, err := a.Atlas.Clip(s.Text(name))
		if err != nil {
			s.Warn(message.Errorf("gpu: animations of %q stand still: %w", s.Text(name), err))
			return clip{}
		}
		return clipOf(s, stored)
	})
}

// A cache holds what names resolved to. Parallel jobs read it without a lock.
type cache[T any] struct {
	table atomic.Pointer[entries[T]]
	room  []T // for the entries to come, so that the first sight of a name need not allocate
}

type entries[T any] []atomic.Pointer[T]

func (c *cache[T]) entries() entries[T] {
	if table := c.table.Load(); table != nil {
		return *table
	}
	return nil
}

func (e entries[T]) get(name arche.Name) *T {
	if i := name.Index(); uint(i) < uint(len(e)) {
		return e[i].Load()
	}
	return nil
}

func (c *cache[T]) clear() { c.table.Store(nil) }

func (c *cache[T]) load(lock *sync.Mutex, name arche.Name, resolve func() T) *T {
	lock.Lock()
	defer lock.Unlock()
	table := c.entries()
	if known := table.get(name); known != nil {
		return known
	}
	if name.Index() >= len(table) {
		grown := make(entries[T], 2*name.Index()+1)
		for i := range table {
			grown[i].Store(table[i].Load())
		}
		c.table.Store(&grown)
		table, c.room = grown, make([]T, len(grown))
	}
	value := &c.room[name.Index()]
	*value = resolve()
	table[name.Index()].Store(value)
	return value
}
