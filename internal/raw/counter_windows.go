package raw

import (
	"syscall"
	"unsafe"
)

// Windows takes kernel32 from its own folder alone, whatever the search path.
var (
	kernel32       = syscall.NewLazyDLL("kernel32.dll")
	queryCounter   = kernel32.NewProc("QueryPerformanceCounter")
	queryFrequency = kernel32.NewProc("QueryPerformanceFrequency")
)

// PerformanceCounter reads Windows' fine clock.
func PerformanceCounter() int64 { return query(queryCounter) }

// PerformanceFrequency returns that clock's counts to a second.
func PerformanceFrequency() int64 { return query(queryFrequency) }

// query is sound because the address becomes a number within the call's arguments, where the compiler
// keeps the value in place. Neither function can fail.
func query(function *syscall.LazyProc) (value int64) {
	_, _, _ = syscall.SyscallN(function.Addr(), uintptr(unsafe.Pointer(&value)))
	return value
}
