package xvfb

import (
	"os"
	"runtime"
	"runtime/debug"
	"testing"
)

type call struct {
	t        testing.TB
	f        func()
	returned chan bool
}

// Do runs f on the main thread and waits for it. Anywhere else, OpenGL calls silently do nothing.
// f may call t.Fatal and t.Skip, but not Do.
func (d *Display) Do(t testing.TB, f func()) {
	t.Helper()
	d.Require(t)
	c := call{t, f, make(chan bool)}
	d.calls <- c
	if !<-c.returned {
		if t.Failed() {
			t.FailNow()
		}
		runtime.Goexit()
	}
}

// pump serves Do until the tests end, and then exits the process.
func (d *Display) pump() {
	var running call
	// t.Fatal unwinds this goroutine, and nothing can stop that. The main thread can't be replaced,
	// so the pump carries on from inside the deferred call.
	defer func() {
		if cause := recover(); cause != nil {
			running.t.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		running.returned <- false
		d.pump()
	}()
	for {
		select {
		case running = <-d.calls:
			running.f()
			running.returned <- true
		case code := <-d.exit:
			stopServer(d.server)
			os.Exit(code) //nolint:gocritic // the deferred call is only for a test that unwinds
		}
	}
}
