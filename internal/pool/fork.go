package pool

import (
	"context"
	"fmt"
	"runtime/debug"
	"runtime/pprof"
	"sync/atomic"
)

// A fork is a run of tasks being handed out, by work stealing. Each worker starts on the same stretch
// of every fork, so that a pass finds in its core's cache what the last pass left there, and then
// steals from the others' stretches.
//
// Its plain fields are read only after a successful claim, and cannot change until that claim is
// finished.
type fork struct {
	stretches    []stretch // by worker
	claimDivisor uint32    // a claim takes what is left in a stretch divided by this, and at least one task
	pending      atomic.Int64
	failure      atomic.Pointer[Panic]
	task         Task
	labels       context.Context
	_            [64]byte // keep neighbouring forks off this cache line
}

// A stretch holds its unclaimed indexes as end << 32 | first.
type stretch struct {
	atomic.Uint64
	_ [56]byte
}

func (f *fork) open(n int, task Task, labels context.Context) { //nolint:revive // the context is data here
	f.task, f.labels = task, labels
	f.pending.Store(int64(n))
	workers := uint64(len(f.stretches))
	for i := range workers {
		f.stretches[i].Store(uint64(n)*(i+1)/workers<<32 | uint64(n)*i/workers)
	}
}

func (f *fork) unclaimed() bool {
	for i := range f.stretches {
		if left := f.stretches[i].Load(); uint32(left) < uint32(left>>32) {
			return true
		}
	}
	return false
}

// work claims and runs tasks until none is left, and reports whether it ran any.
func (f *fork) work(worker int, helping bool) (worked bool) {
	for i := 0; i < len(f.stretches) && f.pending.Load() > 0; {
		first, count := f.stretches[(worker+i)%len(f.stretches)].claim(f.claimDivisor, i == 0)
		if count == 0 {
			i++
			continue
		}
		if helping && !worked && f.labels != nil {
			pprof.SetGoroutineLabels(f.labels)
		}
		worked = true
		f.run(worker, int(first), int(count))
	}
	return worked
}

// claim takes from the front for the stretch's own worker, and from the back for any other. Claims
// start long, which keeps reads sequential, and shrink so that all workers finish together.
func (s *stretch) claim(divisor uint32, own bool) (first, count uint32) {
	for {
		left := s.Load()
		first, end := uint32(left), uint32(left>>32)
		if first >= end {
			return 0, 0
		}
		count = max(1, (end-first)/divisor)
		if own && s.CompareAndSwap(left, left+uint64(count)) {
			return first, count
		}
		if !own && s.CompareAndSwap(left, left-uint64(count)<<32) {
			return end - count, count
		}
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
