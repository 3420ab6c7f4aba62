package collide

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
)

func TestAViewCacheGivesEachMemberItsOwnViews(t *testing.T) {
	r, total := rand.New(rand.NewPCG(1, 2)), 0
	want := make([][]Contact, 600)
	for slot := range want {
		for range []int{0, 1, 7, pageSlack, pageSlack + 1}[r.IntN(5)] {
			want[slot] = append(want[slot], Contact{Depth: float32(total)})
			total++
		}
	}
	var cache viewCache
	ask := func(slot int) []Contact {
		if views, ok := cache.find(slot); ok {
			return views
		}
		start, views := cache.reserve(len(want[slot]))
		views = append(views, want[slot]...)
		cache.keep(slot, start, len(views))
		return views
	}
	for range 2 {
		cache.reset(len(want), total)
		var jobs sync.WaitGroup
		for range 3 {
			jobs.Go(func() {
				got := make([][]Contact, len(want))
				for slot := range got {
					got[slot] = ask(slot)
				}
				if !slices.EqualFunc(got, want, slices.Equal) {
					t.Error("some member has the wrong views")
				}
			})
		}
		jobs.Wait()
	}
}

func TestAViewCacheTakesMemoryOnlyForWhatIsAsked(t *testing.T) {
	var cache viewCache
	cache.reset(1000, 100*pageViews)
	cache.reserve(6)
	for i := range cache.pages {
		if taken := cache.pages[i].Load() != nil; taken != (i == 0) {
			t.Errorf("page %d is taken: %v", i, taken)
		}
	}
}
