package flow

import "example.com/throng/internal/buffer"

// A bucket is narrower than the cheapest edge, so the nodes in one cannot improve each other, and may be
// taken in any order. The ring reaches further than the dearest edge.
const (
	bucketShift = 7
	ringSize    = 2048
)

// An entry is a node that awaits its turn, at a distance. It is stale once the node has a lower one.
type entry struct {
	node Node
	dist uint32
}

type link struct {
	entry
	next int32
}

// A bucketQueue is Dijkstra's algorithm on a ring of buckets, after Dial, "Algorithm 360" (1969). It
// is empty between calls of spread.
type bucketQueue struct {
	heads    [ringSize]int32 // into links, where 0 is the end of a list
	links    []link
	free     int32
	queued   int
	due, out []entry
}

// A front is the state of a bucketQueue between two turns of work, in a form that can be saved.
type front struct {
	level uint32  // the bucket that is next
	open  []entry // within a ring of it
	seeds []entry // offers at any distance, the farthest first
}

func (f *front) empty() bool { return len(f.open)+len(f.seeds) == 0 }

// spread settles about budget nodes of c, and returns what is left of the budget.
func (w *bucketQueue) spread(c *Chart, f *front, budget int) int {
	w.links = append(w.links[:0], link{})
	w.free = 0
	w.push(f.open)
	for ; budget > 0 && w.queued+len(f.seeds) > 0; f.level++ {
		if w.queued == 0 {
			f.level = f.seeds[len(f.seeds)-1].dist >> bucketShift
		}
		due := w.take(c.dist, f.level, w.due[:0])
		for len(f.seeds) > 0 && f.seeds[len(f.seeds)-1].dist>>bucketShift == f.level {
			if seed := pop(&f.seeds); seed.dist < c.dist[seed.node] {
				c.dist[seed.node] = seed.dist
				due = append(due, seed)
			}
		}
		w.due, w.out = due, buffer.Scratch(w.out, 8*len(due))
		if f.level < maxDistance>>bucketShift {
			w.push(w.out[:relax(c, due, w.out)])
		}
		budget -= max(len(due), 1)
	}
	f.open = f.open[:0]
	for level := f.level; w.queued > 0; level++ {
		f.open = w.take(c.dist, level, f.open)
	}
	return budget
}

func (w *bucketQueue) push(entries []entry) {
	links, free := w.links, w.free
	for _, e := range entries {
		if free == 0 {
			free = int32(len(links))
			links = append(links, link{})
		}
		at, head := free, &w.heads[e.dist>>bucketShift%ringSize]
		free = links[at].next
		links[at], *head = link{e, *head}, at
	}
	w.links, w.free, w.queued = links, free, w.queued+len(entries)
}

// take empties a bucket, and appends those of its entries that are not stale.
func (w *bucketQueue) take(dist []uint32, level uint32, live []entry) []entry {
	head, n := &w.heads[level%ringSize], len(live)
	links, free, queued := w.links, w.free, w.queued
	for at := *head; at != 0; queued-- {
		l := &links[at]
		live = append(live[:n], l.entry)
		n += bit(dist[l.node] == l.dist)
		at, l.next, free = l.next, free, at
	}
	*head, w.free, w.queued = 0, free, queued
	return live[:n]
}

// relax offers each neighbour of the due nodes a distance, and writes those that took it to out. Whether
// one does is as good as random, so nothing here branches on it.
func relax(c *Chart, due, out []entry) (n int) {
	cost, dist, stride := c.cost, c.dist, c.stride()
	across, down, diagonal := c.Across, c.Down, c.DiagonalLength
	for _, e := range due {
		at, above, below := int(e.node), int(e.node)-stride, int(e.node)+stride
		costs, dists := (*[3]uint8)(cost[at-1:at+2]), (*[3]uint32)(dist[at-1:at+2])
		here, left, right := uint32(costs[1]), uint32(costs[0]), uint32(costs[2])
		n = improve(out, n, &dists[0], at-1, e.dist+across*(here+left))
		n = improve(out, n, &dists[2], at+1, e.dist+across*(here+right))
		noLeft, noRight, slant := barrier(left), barrier(right), e.dist+diagonal*here

		costs, dists = (*[3]uint8)(cost[above-1:above+2]), (*[3]uint32)(dist[above-1:above+2])
		middle := uint32(costs[1])
		n = improve(out, n, &dists[1], above, e.dist+down*(here+middle))
		n = improve(out, n, &dists[0], above-1, (slant+diagonal*uint32(costs[0]))|noLeft|barrier(middle))
		n = improve(out, n, &dists[2], above+1, (slant+diagonal*uint32(costs[2]))|noRight|barrier(middle))

		costs, dists = (*[3]uint8)(cost[below-1:below+2]), (*[3]uint32)(dist[below-1:below+2])
		middle = uint32(costs[1])
		n = improve(out, n, &dists[1], below, e.dist+down*(here+middle))
		n = improve(out, n, &dists[0], below-1, (slant+diagonal*uint32(costs[0]))|noLeft|barrier(middle))
		n = improve(out, n, &dists[2], below+1, (slant+diagonal*uint32(costs[2]))|noRight|barrier(middle))
	}
	return n
}

func improve(out []entry, n int, dist *uint32, node int, offer uint32) int {
	old := *dist
	out[n], *dist = entry{Node(node), offer}, min(old, offer)
	return n + bit(offer < old)
}

// barrier returns all ones for the cost of a wall, and otherwise 0.
func barrier(cost uint32) uint32 { return -((cost + 1) >> 8) }

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func pop[T any](stack *[]T) T {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}
