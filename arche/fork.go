package arche

import (
	"fmt"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/pool"
)

// A Job is the work of a system or a query on one chunk.
type Job func(c *Chunk)

// span is a run of rows within one chunk of a table.
type span struct {
	table  *storage.Table
	lo, hi int
	offset int // rows in the spans before it
}

// fork is the state of one fork-join run of a query. Its memory is reused from run to run.
type fork struct {
	spans  []span
	tables []*storage.Table
	before []storage.Stamp // see stampsBefore
	chunks []paddedChunk   // by worker
	job    Job
	first  int // the span at which the running wave starts
	order  int // the sending order of span 0
	task   pool.Task
}

// paddedChunk keeps each worker's Chunk off its neighbour's cache line, to avoid false sharing.
type paddedChunk struct {
	Chunk
	_ [64]byte
}

// spans cuts the query into its units of work. The cut depends on the data alone, never on the
// number of workers.
func (q *Query) spans(yield func(span) bool) {
	offset := 0
	for _, t := range q.matching() {
		if len(t.Entities) == 0 || q.due && !q.isDue(t) {
			continue
		}
		for start := 0; start < len(t.Entities); start += ChunkRows {
			if len(q.changed) > 0 && !q.anyChanged(t, start/ChunkRows) {
				continue
			}
			end := min(start+ChunkRows, len(t.Entities))
			for lo := start; lo < end; lo += q.grain {
				hi := min(lo+q.grain, end)
				if !yield(span{t, lo, hi, offset}) {
					return
				}
				offset += hi - lo
			}
		}
	}
}

func (q *Query) isDue(t *storage.Table) bool {
	return q.world.schedule.idle == 0 && Group(t.Group).Due(q.world.core.Tick)
}

func (q *Query) anyChanged(t *storage.Table, chunk int) bool {
	since := q.since(t)
	for _, c := range q.changed {
		if c.LastChange(t, chunk) > since {
			return true
		}
	}
	return false
}

// since returns when the query last had the chance to visit t.
func (q *Query) since(t *storage.Table) storage.Stamp {
	if q.due && t.Group.Period > 1 {
		return q.scope.ran.ByTick[(q.world.core.Tick-int64(t.Group.Period))&(storage.MaxPeriod-1)]
	}
	return q.scope.ran.Last
}

// Run calls job for every chunk, in parallel, and waits. Make the job once, in Setup: a function
// literal written in the call allocates.
func (q *Query) Run(job Job) {
	s, f := q.scope, &q.run
	if f.task == nil {
		q.prepare()
	}
	q.begin()
	defer q.end()
	f.spans = f.spans[:0]
	for span := range q.spans {
		f.spans = append(f.spans, span)
	}
	s.enterFork()
	defer s.leaveFork()
	f.job, f.order = job, s.baseChunk.order+1
	f.before = q.stampsBefore(f.before[:0])
	for i := range f.chunks {
		f.chunks[i].Chunk = s.baseChunk
		f.chunks[i].query, f.chunks[i].worker, f.chunks[i].subdivided = q, i, len(f.before) > 0
	}
	for f.first = 0; f.first < len(f.spans); {
		n := q.waveLen(f.spans[f.first:])
		if q.serial {
			for i := range n {
				f.task(s.baseChunk.worker, i)
			}
		} else {
			q.world.pool.Run(s.baseChunk.worker, n, f.task)
		}
		f.first += n
	}
	s.baseChunk.order = f.order + len(f.spans)
	s.drain()
}

// stampsBefore notes, for each span, when each written component last changed. The parts of a finely
// cut chunk share a stamp, so whether one saw another's write would depend on which ran first.
func (q *Query) stampsBefore(stamps []storage.Stamp) []storage.Stamp {
	if q.grain == ChunkRows || q.serial {
		return stamps
	}
	for _, span := range q.run.spans {
		for _, c := range q.written {
			stamps = append(stamps, c.LastChange(span.table, span.lo/ChunkRows))
		}
	}
	return stamps
}

func (q *Query) prepare() {
	if err := q.checkParallel(); err != nil {
		panic(fmt.Sprintf("arche: the query cannot run: %v", err))
	}
	f := &q.run
	f.chunks = make([]paddedChunk, q.world.Workers())
	f.task = func(worker, i int) {
		c := &f.chunks[worker].Chunk
		c.index = f.first + i
		c.span, c.order = f.spans[c.index], f.order+c.index
		if c.index%lookAhead == 0 && len(c.table.Entities) < thinRows {
			q.prefetch(f.spans[c.index:])
		}
		f.job(c)
	}
}

// waveLen returns how many spans at the start of rest may run together.
func (q *Query) waveLen(rest []span) int {
	if q.rank != nil {
		for i := 1; i < len(rest); i++ {
			if rest[i].table != rest[i-1].table && q.rank(rest[i].table) != q.rank(rest[0].table) {
				return i
			}
		}
	}
	return len(rest)
}

// Parallel calls task for each index below n on the world's workers, and waits. It is for the
// passes of a system that are not over entities. No two tasks run on one worker at once. For the
// same result on any machine, n and what each index does must not depend on the workers.
func (s *Scope) Parallel(n int, task func(worker, index int)) {
	s.enterFork()
	defer s.leaveFork()
	s.world.pool.Run(s.baseChunk.worker, n, task)
}

func (s *Scope) enterFork() {
	if s.forked {
		panic("arche: Run or Parallel inside a parallel job; loop over Chunks instead")
	}
	s.forked = true
}

func (s *Scope) leaveFork() { s.forked = false }
