package pool

import (
	"sync/atomic"
	"testing"
	"time"
)

func TestEveryTaskRunsOnceAndNoWorkerIsInTwoPlaces(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		p := New(workers)
		busy := make([]atomic.Bool, workers)
		for round := range 300 {
			if round%50 == 0 {
				time.Sleep(5 * spinTime) // so that some forks meet parked workers
			}
			runs := make([][100]int, round%5)
			p.RunOuter(len(runs), func(owner, i int) {
				p.Run(owner, len(runs[i]), func(worker, j int) {
					if busy[worker].Swap(true) {
						t.Errorf("worker %d was entered twice", worker)
					}
					runs[i][j]++
					busy[worker].Store(false)
				})
			})
			for _, inner := range runs {
				for _, n := range inner {
					if n != 1 {
						t.Fatalf("a task ran %d times", n)
					}
				}
			}
		}
		p.Close()
	}
}
