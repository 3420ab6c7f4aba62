// Package stacktest runs code at every distance from the end of a goroutine's stack, so that at
// some of them the stack moves in the middle of it.
package stacktest

import (
	"fmt"
	"sync"
	"testing"
)

// deepest is enough calls of descend to cross several doublings of the stack.
const deepest = 200

// AtEveryDepth calls prepare, and then the function that it returns on a new goroutine, at each
// depth. Other goroutines come and go meanwhile, and scribble on the stacks that it has outgrown.
func AtEveryDepth(t *testing.T, prepare func() (try func() error)) {
	t.Helper()
	for depth := 0; depth <= deepest; depth++ {
		try := prepare()
		var err error
		var running sync.WaitGroup
		running.Go(func() { descend(depth, func() {}) })
		running.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					err = fmt.Errorf("panic: %v", value)
				}
			}()
			descend(depth, func() { err = try() })
		})
		running.Go(func() { descend(deepest-depth, func() {}) })
		running.Wait()
		if err != nil {
			t.Fatalf("at depth %d: %v", depth, err)
		}
	}
}

//go:noinline
func descend(depth int, f func()) int {
	filler := [8]int{-1, -1, -1, -1, -1, -1, -1, -1}
	if depth == 0 {
		f()
		return 0
	}
	return descend(depth-1, f) + filler[depth%8]
}
