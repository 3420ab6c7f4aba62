package arche

// rollbackReach is how many steps back a rollback may go and stay unseen: a little over two seconds,
// which is the most that a match predicts. More costs memory for each event that frames listen to.
const rollbackReach = 128

func outOfReach(a, b int64) bool { return max(a-b, b-a) > rollbackReach }

// The audience is the frames' side of a restore. One that is stepped back up to the last frame's step,
// before the next frame, is a rollback, and frames carry on as if there had been none. Any other, and
// any load, is a rewind.
type audience struct {
	world *World

	frames    int64
	shownStep int64 // of the last frame; -1 after a load
	// seen is the last frame that the world's state has in it. A snapshot holds it, so it is behind
	// frames from a restore until that has caught up.
	seen     int64
	restored bool // since the last frame

	// Only a world that has lately taken a snapshot pays for following its frames.
	following    bool
	lastSnapshot int64
	firstRun     int64
	runs         []runRecord // since the last frame
	journal      journal
}

type runRecord struct {
	parent int64
	live   bool // it leads to the present
}

// OnRewind calls drop ahead of the first frame after a load, or after a restore that was no rollback:
// one that has not been stepped back up to the last frame's step. It lets a per-frame system forget
// what it was showing, and still carry on through a rollback.
func (s *Scope) OnRewind(drop func()) {
	if !s.perFrame() {
		s.refuse("it runs in ticks but asks to hear of rewinds; use OnRestore")
	}
	s.onRewind = append(s.onRewind, drop)
}

// noteSnapshot returns what a snapshot must keep.
func (a *audience) noteSnapshot() (seen int64) {
	a.lastSnapshot = a.world.timeline.now.Step
	if !a.following && !a.deserted() {
		a.following = true
		a.forgetRuns()
		for _, q := range a.world.queues {
			q.frameMail().open()
		}
	}
	return a.seen
}

// deserted reports that steps have long run with no frame, so that the mail would pile up.
func (a *audience) deserted() bool {
	const mostReruns = 8 * rollbackReach // a frame has five ticks at most, and each may roll back
	w := a.world
	return w.timeline.now.Step-a.shownStep > frameBacklog || w.schedule.sinceFrame > mostReruns
}

func (a *audience) stopFollowing() {
	a.following, a.runs, a.journal.pages = false, nil, nil
	for _, q := range a.world.queues {
		q.frameMail().close()
	}
}

func (a *audience) forgetRuns() { a.firstRun, a.runs = a.world.schedule.steps+1, a.runs[:0] }

// leave is called just before a restore.
func (a *audience) leave(to *Snapshot) {
	if a.following && a.seen == a.frames {
		a.journal.yieldToTicks(to.seen)
	}
	a.seen, a.restored = to.seen, true
}

func (a *audience) beginStep() {
	if a.following && a.deserted() {
		a.stopFollowing()
	}
	if a.following {
		a.catchUp()
		a.runs = append(a.runs, runRecord{parent: a.world.timeline.now.Run})
	}
}

func (a *audience) catchUp() {
	if a.following && a.seen != a.frames && a.world.timeline.now.Step == a.shownStep {
		a.journal.replay(a.seen)
		a.seen = a.frames
	}
}

func (a *audience) leadsHere(run int64) bool { return run < a.firstRun || a.runs[run-a.firstRun].live }

func (a *audience) beginFrame() {
	w := a.world
	rolledBack := a.restored && a.following && a.seen == a.frames
	rewound := a.restored && !rolledBack
	if rewound {
		a.journal.forget()
		for _, s := range w.schedule.inOrder() {
			for _, drop := range s.scope.onRewind {
				drop()
			}
		}
	}
	a.frames++
	a.seen, a.shownStep, a.restored = a.frames, w.timeline.now.Step, false
	if !a.following {
		return
	}
	for run := w.timeline.now.Run; run >= a.firstRun; run = a.runs[run-a.firstRun].parent {
		a.runs[run-a.firstRun].live = true
	}
	for _, q := range w.queues {
		q.frameMail().sort(rolledBack, rewound)
	}
	a.forgetRuns()
	a.journal.beginFrame()
}

func (a *audience) endFrame() {
	if !a.following {
		return
	}
	a.journal.endFrame(a.frames)
	for _, q := range a.world.queues {
		q.frameMail().trim()
	}
	if outOfReach(a.lastSnapshot, a.shownStep) {
		a.stopFollowing()
	}
}
