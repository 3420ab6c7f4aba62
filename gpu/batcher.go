package gpu

import (
	"sort"

	"example.com/throng/gpu/internal/radix"
	"example.com/throng/internal/buffer"
)

// A batcher puts quads in draw order, and keeps nothing from one frame to the next.
//
// Most of the order is entity index, so it gets that part for free: each sprite is staged at its
// entity's index. One counting sort then orders the slots by class, which is all the sorting that a
// layer needs unless it y-sorts. The few quads that don't stand at their own index, those of
// inheriting and of painted entities, are sorted as runs and merged in on the way.
//
// Where sprites are few among the indexes, as after a burst, they are staged side by side instead, and
// each is a run. Then neither time nor memory depends on how high their indexes are.
type batcher struct {
	// Staged sprites, by entity index. Painted quads follow the last entity's.
	quads   []Quad
	classes []class  // zero where there is no sprite, or where it is part of a run
	heights []uint32 // where the class y-sorts

	runs    []run
	runRoom int // how many there would be with nothing culled or painted
	spliced splicer

	quadSlack, slotSlack, runSlack buffer.Slack

	fork    radix.Fork
	sorter  *radix.Sorter
	blocks  []block
	starts  [classCount + 1]int // of each class in the output
	byOwner []radix.Item        // runs, in the order in which they are spliced in
	ySorted []radix.Item        // heights and slots, class by class

	runSpare, spare []radix.Item // for sorting those two

	// What the tasks of the current fork work on.
	out      []Quad
	gathered []radix.Item
	gaps     []gap // among the gathered
	runKey   func(*run) uint32

	countTask, scatterTask, gatherTask, keyTask func(worker, index int)
}

// A run is consecutive staged quads that share a rank.
type run struct {
	rank
	first, count uint32
	beforeOwner  bool // it comes before its owner's own sprite
}

// A block is a range of entity indexes, and the runs that they own.
type block struct {
	from, to uint32
	runs     []radix.Item
	next     [classCount]uint32 // first a count, then the next position in the output, or in ySorted
}

const (
	grain      = 4096 // the least number of quads that is worth a task
	groupSlots = 64   // slots that are tested, and if alike copied, together
)

func newBatcher(fork radix.Fork, workers int) *batcher {
	b := &batcher{fork: fork, sorter: radix.NewSorter(fork, workers), blocks: make([]block, 0, 4*workers)}
	b.countTask, b.scatterTask, b.gatherTask, b.keyTask = b.count, b.scatter, b.gather, b.keyRuns
	return b
}

// begin makes room for that many sprites and runs, and for classes at the indexes below slots, with heights if
// any may y-sort.
func (b *batcher) begin(sprites, runs, slots int, ordered bool) {
	b.releaseSpare()
	b.runRoom = runs
	b.quads, b.runs = buffer.Scratch(b.quads, sprites), buffer.Resized(b.runs, runs)
	b.classes = buffer.Resized(b.classes, slots)
	if ordered {
		b.heights = buffer.Resized(b.heights, slots)
	}
}

// releaseSpare drops the memory that recent frames have left mostly unused.
func (b *batcher) releaseSpare() {
	// How many quads are y-sorted changes with culling, so those buffers follow the number of sprites.
	if b.quadSlack.Excessive(len(b.quads), cap(b.quads)) {
		b.quads, b.ySorted, b.spare = nil, nil, nil
	}
	if b.slotSlack.Excessive(len(b.classes), cap(b.classes)) {
		b.classes, b.heights = nil, nil
	}
	if b.runSlack.Excessive(max(b.runRoom, len(b.runs)), cap(b.runs)) {
		b.runs, b.byOwner, b.runSpare = nil, nil, nil
		clear(b.blocks[:cap(b.blocks)])
	}
}

// arrange works out where each class goes, and returns how many quads lie in world space and how
// many there are in all. Either write or discard must follow.
func (b *batcher) arrange() (inWorld, total int) {
	b.sortRuns()
	b.blocks = b.blocks[:min(cap(b.blocks), len(b.classes)/grain+1)]
	b.fork(len(b.blocks), b.countTask)
	ySorted := 0
	for c := range class(classCount) {
		b.starts[c] = total
		total += b.spliced.reserve(c, total)
		at := total
		if c&classYSort != 0 {
			at = ySorted
		}
		first := at
		for i := range b.blocks {
			next := &b.blocks[i].next[c]
			*next, at = uint32(at), at+int(*next)
		}
		total += at - first
		if c&classYSort != 0 {
			ySorted = at
		}
	}
	b.starts[classCount] = total
	b.ySorted = buffer.Resized(b.ySorted, ySorted)
	return b.starts[classScreen], total
}

// sortRuns orders the runs by owner, local order, depth and entity. Class and height can wait, since
// the passes that sort by them are stable.
func (b *batcher) sortRuns() {
	b.byOwner = buffer.Resized(b.byOwner, len(b.runs))
	b.runSpare = buffer.Resized(b.runSpare, len(b.runs))
	for i := range b.byOwner {
		b.byOwner[i] = radix.Item(i)
	}
	for _, b.runKey = range [...]func(*run) uint32{
		func(r *run) uint32 { return r.entity },
		func(r *run) uint32 { return r.withinOwner() },
		func(r *run) uint32 { return r.owner },
	} {
		b.fork(buffer.Pieces(len(b.runs), grain), b.keyTask)
		b.byOwner, b.runSpare = b.sorter.Sort(b.byOwner, b.runSpare)
	}
}

