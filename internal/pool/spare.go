package pool

import (
	"runtime"
	"sync"
)

var spare struct {
	sync.Mutex
	processors int
}

// Spare raises GOMAXPROCS by n until release is called, and keeps pools of the default size off the
// new processors. A goroutine that wakes while every worker is busy then runs at once, where it would
// have waited 10 to 20 ms for the runtime to preempt one.
func Spare(n int) (release func()) {
	addSpare(n)
	return func() { addSpare(-n) }
}

func addSpare(n int) {
	spare.Lock()
	defer spare.Unlock()
	spare.processors += n
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0)+n, 1))
}

func defaultWorkers() int {
	spare.Lock()
	defer spare.Unlock()
	return max(runtime.GOMAXPROCS(0)-spare.processors, 1)
}
