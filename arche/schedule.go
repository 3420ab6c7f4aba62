package arche

import (
	"context"
	"fmt"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"time"

	"example.com/throng/internal/pool"
)

// schedule runs the systems.
type schedule struct {
	systems     []*system // in running order
	tick, frame []stage
	hooks       Hooks
	running     bool
	active      []*system // those of the running stage that have work
	task        pool.Task
	epoch       time.Time
	sinceFrame  int // ticks
}

// stage is a run of neighbouring systems that may run at once.
type stage []*system

func (sc *schedule) plan(ordered []*system) {
	sc.systems, sc.tick, sc.frame = ordered, nil, nil
	sc.epoch = time.Now()
	sc.task = func(worker, i int) { sc.active[i].run(worker) }
	for _, s := range ordered {
		stages := &sc.tick
		if s.Phase == Output {
			stages = &sc.frame
		}
		if n := len(*stages) - 1; n >= 0 && (*stages)[n].admits(s) {
			(*stages)[n] = append((*stages)[n], s)
		} else {
			*stages = append(*stages, stage{s})
		}
	}
}

// admits reports whether s may join the stage. Commands are played back before the next system
// starts, so a system that has any ends its stage.
func (st stage) admits(s *system) bool {
	return !slices.ContainsFunc(st, func(earlier *system) bool {
		return earlier.Phase != s.Phase || earlier.scope.commands != nil || earlier.scope.conflicts(&s.scope) ||
			slices.ContainsFunc(s.After, earlier.answersTo) || slices.ContainsFunc(earlier.Before, s.answersTo)
	})
}

func (sc *schedule) named(name string) *system {
	if i := slices.IndexFunc(sc.systems, func(s *system) bool { return s.Name == name }); i >= 0 {
		return sc.systems[i]
	}
	return nil
}

func (sc *schedule) close() {
	systems := sc.systems
	sc.plan(nil)
	closeAll(systems)
}

// Step runs one tick. It needs no clock.
func (w *World) Step() {
	w.mustBeBetweenTicks("Step")
	w.core.Tick++
	w.runStages(w.schedule.tick, 1/float32(w.rate), 0)
	if w.schedule.sinceFrame++; w.schedule.sinceFrame > frameBacklog {
		for _, st := range w.schedule.frame {
			for _, s := range st {
				s.openMail()
				s.closeMail()
			}
		}
	}
	w.trimEvents()
}

// Frame runs the Output phase, which cannot change the simulation. dt is the time in seconds since
// the last frame, and fraction is how far this one lies between the last tick and the next.
func (w *World) Frame(dt, fraction float32) {
	w.mustBeBetweenTicks("Frame")
	w.runStages(w.schedule.frame, dt, fraction)
	w.schedule.sinceFrame = 0
	w.trimEvents()
}

func (w *World) mustBeBetweenTicks(method string) {
	if w.schedule.running || w.iterating.Load() != 0 {
		panic(fmt.Sprintf("arche: World.%s inside a tick, a frame or a loop over a query; call it between them", method))
	}
}

func (w *World) trimEvents() {
	for _, q := range w.queues {
		q.trim()
	}
}

func (w *World) runStages(stages []stage, dt, fraction float32) {
	sc := &w.schedule
	sc.running = true
	defer func() {
		sc.running, w.inJobs = false, false
		pprof.SetGoroutineLabels(context.Background())
	}()
	for _, st := range stages {
		if sc.hooks.Start == nil && sc.hooks.End == nil && w.Workers() > 1 {
			w.runStage(st, dt, fraction)
			continue
		}
		for i := range st {
			w.runStage(st[i:i+1], dt, fraction)
		}
	}
}

func (w *World) runStage(st stage, dt, fraction float32) {
	sc := &w.schedule
	sc.active = sc.active[:0]
	for _, s := range st {
		s.openMail()
		if s.ready() {
			s.scope.start(0, dt, fraction)
			sc.active = append(sc.active, s)
		} else if s.last.Load() != 0 {
			s.last.Store(0)
		}
	}
	switch len(sc.active) {
	case 0:
	case 1:
		w.runAlone(sc.active[0], dt)
	default:
		w.runTogether()
	}
	for _, s := range st {
		s.closeMail()
	}
}

func (w *World) runAlone(s *system, dt float32) {
	hooks := w.schedule.hooks
	if hooks.Start != nil {
		hooks.Start(s.info(), dt)
	}
	w.inJobs = !s.scope.exclusive
	s.run(0)
	w.commit()
	if hooks.End != nil {
		hooks.End(s.info(), dt)
	}
}

func (w *World) runTogether() {
	defer func() {
		if value := recover(); value != nil {
			panic(pool.Caught(value).Value) // the JobPanic that the pool wrapped
		}
	}()
	w.inJobs = true
	w.pool.RunOuter(len(w.schedule.active), w.schedule.task)
	w.commit()
}

// commit delivers what the active systems sent, in their serial order.
func (w *World) commit() {
	w.inJobs = false
	w.clock++ // so that these systems see what follows as a change
	for _, s := range w.schedule.active {
		s.scope.finish()
		for _, sink := range s.scope.sinks {
			sink.commit()
		}
		if s.scope.commands != nil {
			s.playBack()
		}
	}
}

func (s *system) ready() bool {
	if s.Disabled {
		return false
	}
	for _, q := range s.scope.queries {
		q.matching() // now, because parallel jobs may loop over it
	}
	return !slices.ContainsFunc(s.scope.needed, func(q *Query) bool { return q.Len() == 0 })
}

func (s *system) openMail() {
	for _, c := range s.scope.cursors {
		c.end = c.queue.len()
	}
}

func (s *system) closeMail() {
	for _, c := range s.scope.cursors {
		c.at = c.end
	}
}

func (s *system) run(worker int) {
	defer s.blame()
	if trace.IsEnabled() {
		defer trace.StartRegion(s.labels, s.Name).End()
	}
	scope := &s.scope
	if Debug {
		defer scope.checkUnchanged(scope.readSums())
	}
	scope.world.pool.Label(worker, s.labels)
	scope.outer.worker = worker
	s.last.Store(0)
	start := time.Since(scope.world.schedule.epoch)
	for _, prepare := range scope.before {
		prepare()
	}
	if scope.own != nil {
		scope.own.Run(s.job)
	} else {
		s.job(&scope.outer)
		scope.drain()
	}
	s.charge(start)
}

func (s *system) playBack() {
	defer s.blame()
	start := time.Since(s.scope.world.schedule.epoch)
	s.scope.commands.playBack()
	s.charge(start)
}

func (s *system) charge(start time.Duration) {
	took := int64(time.Since(s.scope.world.schedule.epoch) - start)
	s.last.Add(took)
	s.total.Add(took)
}

// JobPanic is what Step and Frame panic with when a system does, on whichever worker. The world
// can then be closed, but its tick is half done.
type JobPanic struct {
	System string
	Value  any    // as given to panic
	Stack  []byte // of the goroutine that panicked
}

func (p *JobPanic) Error() string {
	return fmt.Sprintf("arche: system %q panicked: %v\n\n%s", p.System, p.Value, p.Stack)
}

func (s *system) blame() {
	if value := recover(); value != nil {
		caught := pool.Caught(value)
		panic(&JobPanic{s.Name, caught.Value, caught.Stack})
	}
}