func (b *batcher) keyRuns(_, task int) {
	from, to := buffer.Piece(task, len(b.byOwner), grain)
	items := b.byOwner[from:to]
	for i, item := range items {
		items[i] = radix.Pair(b.runKey(&b.runs[item.Value()]), item.Value())
	}
}

func (b *batcher) count(_, index int) {
	k, n := &b.blocks[index], len(b.classes)
	k.from, k.to = uint32(n*index/len(b.blocks)), uint32(n*(index+1)/len(b.blocks))
	k.runs = b.byOwner
	if index < len(b.blocks)-1 { // the last also takes the runs that no entity owns
		k.runs = k.runs[:ownedBelow(k.runs, k.to)]
	}
	k.runs = k.runs[ownedBelow(k.runs, k.from):]

	clear(k.next[:])
	for from := k.from; from < k.to; from += groupSlots {
		k.count(b.classes[from:min(from+groupSlots, k.to)])
	}
	for _, item := range k.runs {
		r := &b.runs[item.Value()]
		k.next[r.class%classCount] += r.count
	}
}

func (k *block) count(classes []class) {
	if uniform(classes) {
		if c := classes[0]; c != 0 {
			k.next[c%classCount] += groupSlots
		}
		return
	}
	for _, c := range classes {
		k.next[c%classCount] += uint32(c / classDrawn)
	}
}

// uniform reports whether classes is a whole group of one class. That is so wherever a crowd
// shares a layer or is out of view, and then it can be counted and copied at once.
func uniform(classes []class) bool {
	return len(classes) == groupSlots && *(*[groupSlots - 1]class)(classes) == *(*[groupSlots - 1]class)(classes[1:])
}

func ownedBelow(runs []radix.Item, owner uint32) int {
	return sort.Search(len(runs), func(i int) bool { return runs[i] >= radix.Pair(owner, 0) })
}

// write puts the staged quads into out, in order.
func (b *batcher) write(out []Quad) {
	b.out = out[:b.starts[classCount]] // the kernels do not check
	b.fork(len(b.blocks), b.scatterTask)
	unsorted := b.ySorted
	for c := classYSort; c < classCount; c += 2 * classYSort {
		if from, to := b.starts[c], b.starts[c+1]; from < to {
			b.gaps = b.spliced.in(c)
			sprites := unsorted[:to-from-room(b.gaps)]
			unsorted = unsorted[len(sprites):]
			b.spare = buffer.Resized(b.spare, len(sprites))
			b.gathered, _ = b.sorter.Sort(sprites, b.spare)
			interleave(b.gaps, b.gathered)
			b.out = out[from:to]
			b.fork(buffer.Pieces(len(sprites), grain), b.gatherTask)
		}
	}
	b.spliced.fill(b.fork, out)
	b.out, b.gathered, b.gaps = nil, nil, nil
}

// discard forgets the staged quads.
func (b *batcher) discard() { clear(b.classes) }

func (b *batcher) scatter(_, index int) {
	k := &b.blocks[index]
	at := k.from
	for _, item := range k.runs {
		r := &b.runs[item.Value()]
		until := min(r.owner, k.to)
		if !r.beforeOwner && until < k.to {
			until++
		}
		b.scatterSprites(k, at, until)
		at = until
		for slot := r.first; slot < r.first+r.count; slot++ {
			to := k.take(r.class)
			if r.class&classYSort == 0 {
				b.out[to] = b.quads[slot]
			} else {
				b.ySorted[to] = radix.Pair(r.height, slot)
			}
		}
	}
	b.scatterSprites(k, at, k.to)
	clear(b.classes[k.from:k.to])
	fence()
}

// scatterSprites writes a sequential stream for each class, which video memory takes at full speed.
func (b *batcher) scatterSprites(k *block, from, to uint32) {
	for ; from < to; from += groupSlots {
		classes := b.classes[from:min(from+groupSlots, to)]
		switch c := classes[0]; {
		case c&classYSort != 0 || !uniform(classes):
			b.scatterEach(k, from, from+uint32(len(classes)))
		case c != 0:
			b.copyGroup(k.next[c%classCount], from)
			k.next[c%classCount] += groupSlots
		}
	}
}

func (b *batcher) scatterPlain(k *block, from, to uint32) {
	classes, quads, heights := b.classes[from:to], b.quads[from:to], b.heights
	out, ySorted := b.out, b.ySorted
	for i, c := range classes {
		switch {
		case c == 0:
		case c&classYSort == 0:
			out[k.take(c)] = quads[i]
		default:
			ySorted[k.take(c)] = radix.Pair(heights[from+uint32(i)], from+uint32(i))
		}
	}
}

func (k *block) take(c class) uint32 {
	next := &k.next[c%classCount]
	*next++
	return *next - 1
}

func (b *batcher) gather(_, task int) {
	from, to := buffer.Piece(task, len(b.gathered), grain)
	gatherAround(b.gaps, b.out, b.quads, b.gathered, from, to)
	fence()
}

func gatherPlain(out, quads []Quad, items []radix.Item) {
	out = out[:len(items)]
	for i, item := range items {
		out[i] = quads[item.Value()]
	}
}
