package pool

import (
	"context"
	"fmt"
	"runtime/debug"
	"runtime/pprof"
	"sync/atomic"
)

// A fork is a run of tasks being handed out. Its plain fields are read only after a successful
// claim, and cannot change until that claim is finished.
type fork struct {
	state   atomic.Uint64 // task count << 32 | next unclaimed index
	shares  atomic.Uint32 // a claim takes this fraction of what is left
	pending atomic.Int64
	failure atomic.Pointer[Panic]
	task    Task
	labels  context.Context
	_       [64]byte // keep neighbouring forks off this cache line
}

func (f *fork) open(n, shares int, task Task, labels context.Context) { //nolint:revive // the context is data here
	f.task, f.labels = task, labels
	f.shares.Store(uint32(shares))
	f.pending.Store(int64(n))
	f.state.Store(uint64(n) << 32)
}

func (f *fork) unclaimed() bool {
	state := f.state.Load()
	return uint32(state) < uint32(state>>32)
}

// work claims and runs tasks until none is left, and reports whether it ran any. Claims start long,
// which keeps a worker's memory reads sequential, and shrink so that all finish together.
func (f *fork) work(worker int, guest bool) (worked bool) {
	for {
		state := f.state.Load()
		next, n := uint32(state), uint32(state>>32)
		if next >= n {
			return worked
		}
		count := max(1, (n-next)/f.shares.Load())
		if !f.state.CompareAndSwap(state, state+uint64(count)) {
			continue
		}
		if guest && !worked && f.labels != nil {
			pprof.SetGoroutineLabels(f.labels)
		}
		worked = true
		f.run(worker, int(next), int(count))
	}
}

func (f *fork) run(worker, first, count int) {
	defer func() {
		if value := recover(); value != nil {
			f.failure.CompareAndSwap(nil, Caught(value))
		}
		f.pending.Add(int64(-count))
	}()
	for i := range count {
		f.task(worker, first+i)
	}
}

func (f *fork) rethrow() {
	if f.failure.Load() != nil {
		panic(f.failure.Swap(nil))
	}
}

// Panic is what a fork panics with when one of its tasks did.
type Panic struct {
	Value any // as given to panic
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

// Caught pairs a recovered value with the current stack, unless it already has its own.
func Caught(value any) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	return &Panic{Value: value, Stack: debug.Stack()}
}
