//go:build unix

package main

import (
	"math"
	"os"
	"os/signal"
	"syscall"
)

// notifyOfHangup tells of the loss of the terminal, unless the demo was started under nohup. It also
// keeps a closed pipe from ending the run before its files are written.
func notifyOfHangup(hangups chan<- os.Signal) {
	signal.Ignore(syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(hangups, syscall.SIGHUP)
	}
}

// hasMemoryFor asks the system for the bytes and lets them go untouched. Go could not recover from
// a refusal later.
func hasMemoryFor(bytes int64) bool {
	if bytes > math.MaxInt {
		return false
	}
	room, err := syscall.Mmap(-1, 0, int(bytes), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return err == nil && syscall.Munmap(room) == nil
}
