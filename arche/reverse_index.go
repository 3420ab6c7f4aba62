package arche

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// A reverseIndex lists the sources of each living target, for one kind of relation. It is not
// simulation state: it is derived from the components, and its lists are sorted before anyone sees
// them.
type reverseIndex struct {
	store     *storage.Store
	component *storage.Component
	fate      Fate

	nodes []indexNode // by entity index
	lists []sourceList
	free  []uint32 // lists that no target has, which keep their memory

	// Links change only outside jobs, but parallel jobs may be the first to read them.
	lock     sync.Mutex
	stale    atomic.Bool
	unsorted []uint32
}

// An indexNode is one entity's part in the index. List ids start at 1, so that 0 means none.
type indexNode struct {
	asTarget           uint32 // the list of its sources
	asSource, position uint32 // the list that it is in, and where
}

type sourceList struct {
	target  Entity
	sources []Entity
	queued  bool // it is among the unsorted
}

func (x *reverseIndex) targetOf(e Entity) Entity {
	at := x.store.Find(e.stored())
	if x.component.In(at.Table) == nil {
		return Entity{}
	}
	return *raw.As[Entity](x.component.At(at.Table, at.Row))
}

func (x *reverseIndex) clearTarget(e Entity) {
	*raw.As[Entity](edit(x.component, x.store.Find(e.stored()), x.store.Clock)) = Entity{}
}

func (x *reverseIndex) node(e Entity) indexNode {
	if int(e.index) < len(x.nodes) {
		return x.nodes[e.index]
	}
	return indexNode{}
}

// update files a living entity under its target. It returns false if that is dead.
func (x *reverseIndex) update(e Entity) bool {
	target := x.targetOf(e)
	if id := x.node(e).asSource; id > 0 && x.lists[id-1].target == target {
		return true
	}
	x.unlink(e)
	if x.store.Find(target.stored()).Table == storage.Nowhere {
		return target.IsZero()
	}
	x.link(e, target)
	return true
}

func (x *reverseIndex) link(e, target Entity) {
	x.nodes = buffer.Resized(x.nodes, max(len(x.nodes), int(max(e.index, target.index))+1))
	id := x.nodes[target.index].asTarget
	if id == 0 {
		id = x.newList(target)
	}
	list := &x.lists[id-1]
	if n := len(list.sources); n > 0 && list.sources[n-1].index > e.index {
		x.markUnsorted(id)
	}
	x.nodes[e.index].asSource, x.nodes[e.index].position = id, uint32(len(list.sources))
	list.sources = append(list.sources, e)
}

func (x *reverseIndex) newList(target Entity) (id uint32) {
	if n := len(x.free) - 1; n >= 0 {
		id, x.free = x.free[n], x.free[:n]
	} else {
		x.lists = append(x.lists, sourceList{})
		id = uint32(len(x.lists))
	}
	x.lists[id-1].target, x.nodes[target.index].asTarget = target, id
	return id
}

func (x *reverseIndex) unlink(e Entity) {
	n := x.node(e)
	if n.asSource == 0 {
		return
	}
	list := &x.lists[n.asSource-1]
	end := len(list.sources) - 1
	last := list.sources[end]
	list.sources[n.position], x.nodes[last.index].position = last, n.position
	list.sources, x.nodes[e.index].asSource = list.sources[:end], 0
	if end == 0 {
		x.release(n.asSource)
	} else if last != e {
		x.markUnsorted(n.asSource)
	}
}

// release frees a list. What its sources slice held stays readable until the next link.
func (x *reverseIndex) release(id uint32) {
	list := &x.lists[id-1]
	for _, e := range list.sources {
		x.nodes[e.index].asSource = 0
	}
	x.nodes[list.target.index].asTarget = 0
	list.target = Entity{}
	list.sources = list.sources[:0]
	x.free = append(x.free, id)
}

// dropTarget forgets an entity that has died, and returns the sources that it had.
func (x *reverseIndex) dropTarget(e Entity) []Entity {
	id := x.node(e).asTarget
	if id == 0 {
		return nil
	}
	sources := x.lists[id-1].sources
	slices.SortFunc(sources, byIndex)
	x.release(id)
	return sources
}

func byIndex(a, b Entity) int { return cmp.Compare(a.index, b.index) }

func (x *reverseIndex) markUnsorted(id uint32) {
	if list := &x.lists[id-1]; !list.queued {
		list.queued = true
		x.unsorted = append(x.unsorted, id)
		x.stale.Store(true)
	}
}

func (x *reverseIndex) sourcesOf(target Entity) []Entity {
	if x.stale.Load() {
		x.sort()
	}
	if id := x.node(target).asTarget; id > 0 && x.lists[id-1].target == target {
		return slices.Clip(x.lists[id-1].sources)
	}
	return nil
}

func (x *reverseIndex) sort() {
	x.lock.Lock()
	defer x.lock.Unlock()
	for _, id := range x.unsorted {
		list := &x.lists[id-1]
		slices.SortFunc(list.sources, byIndex)
		for place, e := range list.sources {
			x.nodes[e.index].position = uint32(place)
		}
		list.queued = false
	}
	x.unsorted = x.unsorted[:0]
	x.stale.Store(false)
}

// rebuild follows a restore. Most links are then as they were, so only the others are touched.
func (x *reverseIndex) rebuild() {
	for i := range x.lists {
		list := &x.lists[i]
		for place := len(list.sources) - 1; place >= 0; place-- {
			e := list.sources[place]
			if x.targetOf(e) != list.target || x.store.Find(list.target.stored()).Table == storage.Nowhere {
				x.unlink(e)
			}
		}
	}
	for _, t := range x.component.Tables {
		for _, e := range entitiesIn(t) {
			x.update(e)
		}
	}
}
