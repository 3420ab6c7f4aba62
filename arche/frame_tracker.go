package arche

// maxRollback is how many steps back a rollback may go and still be hidden from frames: a little over
// two seconds, which is the most that a match predicts. More costs memory for each event that frames
// listen to.
const maxRollback = 128

func beyondRollback(a, b int64) bool { return max(a-b, b-a) > maxRollback }

// frameTracker hides rollbacks from per-frame systems.
//
// A restore is a rollback if, before the next frame, steps bring the world back to the step that the
// last frame showed. The tracker then redoes what frames had written (see journal) and filters out the
// events that they have already read (see frameQueue). Any other restore, and any load, is a rewind,
// which per-frame systems hear of through [Scope.OnRewind].
type frameTracker struct {
	world *World

	frameCount int64 // frames that have run
	shownStep  int64 // the step that the last frame showed; -1 after a load
	// appliedFrame is the last frame whose writes are in the world's state. A restore takes it back to
	// the snapshot's value, and catchUp brings it up to frameCount again.
	appliedFrame int64
	restored     bool // since the last frame

	// Tracking costs time in every frame, so it is on only while the world takes snapshots.
	tracking     bool
	lastSnapshot int64       // the step at which it was taken
	firstRun     int64       // the Instant.Run of runs[0]
	runs         []runRecord // since the last frame
	journal      journal
}

// runRecord is one call of Step. Restores make the runs a tree, of which one branch is live.
type runRecord struct {
	parent int64 // the run that this one continued from
	live   bool  // no restore has abandoned it
}

// OnRewind lets an Output system forget what it was showing when the game jumps to another time. It
// calls drop ahead of the first frame after a load or a restore. Unlike [Scope.OnRestore] it passes over
// a rollback, which is a restore followed by steps back up to where the last frame was.
func (s *Scope) OnRewind(drop func()) {
	if !s.perFrame() {
		s.refuse("it runs in ticks but asks to hear of rewinds; use OnRestore")
	}
	s.onRewind = append(s.onRewind, drop)
}

// noteSnapshot starts tracking if need be, and returns the frame number for the snapshot to keep.
func (ft *frameTracker) noteSnapshot() (appliedFrame int64) {
	ft.lastSnapshot = ft.world.timeline.now.Step
	if !ft.tracking && !ft.framesStopped() {
		ft.tracking = true
		ft.forgetRuns()
		for _, q := range ft.world.queues {
			q.frameQueue().open()
		}
	}
	return ft.appliedFrame
}

// framesStopped reports whether many steps have run with no frame, as on a server. Events kept for
// frames would then pile up.
func (ft *frameTracker) framesStopped() bool {
	const maxStepsPerFrame = 8 * maxRollback // a frame has five ticks at most, and each may roll back
	w := ft.world
	return w.timeline.now.Step-ft.shownStep > frameBacklog || w.schedule.sinceFrame > maxStepsPerFrame
}

func (ft *frameTracker) stopTracking() {
	ft.tracking, ft.runs, ft.journal.pages = false, nil, nil
	for _, q := range ft.world.queues {
		q.frameQueue().close()
	}
}

func (ft *frameTracker) forgetRuns() { ft.firstRun, ft.runs = ft.world.schedule.steps+1, ft.runs[:0] }

// beforeRestore is called while the world still has the state that it is about to lose.
func (ft *frameTracker) beforeRestore(to *Snapshot) {
	if ft.tracking && ft.appliedFrame == ft.frameCount {
		ft.journal.dropOverwritten(to.appliedFrame)
	}
	ft.appliedFrame, ft.restored = to.appliedFrame, true
}

func (ft *frameTracker) beginStep() {
	if ft.tracking && ft.framesStopped() {
		ft.stopTracking()
	}
	if ft.tracking {
		ft.catchUp()
		ft.runs = append(ft.runs, runRecord{parent: ft.world.timeline.now.Run})
	}
}

// catchUp redoes the frames' writes once a rerun has reached the step that the last frame showed.
func (ft *frameTracker) catchUp() {
	if ft.tracking && ft.appliedFrame != ft.frameCount && ft.world.timeline.now.Step == ft.shownStep {
		ft.journal.replay(ft.appliedFrame)
		ft.appliedFrame = ft.frameCount
	}
}

// isLive reports whether a run is part of the history that leads to the present.
func (ft *frameTracker) isLive(run int64) bool {
	return run < ft.firstRun || ft.runs[run-ft.firstRun].live
}

func (ft *frameTracker) beginFrame() {
	w := ft.world
	rolledBack := ft.restored && ft.tracking && ft.appliedFrame == ft.frameCount
	rewound := ft.restored && !rolledBack
	if rewound {
		ft.journal.forget()
		for _, s := range w.schedule.inOrder() {
			for _, drop := range s.scope.onRewind {
				drop()
			}
		}
	}
	ft.frameCount++
	ft.appliedFrame, ft.shownStep, ft.restored = ft.frameCount, w.timeline.now.Step, false
	if !ft.tracking {
		return
	}
	for run := w.timeline.now.Run; run >= ft.firstRun; run = ft.runs[run-ft.firstRun].parent {
		ft.runs[run-ft.firstRun].live = true
	}
	for _, q := range w.queues {
		q.frameQueue().filter(rolledBack, rewound)
	}
	ft.forgetRuns()
	ft.journal.beginFrame()
}

func (ft *frameTracker) endFrame() {
	if !ft.tracking {
		return
	}
	ft.journal.endFrame(ft.frameCount)
	for _, q := range ft.world.queues {
		q.frameQueue().trim()
	}
	if beyondRollback(ft.lastSnapshot, ft.shownStep) {
		ft.stopTracking()
	}
}
