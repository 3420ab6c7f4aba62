package arche

import (
	"errors"
	"fmt"

	"example.com/throng/arche/internal/savefile"
	"example.com/throng/arche/internal/storage"
)

// Scope is where a system's Setup asks for handles. Each handle tells the scheduler what the
// system reads and writes, so nothing is declared twice.
//
// Terms given to the Scope itself make up the system's own query, and its job runs on each chunk of
// that, in parallel. With no such terms the job runs once a turn, and may run the queries from
// [Scope.Query] as it likes.
type Scope struct {
	world     *World
	system    *system // nil for a query outside any system
	mainQuery *Query  // made of the terms given to the Scope itself; nil after Setup if there were none

	queries, needed []*Query
	reads, writes   storage.Bits
	alone           bool // runs by itself, on the caller's goroutine
	exclusive       bool
	err             error
	sealed          bool // Setup has returned

	sinks     []sink
	buffers   []workBuffer // the sinks and the commands
	commands  *commandBuffer
	cursors   []*cursor
	lookups   []*storage.Component
	before    []func()
	onClose   []func()
	onRestore []func()
	onRewind  []func()

	aroundSteps []func()

	salt      uint64 // from the system's name, for Chunk.Rand
	ran       savefile.History
	baseChunk Chunk // the job's context outside any run of chunks
	forked    bool  // a Run or a Parallel is under way
}

// sink is a handle that gathers from workers.
type sink interface {
	drain()  // after each run of chunks
	commit() // on the caller's goroutine, after the system
}

// workBuffer keeps what jobs have sent, in memory that it reuses.
type workBuffer interface {
	discard() // after a panic, so that nothing of that tick reaches a later one
	review()  // now and then, to give back memory
}

// role is what a type serves as. The same type in two roles is two things to the scheduler.
type role int

const (
	asComponent role = iota
	asResource
	asEvent
	roles
)

func (r role) of(c *storage.Component) int { return c.ID*int(roles) + int(r) }

func (s *Scope) query() *Query { return s.mainQuery }

// Query returns a further query for the system's job to run or loop over.
func (s *Scope) Query() *Query {
	q := &Query{world: s.world, scope: s, grain: ChunkRows}
	s.queries = append(s.queries, q)
	return q
}

// Needs skips the system while q matches no entity.
func (s *Scope) Needs(q *Query) { s.needed = append(s.needed, q) }

// World makes the system exclusive, and returns the world for it to use freely. It then runs with
// no other system beside it. A per-frame system may not be exclusive.
func (s *Scope) World() *World {
	if s.perFrame() {
		s.refuse("it runs per frame but asks for the whole world; use handles")
	}
	s.exclusive, s.alone = true, true
	s.mainQuery.unsafeInParallel("has the whole %s; use handles", "world")
	return s.world
}

// OnCaller runs the system with no other beside it, on the goroutine that called Step or Frame,
// as OpenGL needs. Its queries still run in parallel.
func (s *Scope) OnCaller() { s.alone = true }

// Before calls prepare at the start of each of the system's turns, ahead of its job. It may run
// the system's further queries.
func (s *Scope) Before(prepare func()) { s.before = append(s.before, prepare) }

// OnClose calls release when the world is closed.
func (s *Scope) OnClose(release func()) { s.onClose = append(s.onClose, release) }

// OnRestore calls drop after every restore and load, for a system to forget what it has cached. A
// per-frame system that asks for it starts afresh after a rollback too: it gets the events of those ticks
// again, and what it had written is not put back. See [Scope.OnRewind].
func (s *Scope) OnRestore(drop func()) { s.onRestore = append(s.onRestore, drop) }

// Fail makes [World.AddSystems] return err, as for a bad setting.
func (s *Scope) Fail(err error) { s.err = errors.Join(s.err, err) }

// Name is [World.Name].
func (s *Scope) Name(text string) Name { return s.world.Name(text) }

// Text is [World.Text].
func (s *Scope) Text(name Name) string { return s.world.Text(name) }

// Alive is [World.Alive].
func (s *Scope) Alive(e Entity) bool { return s.world.Alive(e) }

// Entities is [World.Len].
func (s *Scope) Entities() int { return s.world.Len() }

// IndexLimit returns a number above every [Entity.Index], for sizing a slice.
func (s *Scope) IndexLimit() int { return len(s.world.store.Slots) }

// Systems is [World.Systems].
func (s *Scope) Systems(yield func(SystemInfo) bool) { s.world.Systems(yield) }

// Warn is [World.Warn].
func (s *Scope) Warn(err error) { s.world.Warn(err) }

// Workers is [World.Workers].
func (s *Scope) Workers() int { return s.world.Workers() }

// TickRate is [World.TickRate].
func (s *Scope) TickRate() int { return s.world.rate }

func (s *Scope) perFrame() bool { return s.system != nil && s.system.Phase == Output }

func (s *Scope) refuse(format string, args ...any) { s.Fail(fmt.Errorf(format, args...)) }

func (s *Scope) declare(c *storage.Component, as role, write bool) {
	if s.sealed {
		panic(fmt.Sprintf("arche: system %q asks for %s after its Setup; ask for every handle there", s.system.Name, c.Name))
	}
	if !write {
		s.reads.Add(as.of(c))
		return
	}
	s.writes.Add(as.of(c))
	if s.perFrame() && !c.Presentation {
		s.refuse("it runs per frame but writes %s, which is simulation; move it to a tick, or give the type a Traits method that returns Presentation", c.Name)
	}
}

// start begins a turn, on the caller's goroutine.
func (s *Scope) start(worker int, dt, fraction float32) {
	s.world.store.Clock++
	s.baseChunk = Chunk{span: span{table: s.world.store.Tables[storage.Nowhere]}, scope: s, worker: worker, version: s.world.store.Clock, dt: dt, fraction: fraction}
}

func (s *Scope) finish() {
	s.ran.Last = s.baseChunk.version
	if s.world.schedule.idle == 0 {
		s.ran.ByTick[s.world.core.Tick&(storage.MaxPeriod-1)] = s.baseChunk.version
	}
}

func (s *Scope) drain() {
	for _, sink := range s.sinks {
		sink.drain()
	}
}
