package arche

// Reducer is a handle for combining parts from parallel chunks into a resource.
type Reducer[P any] struct{ sink *reduction[P] }

type reduction[P any] struct {
	lanes lanes[P]
	fold  func(P)
}

// Reduce lets a system's jobs contribute to the resource R. When a run of chunks ends, fold gets
// each part in chunk order, so even a sum of floats is the same on any number of workers.
func Reduce[R, P any](s *Scope, fold func(total *R, part P)) Reducer[P] {
	c := componentOf[R](s.world)
	s.declare(c, asResource, true)
	total := resourceOf[R](c)
	r := &reduction[P]{fold: func(part P) { fold(total, part) }}
	r.lanes.init(s.world)
	s.sinks = append(s.sinks, r)
	s.buffers = append(s.buffers, &r.lanes)
	return Reducer[P]{r}
}

// Add contributes a part. It is cheapest to sum a chunk in a local variable and add that once.
func (r Reducer[P]) Add(c *Chunk, part P) { r.sink.lanes.add(c, part) }

func (r *reduction[P]) drain() {
	for parts := range r.lanes.drain {
		for _, part := range parts {
			r.fold(part)
		}
	}
}

func (r *reduction[P]) commit() {}

// Scratch is a handle to memory that each worker has to itself.
type Scratch[T any] struct{ byWorker []padded[T] }

// padded keeps each worker's value off its neighbour's cache line, to avoid false sharing.
type padded[T any] struct {
	value T
	_     [64]byte
}

// PerWorker gives each worker its own T, to reuse from chunk to chunk. What a chunk finds in it
// differs from run to run, so results must not depend on that.
func PerWorker[T any](s *Scope) Scratch[T] {
	return Scratch[T]{make([]padded[T], s.world.Workers())}
}

// In returns the T of the worker that runs c.
func (s Scratch[T]) In(c *Chunk) *T { return &s.byWorker[c.worker].value }
