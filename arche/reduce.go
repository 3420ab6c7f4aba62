package arche

// Reducer is a handle for combining parts from parallel chunks into a resource.
type Reducer[P any] struct{ sink *reduction[P] }

type reduction[P any] struct {
	lanes lanes[P]
	parts []P
	fold  func(P)
}

// Reduce lets a system's jobs contribute to the resource R. When a run of chunks ends, fold gets
// each part in chunk order, so even a sum of floats is the same on any number of workers.
func Reduce[R, P any](s *Scope, fold func(total *R, part P)) Reducer[P] {
	store := storeOf[R](s.world)
	s.declare(&store.component, asResource, true)
	total := store.ensureResource()
	r := &reduction[P]{lanes: newLanes[P](s), fold: func(part P) { fold(total, part) }}
	s.sinks = append(s.sinks, r)
	return Reducer[P]{r}
}

// Add contributes a part. It is cheapest to sum a chunk in a local variable and add that once.
func (r Reducer[P]) Add(c *Chunk, part P) { r.sink.lanes.add(c, part) }

func (r *reduction[P]) drain() {
	r.parts = r.lanes.drainTo(r.parts[:0])
	for _, part := range r.parts {
		r.fold(part)
	}
}

func (r *reduction[P]) commit() {}

// Scratch is a handle to memory that each worker has to itself.
type Scratch[T any] struct{ byWorker []padded[T] }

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
