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
	w.later.lock.Lock()
	defer w.later.lock.Unlock()
	w.later.waiting = append(w.later.waiting, do)
}

// laterCalls are the functions given to [World.Later] during the running tick or frame.
type laterCalls struct {
	lock    sync.Mutex
	waiting []func()
}

func (l *laterCalls) run() {
	due := l.waiting
	l.waiting = nil // first, because one of them may call Step and so come back here
	for _, do := range due {
		do()
	}
}
