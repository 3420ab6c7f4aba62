package testenv

import (
	"runtime"
	"testing"
)

// An outcome stands in for a test, and notes how that was ended.
type outcome struct {
	testing.TB
	ended string
}

func (o *outcome) end(how string)        { o.ended = how; runtime.Goexit() }
func (o *outcome) Fatalf(string, ...any) { o.end("failed") }
func (o *outcome) Skipf(string, ...any)  { o.end("skipped") }
func (o *outcome) Skip(...any)           { o.end("skipped") }

func TestWhatIsMissingFailsInCIAndSkipsElsewhere(t *testing.T) {
	program := func(t testing.TB) { Program(t, "no-such-program") }
	samples := func(t testing.TB) { Samples(t, "*.go") }
	for i, c := range []struct {
		ci, samples string
		test        func(testing.TB)
		want        string
	}{
		{"", "", program, "skipped"}, {"true", "", program, "failed"},
		{"", t.TempDir(), samples, "skipped"}, {"true", t.TempDir(), samples, "failed"},
		{"true", "none", samples, "skipped"}, {"true", ".", samples, ""},
	} {
		t.Setenv("CI", c.ci)
		t.Setenv("THRONG_SAMPLES", c.samples)
		o, done := &outcome{TB: t}, make(chan bool)
		go func() {
			defer close(done)
			c.test(o)
		}()
		<-done
		if o.ended != c.want {
			t.Errorf("case %d was %q, want %q", i, o.ended, c.want)
		}
	}
}
