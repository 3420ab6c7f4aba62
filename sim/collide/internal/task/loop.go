// Package task runs the parallel loops of the collision stages, without allocating.
package task

import (
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/grid"
)

// A Block is one task's share of a loop.
type Block struct {
	Index    int // among the loop's blocks
	From, To int
	Worker   int // for choosing scratch memory; results must not depend on it
}

// A Loop runs the methods of a stage in parallel. It calls them through one lasting closure, since
// a new one for each run would allocate.
type Loop[Stage any] struct {
	runner  grid.Runner
	call    func(worker, i int)
	method  func(*Stage, Block)
	n, size int
}

// NewLoop returns a loop over the methods of stage.
func NewLoop[Stage any](runner grid.Runner, stage *Stage) *Loop[Stage] {
	l := &Loop[Stage]{runner: runner}
	l.call = func(worker, i int) {
		from, to := buffer.Piece(i, l.n, l.size)
		l.method(stage, Block{i, from, to, worker})
	}
	return l
}

// Run cuts n things into blocks of the given size, calls method for each, and waits.
func (l *Loop[Stage]) Run(n, size int, method func(*Stage, Block)) {
	l.n, l.size, l.method = n, size, method
	l.runner.Parallel(buffer.Pieces(n, size), l.call)
}
