package arche

import (
	"fmt"
	"sync/atomic"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/pool"
	"example.com/throng/internal/raw"
)

// Config holds a world's settings. The zero value is sensible.
type Config struct {
	Workers  int    // goroutines that run jobs, the caller included; 0 means GOMAXPROCS
	Seed     uint64 // the source of every random number
	TickRate int    // ticks in a simulated second; 0 means 60

	// Warn hears of problems that do not stop the program, each once, and possibly on a worker.
	// If nil, they go to standard error.
	Warn func(error)
}

// World holds entities, resources and the systems that update them. One goroutine at a time may
// call it. Worlds share no state.
type World struct {
	store storage.Store
	core  core
	rate  int

	iterating atomic.Int32 // open loops over queries
	inJobs    bool         // systems that share the world are running

	types     knownTypes
	warnings  warnings
	observers observers
	schedule  schedule
	timeline  timeline
	frames    frameTracker
	relations relations
	later     laterCalls
	kept      []keptResource
	queues    []anyQueue
	pool      *pool.Pool
	hasher    hasher
	janitor   janitor
	batch     []Entity // the result of SpawnBatch
}

// core is the simulation state that belongs to no entity and no resource.
type core struct {
	Tick  int64
	Seed  uint64
	Rand  Rand
	Dealt [5]uint8 // the next phase for each period, by its logarithm
}

// NewWorld returns an empty world and starts its workers. Close it to stop them.
func NewWorld(config Config) *World {
	if config.Workers < 0 || config.TickRate < 0 {
		panic(fmt.Sprintf("arche: Config%+v has a negative setting; use 0 for the default", config))
	}
	w := &World{
		core: core{Seed: config.Seed, Rand: NewRand(config.Seed)},
		rate: config.TickRate,
		pool: pool.New(config.Workers),
	}
	if w.rate == 0 {
		w.rate = 60
	}
	w.warnings.sink = config.Warn
	w.observers.world, w.hasher.world, w.janitor.world, w.schedule.world = w, w, w, w
	w.frames.world, w.frames.journal.world = w, w
	w.types.init(w)
	return w
}

// Close closes the systems, last first, and stops the workers. Closing twice does nothing.
func (w *World) Close() {
	defer w.pool.Close()
	defer w.janitor.collecting.Wait()
	w.schedule.close()
}

// Len returns the number of living entities, disabled ones included.
func (w *World) Len() int { return w.store.Len() }

// Tick returns the number of the running tick or, between ticks, of the last. The first is 1. It
// stands still while the [GameClock] does.
func (w *World) Tick() int64 { return w.core.Tick }

// TickRate returns the number of ticks in a simulated second.
func (w *World) TickRate() int { return w.rate }

// Workers returns the number of goroutines that run jobs.
func (w *World) Workers() int { return w.pool.Workers() }

// Alive reports whether e has been spawned and not yet despawned.
func (w *World) Alive(e Entity) bool { return w.store.Find(e.stored()).Table != storage.Nowhere }

// Has reports whether e is alive and has a component of type t.
func (w *World) Has(e Entity, t Type) bool {
	c := w.store.Types.Find(t.raw)
	return c != nil && w.store.TableAt(e.stored()).Has(c)
}

// Get returns a copy of e's component, and whether it has one. Systems use [Lookup] instead.
func Get[T any](w *World, e Entity) (component T, ok bool) {
	if c := w.store.Types.Find(raw.TypeOf[T]()); c != nil {
		if found := (Finder[T]{component: c, roster: &w.store.Roster, stride: c.Stride}).Get(e); found != nil {
			return *found, true
		}
	}
	return component, false
}

// Edit returns e's component for writing, or nil if it has none. The pointer is good until the
// next structural change. Systems use [LookupMut] instead.
func Edit[T any](w *World, e Entity) *T {
	if w.inJobs {
		panic("arche: Edit inside a job; ask for a Write or LookupMut handle in Setup")
	}
	c := componentOf[T](w)
	refuseShared(c)
	w.refuseWrite(c)
	at := w.store.Find(e.stored())
	w.store.Tables[at.Table].Lend(c, w.store.Clock)
	return raw.As[T](edit(c, at, w.store.Clock))
}

// mustBeIdle panics if rows may not move now. Its arguments name the method and its deferred form.
func (w *World) mustBeIdle(method, deferred string) {
	if w.inJobs || w.iterating.Load() != 0 {
		panic(busyError{method, deferred})
	}
}

// busyError is formatted late, which lets mustBeIdle be inlined.
type busyError struct{ method, deferred string }

func (e busyError) Error() string {
	return fmt.Sprintf("arche: World.%s during a job or a loop over a query; "+
		"use Commands.%s from arche.Defer, or call it after the loop", e.method, e.deferred)
}
