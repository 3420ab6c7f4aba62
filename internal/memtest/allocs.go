// Package memtest checks what code allocates and keeps, in ways that cannot fail by chance.
//
// The runtime's own counter covers the whole process, so it also counts a new thread, a timer, or a
// type cache that is filled at random. This package goes by each allocation's stack instead.
package memtest

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const module = "example.com/throng/"

// housekeeping lists the runtime's functions that allocate for its own sake, at moments that depend
// on the scheduler or on a random number.
var housekeeping = []string{
	"runtime.acquireSudog", "runtime.allocm", "runtime.gcStart", "runtime.(*timers).addHeap",
	"runtime.typeAssert", "runtime.interfaceSwitch", "runtime.getitab", "runtime.needm", "runtime.newextram",
	"runtime.GC", module + "internal/memtest.profile",
}

// debugCheck allocates, but runs only under the throngdebug tag.
const debugCheck = module + "arche.(*Scope).readSums"

// None fails the test if the module's code allocates, on any goroutine, while f runs.
func None(t testing.TB, f func()) {
	t.Helper()
	if sites := allocations(f); len(sites) > 0 {
		t.Errorf("memory was allocated:\n%s", strings.Join(sites, ""))
	}
}

// Steady fails the test unless f settles down to running that many times in a row with no
// allocation. It has a few tries, because a worker's buffers grow when it first gets a large share.
func Steady(t testing.TB, runs int, f func()) {
	t.Helper()
	repeat := func() {
		for range runs {
			f()
		}
	}
	f()
	for range 4 {
		if len(allocations(repeat)) == 0 {
			return
		}
	}
	None(t, repeat)
}

type stack = [32]uintptr

// allocations describes the places that allocate while f runs.
func allocations(f func()) (sites []string) {
	rate := runtime.MemProfileRate
	defer func() { runtime.MemProfileRate = rate }()
	runtime.MemProfileRate = 0
	before := profile()
	runtime.MemProfileRate = 1
	f()
	runtime.MemProfileRate = 0
	for at, n := range profile() {
		n -= before[at]
		if n > 0 {
			sites = append(sites, describe(at, n)...)
		}
	}
	return sites
}

// profile counts the allocations recorded so far, by stack.
func profile() map[stack]int64 {
	runtime.GC() // publishes them
	var records []runtime.MemProfileRecord
	n, complete := 0, false
	for !complete {
		records = make([]runtime.MemProfileRecord, n+64)
		n, complete = runtime.MemProfile(records, true)
	}
	counts := map[stack]int64{}
	for _, r := range records[:n] {
		counts[r.Stack0] += r.AllocObjects
	}
	return counts
}

// describe returns nothing for a stack that is not the module's doing.
func describe(at stack, n int64) []string {
	depth := slices.Index(at[:], 0)
	ours := depth < 0 // the stack was cut short, so its callers are unknown
	if ours {
		depth = len(at)
	}
	text := fmt.Sprintf("%d times in\n", n)
	frames := runtime.CallersFrames(at[:depth])
	for more := depth > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if slices.Contains(housekeeping, frame.Function) || frame.Function == debugCheck {
			return nil
		}
		ours = ours || strings.HasPrefix(frame.Function, module)
		text += fmt.Sprintf("\t%s:%d\n", frame.Function, frame.Line)
	}
	if !ours {
		return nil
	}
	return []string{text}
}
