package arche

import (
	"fmt"
	"runtime/trace"
	"slices"
	"time"

	"example.com/throng/internal/clock"
	"example.com/throng/internal/pool"
)

// A turn is one run of one system: it is given its unread events, runs its job, and has its commands
// played back.

func (s *system) ready() bool {
	if s.skipped || s.Disabled && !s.owesTurn {
		return false
	}
	for _, q := range s.scope.queries {
		q.matching() // now, because parallel jobs may loop over it
	}
	return !slices.ContainsFunc(s.scope.needed, func(q *Query) bool { return q.Len() == 0 })
}

// beginEvents fixes which events this turn sees, and endEvents marks them as read.
func (s *system) beginEvents() {
	for _, c := range s.scope.cursors {
		c.end = c.queue.len()
	}
}

func (s *system) endEvents() {
	for _, c := range s.scope.cursors {
		c.at = c.end
	}
}

func (s *system) run(worker int) {
	defer s.wrapPanic()
	if trace.IsEnabled() {
		defer trace.StartRegion(s.labels, s.Name).End()
	}
	scope := &s.scope
	if Debug {
		defer scope.checkUnchanged(scope.readSums())
	}
	scope.world.pool.Label(worker, s.labels)
	scope.baseChunk.worker = worker
	s.last.Store(0)
	start := clock.Since(scope.world.schedule.epoch)
	for _, prepare := range scope.before {
		prepare()
	}
	if scope.mainQuery != nil {
		scope.mainQuery.Run(s.job)
	} else {
		s.job(&scope.baseChunk)
		scope.drain()
	}
	s.addTime(start)
}

func (s *system) playBack() {
	defer s.wrapPanic()
	start := clock.Since(s.scope.world.schedule.epoch)
	s.scope.commands.playBack()
	s.addTime(start)
}

func (s *system) addTime(start time.Duration) {
	took := int64(clock.Since(s.scope.world.schedule.epoch) - start)
	s.last.Add(took)
	s.total.Add(took)
}

// JobPanic is what Step and Frame panic with when a system does, on whichever worker. The tick is
// then half done, and its commands and unsent events are dropped. The world can be restored or closed.
type JobPanic struct {
	System string
	Value  any    // as given to panic
	Stack  []byte // of the goroutine that panicked
}

func (p *JobPanic) Error() string {
	return fmt.Sprintf("arche: system %q panicked: %v\n\n%s", p.System, p.Value, p.Stack)
}

// wrapPanic is deferred, to add the system's name to a panic.
func (s *system) wrapPanic() {
	if value := recover(); value != nil {
		caught := pool.Caught(value)
		panic(&JobPanic{s.Name, caught.Value, caught.Stack})
	}
}
