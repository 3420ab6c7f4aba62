package arche

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Query selects entities by their components. Asking for a handle, as with [Read], adds a term.
// Make one with [Scope.Query] inside a system, or [World.Query] outside.
type Query struct {
	world *World
	scope *Scope

	required, excluded bitset
	mentioned          bitset
	written, found     bitset
	only               []part
	changed            []*component
	due                bool
	rank               func(*table) int // nil unless the query runs in waves
	grain              int
	serial             bool
	hazard             string // why the query's job cannot run in parallel

	tables []*table // the matching ones, in order
	seen   int      // how many of the world's tables have been tried
	run    fork

	spareLock sync.Mutex
	spare     []*Chunk // for loops, which may nest or run inside parallel jobs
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
	q.required.add(q.mention(kindOf[T]{}).id)
}

// Exclude makes the query match only entities that have no T.
func Exclude[T any](terms Terms) {
	q := terms.query()
	q.excluded.add(q.mention(kindOf[T]{}).id)
}

// Only makes the query match only entities that have this value of a shared component.
func Only[T any](terms Terms, value T) {
	q := terms.query()
	c := q.mention(kindOf[T]{})
	c.requireShared()
	q.only = append(q.only, part{c, q.world.sharedID(c, With(value).data)})
}

// Changed requires a T, and skips chunks in which no T has been written, and no row has come or
// gone, since the system last ran. The system's own writes do not count. With several such terms,
// a change to any is enough.
func Changed[T any](terms Terms) {
	Require[T](terms)
	q := terms.query()
	c := q.mention(kindOf[T]{})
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
	s := storeOf[T](q.world)
	s.requireShared()
	q.rank = func(t *table) int { return rank(s.columns[t.id][0]) }
}

// Grain cuts the query's chunks to at most the given number of rows, so that a job that is heavy
// for each row spreads over the workers.
func Grain(terms Terms, rows int) { terms.query().grain = min(max(rows, 1), ChunkRows) }

// Serial runs the query's chunks one after another, so that its job may share variables, write
// resources and edit other entities.
func Serial(terms Terms) { terms.query().serial = true }

func (q *Query) mention(k kind) *component {
	c := q.world.component(k)
	q.mentioned.add(c.id)
	q.tables, q.seen = nil, 0
	return c
}

func (q *Query) unsafeInParallel(format, name string) {
	if q.hazard == "" {
		q.hazard = fmt.Sprintf(format, name)
	}
}

// checkParallel returns an error if the query's chunks would race with each other.
func (q *Query) checkParallel() error {
	for _, c := range q.world.types.byName {
		if q.rank == nil && q.written.has(c.id) && q.found.has(c.id) {
			q.unsafeInParallel("writes %s while looking it up in other entities; split the system in two", c.name)
		}
	}
	if q.serial || q.hazard == "" {
		return nil
	}
	return fmt.Errorf("its parallel job %s, or mark it with Serial", q.hazard)
}

func (q *Query) matches(t *table) bool {
	disabled := q.world.types.find(kindOf[Disabled]{})
	if !t.mask.covers(q.required) || t.mask.meets(q.excluded) || t.has(disabled) && !q.mentioned.has(disabled.id) {
		return false
	}
	return !slices.ContainsFunc(q.only, func(p part) bool { return !slices.Contains(t.parts, p) })
}

// matching returns the query's tables, after trying any that are new.
func (q *Query) matching() []*table {
	if q.seen != len(q.world.tables) {
		q.refresh()
	}
	return q.tables
}

func (q *Query) refresh() {
	for _, t := range q.world.tables[max(q.seen, nowhere+1):] {
		if q.matches(t) {
			at, _ := slices.BinarySearchFunc(q.tables, t, q.compare)
			q.tables = slices.Insert(q.tables, at, t)
		}
	}
	q.seen = len(q.world.tables)
}

func (q *Query) compare(a, b *table) int {
	if q.rank != nil && q.rank(a) != q.rank(b) {
		return cmp.Compare(q.rank(a), q.rank(b))
	}
	return strings.Compare(a.key, b.key)
}

// wholeTables returns the tables for a batch operation.
func (q *Query) wholeTables() []*table {
	if q.due || len(q.changed) > 0 {
		panic("arche: a batch operation takes whole tables; use a query without Changed or Due")
	}
	q.run.tables = q.run.tables[:0]
	for _, t := range q.matching() {
		if len(t.entities) > 0 {
			q.run.tables = append(q.run.tables, t)
		}
	}
	return q.run.tables
}

// Len returns how many entities match, whether or not they are due or have changed.
func (q *Query) Len() int {
	n := 0
	for _, t := range q.matching() {
		n += len(t.entities)
	}
	return n
}

// Reshaped reports whether a matching entity has come, gone or changed row since the system last
// ran. While it is false, data that a system keeps by [Chunk.Offset] still lines up.
func (q *Query) Reshaped() bool {
	return slices.ContainsFunc(q.matching(), func(t *table) bool { return t.reshaped > q.scope.ran.Last })
}

// Chunks loops over the query's chunks on the calling goroutine: for c := range q.Chunks. Inside a
// parallel job, send events and commands with the job's own chunk rather than with these.
func (q *Query) Chunks(yield func(*Chunk) bool) {
	c := q.borrowChunk()
	defer q.giveBack(c)
	q.begin()
	defer q.end()
	*c = q.scope.outer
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
		w.clock++
	}
}

func (q *Query) end() {
	w, s := q.world, q.scope
	if w.iterating.Add(-1) == 0 && s.system == nil && !w.inJobs {
		s.finish()
	}
}
