package tile

import "image"

// A tree holds one layer's blocks. It is a trie of a fixed depth, so a lookup is four loads, and a
// change copies four nodes. Nodes are never written to, and an empty one is nil.
type tree = node[node[node[node[Block]]]]

// A node has a child for each of 8 by 8 squares.
type node[T any] [1 << digitBits]*T

const (
	digitBits = 6
	treeSide  = 1 << 12 // in blocks: 8 for each of the four levels
	keyLimit  = treeSide * treeSide
)

// A key is the path to a block: a digit for each level, the root's being the highest.
type key uint32

func inTree(at image.Point) bool { return uint(at.X+treeSide/2)|uint(at.Y+treeSide/2) < treeSide }

func keyOf(at image.Point) key {
	spread := func(v int) int { return v&0o7 | v&0o70<<3 | v&0o700<<6 | v&0o7000<<9 }
	return key(spread(at.X+treeSide/2) | spread(at.Y+treeSide/2)<<3)
}

func (k key) place() image.Point {
	gather := func(v key) int { return int(v&0o7 | v>>3&0o70 | v>>6&0o700 | v>>9&0o7000) }
	return image.Pt(gather(k)-treeSide/2, gather(k>>3)-treeSide/2)
}

func (n *node[T]) child(digit key) *T {
	if n == nil {
		return nil
	}
	return n[digit%(1<<digitBits)]
}

// with returns a copy of n that has another child.
func (n *node[T]) with(digit key, child *T) *node[T] {
	changed := new(node[T])
	if n != nil {
		*changed = *n
	}
	changed[digit%(1<<digitBits)] = child
	if child == nil && *changed == (node[T]{}) {
		return nil
	}
	return changed
}

func find(t *tree, k key) *Block {
	return t.child(k >> (3 * digitBits)).child(k >> (2 * digitBits)).child(k >> digitBits).child(k)
}

func replace(t *tree, k key, b *Block) *tree {
	k3, k2, k1 := k>>(3*digitBits), k>>(2*digitBits), k>>digitBits
	upper := t.child(k3)
	middle := upper.child(k2)
	return t.with(k3, upper.with(k2, middle.with(k1, middle.child(k1).with(k, b))))
}

// compare visits the places where two trees have different pointers, in the order of their keys, and
// reports whether visit let it finish. What they share is passed over whole.
func compare(a, b *tree, visit func(k key, a, b *Block) bool) bool {
	return differing(0, a, b, func(k key, a, b *node[node[node[Block]]]) bool {
		return differing(k, a, b, func(k key, a, b *node[node[Block]]) bool {
			return differing(k, a, b, func(k key, a, b *node[Block]) bool { return differing(k, a, b, visit) })
		})
	})
}

func differing[T any](prefix key, a, b *node[T], visit func(key, *T, *T) bool) bool {
	for digit := key(0); a != b && digit < 1<<digitBits; digit++ {
		if x, y := a.child(digit), b.child(digit); x != y && !visit(prefix<<digitBits|digit, x, y) {
			return false
		}
	}
	return true
}
