package grid

import "example.com/throng/internal/pool"

// A Runner runs loops in parallel. A system's scope is one, and so is a [Pool].
type Runner interface {
	// Workers returns how many calls may be under way at once.
	Workers() int
	// Parallel calls task once for each i below n, and waits for all. Calls that overlap in time
	// are given different workers, each below Workers.
	Parallel(n int, task func(worker, i int))
}

// Pool is a Runner for use without a world. It serves one caller at a time.
type Pool struct{ pool *pool.Pool }

// NewPool starts a pool of the given number of workers, the caller included; 0 means GOMAXPROCS.
func NewPool(workers int) *Pool { return &Pool{pool.New(workers)} }

// Workers returns the number of workers.
func (p *Pool) Workers() int { return p.pool.Workers() }

// Parallel calls task for each i below n, and waits.
func (p *Pool) Parallel(n int, task func(worker, i int)) { p.pool.Run(0, n, task) }

// Close stops the workers.
func (p *Pool) Close() { p.pool.Close() }

// scratch is one worker's own memory. It is small and of a fixed size, so many workers cost little.
type scratch struct {
	runs    []run
	wide    bool // the runs' boxes are wider than maxWidthSteps, so the quantized test cannot be used
	hits    []hit
	pairs   []Pair
	current task
	_       [64]byte // keep neighbours off this cache line
}

// forker holds the stage being run, so that one closure serves every fork and none allocates.
type forker struct {
	scratch []scratch
	stage   func(g *Grid, s *scratch, i int)
	call    func(worker, i int)
}

func (g *Grid) prepareWorkers() {
	workers := 1
	if g.Runner != nil {
		workers = g.Runner.Workers()
	}
	for len(g.scratch) < workers {
		g.scratch = append(g.scratch, scratch{})
	}
	if g.call == nil {
		g.call = func(worker, i int) { g.stage(g, &g.scratch[worker], i) }
	}
}

func (g *Grid) fork(n int, stage func(g *Grid, s *scratch, i int)) {
	g.stage = stage
	if g.Runner != nil {
		g.Runner.Parallel(n, g.call)
		return
	}
	for i := range n {
		g.call(0, i)
	}
}
