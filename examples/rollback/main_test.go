package main

import "testing"

func TestPeersEndWithEqualHashes(t *testing.T) {
	if err := run(); err != nil {
		t.Fatal(err)
	}
}
