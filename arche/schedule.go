package arche

import (
	"context"
	"fmt"
	"runtime/pprof"
	"time"

	"example.com/throng/internal/clock"
	"example.com/throng/internal/pool"
)

// schedule runs the systems.
type schedule struct {
	world *World
	graph graph
	plan
	planned bool // the plan is made when it is needed, so that adding systems one by one stays cheap

	hooks      Hooks
	running    bool
	idle       uint64    // in a step that is no tick, how many of those have run in a row; otherwise 0
	active     []*system // those of the running stage that have work
	task       pool.Task
	epoch      time.Time
	sinceFrame int // steps since the last frame

	steps, restores int64
}

// moment is the time as a system is told it.
type moment struct{ dt, fraction float32 }

// Step runs one tick. It needs no clock. While the [GameClock] is stopped or slowed, some steps are
// idle instead: only RealTime systems run, and [World.Tick] stands still.
func (w *World) Step() {
	w.mustBeBetweenTicks("Step")
	sc := &w.schedule
	sc.prepare()
	w.beginStep()
	sc.idle = w.types.gameClock().advance()
	if sc.idle == 0 {
		w.core.Tick++
	}
	for _, s := range sc.finishers {
		s.owesTurn = !s.Disabled
	}
	step := moment{dt: 1 / float32(w.rate)}
	sc.runStages(sc.tick, step, step)
	w.endStep()
	sc.sinceFrame++
	if sc.sinceFrame > frameBacklog {
		sc.dropFrameEvents()
	}
	sc.trimEvents()
	w.janitor.afterStep()
	w.later.run()
}

// StepsAndRestores returns how many steps the world has taken, idle ones included, and how often it has
// been restored or loaded. Neither count is simulation state, so neither ever goes back. Comparing them
// before and after a call tells whether it moved the world.
func (w *World) StepsAndRestores() (steps, restores int64) {
	return w.schedule.steps, w.schedule.restores
}

// Frame runs the Output phase, which cannot change the simulation. dt is the time in seconds since
// the last frame, and fraction is how far this one lies between the last step and the next.
func (w *World) Frame(dt, fraction float32) {
	w.mustBeBetweenTicks("Frame")
	sc, now := &w.schedule, moment{dt, fraction}
	sc.prepare()
	w.frames.beginFrame()
	sc.runStages(sc.frame, now, w.types.gameClock().scale(now))
	w.frames.endFrame()
	sc.sinceFrame = 0
	sc.trimEvents()
	w.later.run()
}

func (w *World) mustBeBetweenTicks(method string) {
	if w.schedule.running || w.iterating.Load() != 0 {
		panic(fmt.Sprintf("arche: World.%s inside a tick, a frame or a loop over a query; call it between them, as from World.Later", method))
	}
}

func (sc *schedule) prepare() {
	if sc.planned {
		return
	}
	sc.plan, sc.planned = planOf(sc.graph.order()), true
	sc.epoch = clock.Now()
	sc.task = func(worker, i int) { sc.active[i].run(worker) }
}

// inOrder returns the systems in running order.
func (sc *schedule) inOrder() []*system {
	sc.prepare()
	return sc.ordered
}

func (sc *schedule) close() {
	systems := sc.inOrder()
	sc.graph, sc.plan = graph{}, plan{}
	closeAll(systems)
}

func (sc *schedule) dropFrameEvents() {
	for _, st := range sc.frame {
		for _, s := range st {
			s.beginEvents()
			s.endEvents()
		}
	}
}

func (sc *schedule) trimEvents() {
	for _, q := range sc.world.queues {
		q.trim()
	}
}

// runStages runs the stages in order. RealTime systems get wall time, and the others game time.
func (sc *schedule) runStages(stages []stage, wall, game moment) {
	finished := false
	sc.running = true
	defer func() {
		sc.running, sc.idle, sc.world.inJobs = false, 0, false
		pprof.SetGoroutineLabels(context.Background())
		if !finished {
			sc.discardWork()
		}
	}()
	for _, st := range stages {
		if sc.hooks.Start == nil && sc.hooks.End == nil && sc.world.Workers() > 1 {
			sc.runStage(st, wall, game)
			continue
		}
		for i := range st {
			sc.runStage(st[i:i+1], wall, game)
		}
	}
	finished = true
}

func (sc *schedule) discardWork() {
	sc.world.later.waiting = nil
	for _, s := range sc.active {
		for _, h := range s.scope.buffers {
			h.discard()
		}
	}
}

func (sc *schedule) runStage(st stage, wall, game moment) {
	sc.active = sc.active[:0]
	for _, s := range st {
		// A system that waits for the game clock leaves its events unread, and so loses none.
		waits := sc.idle > 0 && !s.RealTime
		if !waits {
			s.beginEvents()
		}
		switch {
		case waits || !s.ready():
			if s.last.Load() != 0 {
				s.last.Store(0)
			}
		case s.RealTime:
			sc.start(s, wall)
		default:
			sc.start(s, game)
		}
	}
	switch len(sc.active) {
	case 0:
	case 1:
		sc.runAlone(sc.active[0])
	default:
		sc.runTogether()
	}
	for _, s := range st {
		s.endEvents()
	}
}

func (sc *schedule) start(s *system, now moment) {
	s.scope.start(0, now.dt, now.fraction)
	sc.active = append(sc.active, s)
}

func (sc *schedule) runAlone(s *system) {
	hooks, dt := sc.hooks, s.scope.baseChunk.dt
	if hooks.Start != nil {
		hooks.Start(s.info(), dt)
	}
	sc.world.inJobs = !s.scope.exclusive
	s.run(0)
	sc.commit()
	if hooks.End != nil {
		hooks.End(s.info(), dt)
	}
}

func (sc *schedule) runTogether() {
	defer func() {
		if value := recover(); value != nil {
			panic(pool.Caught(value).Value) // the JobPanic that the pool wrapped
		}
	}()
	sc.world.inJobs = true
	sc.world.pool.RunOuter(len(sc.active), sc.task)
	sc.commit()
}

// commit delivers what the active systems sent, in their serial order.
func (sc *schedule) commit() {
	sc.world.inJobs = false
	sc.world.store.Clock++ // so that these systems see what follows as a change
	for _, s := range sc.active {
		s.scope.finish()
		for _, sink := range s.scope.sinks {
			sink.commit()
		}
		if s.scope.commands != nil {
			s.playBack()
		}
	}
}
