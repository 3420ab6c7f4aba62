package memtest

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// A verdict stands in for a test that is expected to fail.
type verdict struct {
	testing.TB
	message string
}

func (v *verdict) Errorf(format string, args ...any) { v.message = fmt.Sprintf(format, args...) }

var kept *byte

//go:noinline
func leak() { kept = new(byte) }

func TestOneTinyAllocationIsCaughtAndNamed(t *testing.T) {
	start, done := make(chan bool), make(chan bool)
	defer close(start)
	go func() {
		for range start {
			leak()
			done <- true
		}
	}()
	calls := 0
	for name, check := range map[string]func(testing.TB){
		"here":        func(t testing.TB) { None(t, leak) },
		"on a worker": func(t testing.TB) { None(t, func() { start <- true; <-done }) },
		"now and then": func(t testing.TB) {
			Steady(t, 100, func() {
				calls++
				if calls%100 == 0 {
					leak()
				}
			})
		},
	} {
		v := &verdict{TB: t}
		check(v)
		if !strings.Contains(v.message, "memtest.leak") {
			t.Errorf("%s: got %q", name, v.message)
		}
	}
}

var reader any = strings.NewReader("")

func TestTheRuntimesOwnAllocationsAreNotCounted(t *testing.T) {
	var sleepers sync.WaitGroup
	wake := make(chan bool)
	for range 300 {
		sleepers.Go(func() {
			for range wake {
				runtime.LockOSThread() // blocking now takes a new thread
			}
		})
	}
	None(t, func() {
		for range 300 {
			wake <- true
		}
		for range 100_000 {
			if _, ok := reader.(io.WriterTo); !ok {
				t.Fail()
			}
		}
		runtime.GC()
		time.Sleep(0)
	})
	close(wake)
	sleepers.Wait()
}
