package arche

import "sync"

// Later calls do as soon as the running tick or frame has ended, or at once if there is none. That lets
// a system or a button's handler save, load or restore. Any job may call it. A tick that a rollback or
// a replay runs again asks again.
func (w *World) Later(do func()) {
	if !w.schedule.running {
		do()
		return
	}
	w.errands.lock.Lock()
	defer w.errands.lock.Unlock()
	w.errands.waiting = append(w.errands.waiting, do)
}

type errands struct {
	lock    sync.Mutex
	waiting []func()
}

func (e *errands) run() {
	due := e.waiting
	e.waiting = nil // one of them may take a step
	for _, do := range due {
		do()
	}
}
