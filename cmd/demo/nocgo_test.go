//go:build !cgo

package main

import "testing"

func TestWithoutCgoAWindowIsRefusedWithAWayOut(t *testing.T) {
	wantRefusal(t, "-ticks 1", "no cgo", "-headless")
}
