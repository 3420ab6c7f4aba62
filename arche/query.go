package arche

import (
	"fmt"
	"slices"
	"sync"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Query selects entities by their components. Asking for a handle, as with [Read], adds a term.
// Make one with [Scope.Query] inside a system, or [World.Query] outside.
type Query struct {
	world *World
	scope *Scope

	required, excluded storage.Bits
	mentioned          storage.Bits         // by any term
	lookedUp           storage.Bits         // by Lookup
	columns            []*storage.Component // that it has handles to
	written            []*storage.Component
	only               []sharedTerm
	changed            []*storage.Component
	due                bool
	rank               func(*storage.Table) int // nil unless the query runs in waves
	grain              int
	serial             bool
	hazard             string // why the query's job cannot run in parallel

	matches matches
	run     fork

	spareLock sync.Mutex
	spare     []*Chunk // for loops, which may nest or run inside parallel jobs
}

// sharedTerm asks for one value of a shared component, by its encoding.
type sharedTerm struct {
	component *storage.Component
	key       string
}

// Terms is something that takes query terms: a [Query], or a [Scope] for the system's own query.
type Terms interface{ query() *Query }

func (q *Query) query() *Query { return q }

// Query returns a new query for use outside systems, as in tests and tools. For it, a chunk has
// changed if it did so since the query last ran.
func (w *World) Query() *Query {
	return &Query{world: w, scope: &Scope{world: w}, grain: ChunkRows}
}

// Require makes the query match only entities that have a T.
func Require[T any](terms Terms) {
	q := terms.query()
	q.required.Add(q.mention(raw.TypeOf[T]()).ID)
}

// Exclude makes the query match only entities that have no T.
func Exclude[T any](terms Terms) {
	q := terms.query()
	q.excluded.Add(q.mention(raw.TypeOf[T]()).ID)
}

// Only makes the query match only entities that have this value of a shared component.
func Only[T any](terms Terms, value T) {
	q := terms.query()
	c := q.mention(raw.TypeOf[T]())
	requireShared(c)
	q.only = append(q.only, sharedTerm{c, string(q.world.store.SharedKey(c, raw.To(&value)))})
}

// Changed requires a T, and skips chunks in which no T has been written, and no row has come or
// gone, since the system last ran. The system's own writes do not count. With several such terms,
// a change to any is enough.
func Changed[T any](terms Terms) {
	Require[T](terms)
	q := terms.query()
	c := q.mention(raw.TypeOf[T]())
	q.scope.declare(c, asComponent, false)
	q.changed = append(q.changed, c)
}

// Due makes the query skip chunks whose [Group] is not due on this tick, and lengthens [Chunk.Dt]
// to the group's period.
func Due(terms Terms) { terms.query().due = true }

// Waves requires the shared component T, and runs the query's chunks in rising order of rank, each
// wave finishing before the next starts. Such a job may write a component and also look it up, in
// entities of earlier waves.
func Waves[T any](terms Terms, rank func(T) int) {
	Require[T](terms)
	q := terms.query()
	c := componentOf[T](q.world)
	requireShared(c)
	q.rank = func(t *storage.Table) int { return rank(*raw.As[T](c.At(t.ID, 0))) }
}

// Grain cuts the query's chunks to at most the given number of rows, so that a job that is heavy
// for each row spreads over the workers. Changed then leaves out what this run has written.
func Grain(terms Terms, rows int) { terms.query().grain = min(max(rows, 1), ChunkRows) }

// Serial runs the query's chunks one after another, so that its job may share variables, write
// resources and edit other entities.
func Serial(terms Terms) { terms.query().serial = true }

func (q *Query) mention(t raw.Type) *storage.Component {
	c := q.world.types.get(t)
	q.mentioned.Add(c.ID)
	q.matches = matches{}
	return c
}

func (q *Query) unsafeInParallel(format, name string) {
	if q.hazard == "" {
		q.hazard = fmt.Sprintf(format, name)
	}
}

// checkParallel returns an error if the query's chunks would race with each other.
func (q *Query) checkParallel() error {
	for _, c := range q.written {
		if q.rank == nil && q.lookedUp.Has(c.ID) {
			q.unsafeInParallel("writes %s while looking it up in other entities; split the system in two", c.Name)
		}
	}
	if q.serial || q.hazard == "" {
		return nil
	}
	return fmt.Errorf("its parallel job %s, or mark it with Serial", q.hazard)
}

// wholeTables returns the tables for a batch operation.
func (q *Query) wholeTables() []*storage.Table {
	if q.due || len(q.changed) > 0 {
		panic("arche: a batch operation takes whole tables; use a query without Changed or Due")
	}
	q.run.tables = q.run.tables[:0]
	for _, t := range q.matching() {
		if len(t.Entities) > 0 {
			q.run.tables = append(q.run.tables, t)
		}
	}
	return q.run.tables
}

// Len returns how many entities match, whether or not they are due or have changed.
func (q *Query) Len() int {
	n := 0
	for _, t := range q.matching() {
		n += len(t.Entities)
	}
	return n
}

// Reshaped reports whether a matching entity has come, gone or changed row since the system last
// ran. While it is false, data that a system keeps by [Chunk.Offset] still lines up.
func (q *Query) Reshaped() bool {
	return q.scope.missedDeparture() || slices.ContainsFunc(q.matching(), q.scope.seesReshaped)
}

// Chunks loops over the query's chunks on the calling goroutine: for c := range q.Chunks. Inside a
// parallel job, send events and commands with the job's own chunk rather than with these.
func (q *Query) Chunks(yield func(*Chunk) bool) {
	c := q.borrowChunk()
	defer q.giveBack(c)
	q.begin()
	defer q.end()
	*c = q.scope.baseChunk
	c.query, c.index = q, 0
	for span := range q.spans {
		c.span = span
		if !yield(c) {
			return
		}
		c.index++
	}
}

func (q *Query) borrowChunk() *Chunk {
	q.spareLock.Lock()
	defer q.spareLock.Unlock()
	if n := len(q.spare) - 1; n >= 0 {
		c := q.spare[n]
		q.spare = q.spare[:n]
		return c
	}
	return new(Chunk)
}

func (q *Query) giveBack(c *Chunk) {
	q.spareLock.Lock()
	defer q.spareLock.Unlock()
	q.spare = append(q.spare, c)
}

// begin and end bracket a loop or a run. A query outside any system keeps its own time.
func (q *Query) begin() {
	w, s := q.world, q.scope
	if w.iterating.Add(1) == 1 && s.system == nil && !w.inJobs {
		s.start(0, 1/float32(w.rate), 0)
		w.store.Clock++
	}
}

func (q *Query) end() {
	w, s := q.world, q.scope
	if w.iterating.Add(-1) == 0 && s.system == nil && !w.inJobs {
		s.finish()
	}
}
