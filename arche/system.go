package arche

import (
	"context"
	"fmt"
	"runtime/pprof"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"example.com/throng/arche/internal/schema"
)

// Phase is the part of a tick or frame in which a system runs.
type Phase int

// A tick runs the first four phases in this order. A drawn frame runs Output.
const (
	Input Phase = iota - 2
	Physics
	Gameplay // the default
	Upkeep   // the world phase: levels, animation, history
	Output
)

// String returns the phase's name in lower case.
func (p Phase) String() string {
	if p < Input || p > Output {
		return fmt.Sprintf("Phase(%d)", int(p))
	}
	return [...]string{"input", "physics", "gameplay", "upkeep", "output"}[p-Input]
}

// System describes a piece of work that runs every tick or every frame. Systems run in order of
// phase, then of After and Before, then of rising Priority, then of registration. Neighbours that
// do not conflict may run at once, with the same result.
type System struct {
	Name     string // unique in the world
	Set      string // a name that it may share with others, to switch or order them together
	Phase    Phase
	Priority int
	After    []string // systems or sets that it must follow
	Before   []string // systems or sets that it must precede
	Disabled bool     // whether it starts switched off

	// RealTime has it go on while the [GameClock] is stopped or slowed, as a menu must.
	RealTime bool
	// FinishesTick has it still take its turn in a tick during which it is switched off. That suits a
	// system that completes what an earlier one began.
	FinishesTick bool

	// Setup is called once. It asks the scope for handles and returns the job that uses them.
	Setup func(s *Scope) Job
}

// SystemInfo is the state of a system at one moment.
type SystemInfo struct {
	Name, Set string
	Phase     Phase
	Priority  int
	Enabled   bool
	Last      time.Duration // wall-clock time of its last turn; 0 if it was disabled or skipped
	Total     time.Duration // of all its turns
	Skipped   bool          // by [World.SetSkipped], whether or not it is enabled
}

// Hooks are called on the caller's goroutine just before and after each system runs. While either
// is set, systems run one at a time.
type Hooks struct {
	Start, End func(system SystemInfo, dt float32)
}

type system struct {
	System
	scope       Scope
	job         Job
	serial      int  // its place in the order of registration
	owesTurn    bool // it FinishesTick, and was enabled when this tick began
	skipped     bool
	labels      context.Context
	last, total atomic.Int64
}

func (s *system) info() SystemInfo {
	return SystemInfo{s.Name, s.Set, s.Phase, s.Priority, !s.Disabled, time.Duration(s.last.Load()), time.Duration(s.total.Load()), s.skipped}
}

func (s *system) answersTo(name string) bool { return name == s.Name || name == s.Set && name != "" }

// AddSystems sets the systems up and adds them. Each may name systems of the same call or of an
// earlier one. On an error none of them is added.
func (w *World) AddSystems(systems ...System) error {
	if w.schedule.running {
		panic("arche: AddSystems during a tick or frame; add the system beforehand, disabled")
	}
	sc := &w.schedule
	fresh := make([]*system, len(systems))
	for i, spec := range systems {
		fresh[i] = &system{System: spec}
	}
	if err := sc.graph.check(fresh); err != nil {
		return fmt.Errorf("arche: %w", err)
	}
	defer w.types.declaring()()
	for i, s := range fresh {
		if err := s.setUp(w); err != nil {
			closeAll(fresh[:i+1])
			return fmt.Errorf("arche: system %q: %w", s.Name, err)
		}
	}
	for _, s := range fresh {
		s.subscribe()
		if Debug {
			s.scope.warnOfPresentation()
		}
	}
	sc.graph.add(fresh)
	sc.planned = false
	return nil
}

func (s *system) setUp(w *World) error {
	scope := &s.scope
	scope.world, scope.system, scope.salt = w, s, schema.Digest(0, []byte(s.Name))
	scope.mainQuery = scope.Query()
	s.labels = pprof.WithLabels(context.Background(), pprof.Labels("system", s.Name))
	s.job = s.Setup(scope)
	scope.sealed = true
	if s.job == nil && scope.err == nil {
		scope.refuse("its Setup returned no job")
	}
	if scope.mainQuery.mentioned == nil {
		scope.mainQuery, scope.queries = nil, scope.queries[1:]
	}
	for _, q := range scope.queries {
		scope.Fail(q.checkParallel())
	}
	return scope.err
}

func (s *system) subscribe() {
	for _, c := range s.scope.cursors {
		head := c.queue.head()
		c.at, c.end = c.queue.len(), c.queue.len()
		at, _ := slices.BinarySearchFunc(head.cursors, s.Name, func(other *cursor, name string) int {
			return strings.Compare(other.scope.system.Name, name)
		})
		head.cursors = slices.Insert(head.cursors, at, c)
	}
}

func closeAll(systems []*system) {
	for _, s := range slices.Backward(systems) {
		for _, release := range slices.Backward(s.scope.onClose) {
			release()
		}
	}
}

// System returns the state of the named system, and whether there is one.
func (w *World) System(name string) (SystemInfo, bool) {
	if s := w.schedule.graph.named(name); s != nil {
		return s.info(), true
	}
	return SystemInfo{}, false
}

// Systems yields every system in running order, enabled or not.
func (w *World) Systems(yield func(SystemInfo) bool) {
	for _, s := range w.schedule.inOrder() {
		if !yield(s.info()) {
			return
		}
	}
}

// SetEnabled switches a system, or every system of a set, on or off.
func (w *World) SetEnabled(name string, enabled bool) error {
	if err := w.schedule.checkSwitch(name); err != nil {
		return err
	}
	for _, s := range w.schedule.graph.members[name] {
		s.Disabled = !enabled
	}
	return nil
}

// EnableOnly switches on exactly the named systems and sets, and all others off. On an error
// nothing changes.
func (w *World) EnableOnly(names ...string) error {
	if err := w.schedule.checkSwitch(names...); err != nil {
		return err
	}
	for _, s := range w.schedule.graph.systems {
		s.Disabled = !slices.ContainsFunc(names, s.answersTo)
	}
	return nil
}

func (sc *schedule) checkSwitch(names ...string) error {
	if sc.world.inJobs {
		panic(busyError{"SetEnabled", "Do"})
	}
	for _, name := range names {
		if len(sc.graph.members[name]) == 0 {
			return fmt.Errorf("arche: no system or set is named %q; World.Systems lists them", name)
		}
	}
	return nil
}

// SetHooks replaces the world's hooks.
func (w *World) SetHooks(hooks Hooks) { w.schedule.hooks = hooks }
