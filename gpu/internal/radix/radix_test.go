package radix

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/internal/memtest"
	"example.com/throng/internal/pool"
)

func sorterOn(t testing.TB, workers int) *Sorter {
	p := pool.New(workers)
	t.Cleanup(p.Close)
	return NewSorter(func(n int, task func(worker, index int)) { p.Run(0, n, task) }, workers)
}

func randomItems(random *rand.Rand, n int, keyBits uint32) []Item {
	items := make([]Item, n)
	for i := range items {
		items[i] = Pair(random.Uint32()&keyBits, random.Uint32())
	}
	return items
}

func TestSortEqualsAStableComparisonSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, workers := range []int{1, 3} {
		sorter := sorterOn(t, workers)
		for _, n := range []int{0, 1, minRadixItems - 1, minRadixItems, 1000, 3*minBlock + 7, cachedItems + 5} {
			for _, keyBits := range []uint32{0, 3, 0xffffffff, 0xff000001, 0x80c0ffff, 0x000ff000} {
				items := randomItems(random, n, keyBits)
				want := slices.Clone(items)
				slices.SortStableFunc(want, func(a, b Item) int { return cmp.Compare(a>>32, b>>32) })
				if got, _ := sorter.Sort(items, make([]Item, n)); !slices.Equal(got, want) {
					t.Errorf("%d items with key bits %#x are out of order on %d workers", n, keyBits, workers)
				}
			}
		}
	}
}

func TestSortAllocatesNothing(t *testing.T) {
	sorter := sorterOn(t, 2)
	items, spare := randomItems(rand.New(rand.NewPCG(1, 2)), 3*minBlock, 0xffffffff), make([]Item, 3*minBlock)
	memtest.Steady(t, 5, func() { sorter.Sort(items, spare) })
}
