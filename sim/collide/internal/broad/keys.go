package broad

import (
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/model"
)

const (
	// cachedNodes is how many nodes fit the cache, in whatever order.
	cachedNodes = 2048
	// renumberInterval is for how many graphs a numbering serves. Bodies in a crowd keep their neighbours for
	// longer than this, and numbering them takes about a twentieth of a tick.
	renumberInterval = 32
)

// keys decide how nodes are numbered. An entity's key is usually its index, which is the order of its
// components in memory. But in a large crowd each stage would then miss the cache at every neighbour,
// so there the keys follow the pairs, which the grid finds in the order of space.
type keys struct {
	table []uint32 // a permutation of the entity indexes below its length
	age   int
}

func (k *keys) of(index uint32) uint32 {
	if int(index) < len(k.table) {
		return k.table[index]
	}
	return index
}

// update chooses the keys for some pairs, going by the graph before theirs.
func (k *keys) update(last *model.Graph, pairs []Pair, limit int) {
	k.age++
	if nodes := len(last.Entities); nodes < cachedNodes || len(last.Neighbours) < 2*nodes {
		k.table = k.table[:0]
	} else if len(k.table) == 0 || k.age >= renumberInterval {
		k.renumber(pairs, limit)
	}
}

func (k *keys) renumber(pairs []Pair, limit int) {
	k.table, k.age = buffer.Scratch(k.table, limit), 0
	table, next := k.table, uint32(0)
	for i := range table {
		table[i] = model.None
	}
	number := func(index uint32) {
		if table[index] == model.None {
			table[index] = next
			next++
		}
	}
	for _, p := range pairs {
		number(p.A.Index())
		number(p.B.Index())
	}
	for index := range uint32(limit) {
		number(index)
	}
}
