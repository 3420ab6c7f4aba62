package ui

import (
	"math"
	"testing"
)

func TestPlacesInALabelShowItsValues(t *testing.T) {
	for _, c := range []struct {
		text   string
		values []float64
		want   string
	}{
		{"Ammo {} / {}", []float64{7, 29.6}, "Ammo 7 / 30"},
		{"{.2} s", []float64{-1.005e-1}, "-0.10 s"},
		{"{,} {,} {,.1}", []float64{999, -1234567, 1000.26}, "999 -1,234,567 1,000.3"},
		{"{} {.1}", []float64{-0.2, -0.04}, "0 0.0"},
		{"{,} {}", []float64{math.Inf(-1), math.NaN()}, "-Inf NaN"},
		{"{{} {x} {. {} {} {", []float64{1}, "{} {x} {. 1 {} {"},
	} {
		if got := string(format(nil, c.text, c.values)); got != c.want {
			t.Errorf("%q with %v is %q, want %q", c.text, c.values, got, c.want)
		}
	}
}
