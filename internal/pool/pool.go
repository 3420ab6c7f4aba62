// Package pool runs numbered tasks on persistent workers.
package pool

import (
	"context"
	"math"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"time"

	"example.com/throng/internal/clock"
)

// spinTime is how long an idle worker looks for work before it parks. With less, it sleeps through the
// serial parts of a frame, and is late for each fork after one. With more, it wastes power between frames.
const spinTime = 500 * time.Microsecond

// A Task is one numbered piece of a fork, run by the given worker.
type Task func(worker, index int)

// Pool is a set of workers. The goroutine that calls it is worker 0, and works too.
type Pool struct {
	outer   fork // tasks that may themselves fork
	workers []worker
	parked  atomic.Int32
	closed  atomic.Bool
	exited  sync.WaitGroup
}

type worker struct {
	fork   fork // the fork that this worker has started, if any
	asleep atomic.Bool
	wake   chan struct{}
	labels context.Context
}

// New starts a pool of n workers, the caller included; 0 means GOMAXPROCS, less any [Spare].
func New(n int) *Pool {
	if n <= 0 {
		n = defaultWorkers()
	}
	p := &Pool{workers: make([]worker, n)}
	p.outer = fork{stretches: make([]stretch, n), claimDivisor: math.MaxUint32}
	for id := range n {
		p.workers[id].fork = fork{stretches: make([]stretch, n), claimDivisor: 4}
	}
	for id := 1; id < n; id++ {
		p.workers[id].wake = make(chan struct{}, 1)
		p.exited.Go(func() { p.serve(id) })
	}
	preallocateWaitRecords(min(n, runtime.GOMAXPROCS(0)) - 1)
	return p
}

// preallocateWaitRecords keeps parking from allocating later. The runtime takes a record from one
// processor's cache when a goroutine blocks, and returns it to the cache of the processor that
// wakes it, so it allocates until the caches of 128 are full. Blocking many at once fills them now.
func preallocateWaitRecords(processors int) {
	var started, finished sync.WaitGroup
	release := make(chan struct{})
	for range 256 * processors {
		started.Add(1)
		finished.Go(func() {
			started.Done()
			<-release
		})
	}
	started.Wait()
	close(release)
	finished.Wait()
}

// Workers returns the number of workers, the caller included.
func (p *Pool) Workers() int { return len(p.workers) }

// Close stops the workers and waits for them. Later forks run on the caller alone.
func (p *Pool) Close() {
	p.closed.Store(true)
	p.wakeWorkers(len(p.workers))
	p.exited.Wait()
}

// Label names the profile samples of a worker, and of those who help with its forks.
func (p *Pool) Label(worker int, labels context.Context) { //nolint:revive // the context is data here, not a deadline
	p.workers[worker].labels = labels
	pprof.SetGoroutineLabels(labels)
}

// Run calls task for each index below n and waits. owner is the worker that calls it. The tasks
// must not fork again.
func (p *Pool) Run(owner, n int, task Task) {
	if n <= 1 || len(p.workers) == 1 {
		for i := range n {
			task(owner, i)
		}
		return
	}
	w := &p.workers[owner]
	w.fork.open(n, task, w.labels)
	p.wakeWorkers(n - 1)
	w.fork.work(owner, false)
	// The owner only waits: helping elsewhere would re-enter its per-worker scratch.
	for wait := (waiter{}); w.fork.pending.Load() > 0; {
		wait.spin()
	}
	w.fork.rethrow()
}

// RunOuter is Run on worker 0 for tasks that may call Run.
func (p *Pool) RunOuter(n int, task Task) {
	p.outer.open(n, task, nil)
	p.wakeWorkers(n - 1)
	for wait := (waiter{}); p.outer.pending.Load() > 0; {
		if p.help(0) {
			wait = waiter{}
		}
		wait.spin()
	}
	p.outer.rethrow()
}

func (p *Pool) serve(id int) {
	w := &p.workers[id]
	for !p.closed.Load() {
		if p.spin(id) {
			continue
		}
		p.parked.Add(1)
		w.asleep.Store(true)
		// A fork opened before the flag was set would not have woken us, so look once more.
		if (p.hasWork() || p.closed.Load()) && w.asleep.CompareAndSwap(true, false) {
			p.parked.Add(-1)
			continue
		}
		<-w.wake
	}
}

// spin looks for work for a while, and reports whether it found any.
func (p *Pool) spin(id int) bool {
	start := clock.Now()
	for spins := 1; spins%64 != 0 || clock.Since(start) < spinTime; spins++ {
		if p.help(id) {
			return true
		}
		relax(spins)
	}
	return false
}

func (p *Pool) help(id int) bool {
	helped := p.outer.work(id, false)
	for i := range p.workers {
		helped = p.workers[i].fork.work(id, true) || helped
	}
	return helped
}

func (p *Pool) hasWork() bool {
	for i := range p.workers {
		if p.workers[i].fork.unclaimed() {
			return true
		}
	}
	return p.outer.unclaimed()
}

// wakeWorkers wakes up to n parked workers.
func (p *Pool) wakeWorkers(n int) {
	for id := 1; id < len(p.workers) && n > 0 && p.parked.Load() > 0; id++ {
		if w := &p.workers[id]; w.asleep.CompareAndSwap(true, false) {
			p.parked.Add(-1)
			w.wake <- struct{}{}
			n--
		}
	}
}

// relax yields now and then, so that waiting works with more workers than cores.
func relax(spins int) {
	if spins%1024 == 1023 {
		runtime.Gosched()
	}
}

// yieldEvery is how long the owner of a fork waits before it gives up its processor, in case a helper
// needs that to finish. The owner is often locked to the window's thread, and then each yield passes the
// processor to another thread and back. With much less, that leaves two workers on one core for whole frames.
const yieldEvery = 2 * time.Millisecond

// A waiter is one wait for a fork's helpers.
type waiter struct {
	spins int
	since time.Time
}

func (w *waiter) spin() {
	const spinsPerLook = 1024 // at the clock
	w.spins++
	switch {
	case w.spins%spinsPerLook != 0:
	case w.spins == spinsPerLook:
		w.since = clock.Now()
	case clock.Since(w.since) > yieldEvery:
		runtime.Gosched()
		w.spins = 0
	}
}
