package main

import (
	"strings"
	"testing"
)

func TestWorkloadIsSetBesideItsYardstickAtTheSameSize(t *testing.T) {
	one := parse(`goos: linux
BenchmarkGrid3D/n=100    	  10	  4000 ns/op	  40.00 ns/entity	  0 B/op
BenchmarkGrid3D/n=5000   	  10	  7e+06 ns/op	  1400 ns/entity	  0 B/op
PASS`)
	many := parse("BenchmarkGrid3D/n=100-2 \t 10 \t 2000 ns/op \t 20.00 ns/entity")
	yardstick := parse("BenchmarkTextbook3D/n=100 \t 10 \t 32000 ns/op \t 320.0 ns/entity")
	want := []string{"Grid3D 100 Textbook3D 320 40.0 0.125 20.0 0.0625", "Grid3D 5000 - - 1400 - - -"}

	rows := join("Grid3D", one, many, yardstick)
	if len(rows) != len(want) {
		t.Fatalf("got %v", rows)
	}
	for i, r := range rows {
		if got := strings.Join(strings.Fields(r.String()), " "); got != want[i] {
			t.Errorf("got %q, want %q", got, want[i])
		}
	}
}
