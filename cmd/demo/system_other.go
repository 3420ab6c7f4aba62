//go:build !unix

package main

import (
	"math"
	"os"
)

// notifyOfHangup has nothing to do, since the closing of a Windows console arrives as SIGTERM.
func notifyOfHangup(chan<- os.Signal) {}

// hasMemoryFor refuses only what could not be addressed.
func hasMemoryFor(bytes int64) bool { return bytes <= math.MaxInt }
