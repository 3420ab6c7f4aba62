package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/throng/internal/xvfb"
)

var display xvfb.Display

const beTheDemo = "THRONG_TEST_IS_DEMO"

// The tests start their own binary as the demo, so that it has their build's tags and race detector.
func TestMain(m *testing.M) {
	if os.Getenv(beTheDemo) != "" {
		main()
		return
	}
	display.Main(m)
}

// process is the demo, running.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr bytes.Buffer
}

// command prepares to run the demo in the current folder. Leading NAME=value words set its
// environment. It finds no sound server, so a test is never heard.
func command(t *testing.T, line string) *process {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, self), t: t}
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	p.Env = append(os.Environ(), beTheDemo+"=1", "GORACE=atexit_sleep_ms=0", "PULSE_SERVER=unix:"+filepath.Join(t.TempDir(), "none"))
	words := strings.Fields(line)
	for len(words) > 0 && words[0][0] != '-' && strings.Contains(words[0], "=") {
		p.Env, words = append(p.Env, words[0]), words[1:]
	}
	p.Args = append(p.Args, words...)
	return p
}

func (p *process) start() *process {
	p.t.Helper()
	if err := p.Start(); err != nil {
		p.t.Fatal(err)
	}
	return p
}

// wait waits for the demo to succeed, and returns what it printed.
func (p *process) wait() []byte {
	p.t.Helper()
	if err := p.Wait(); err != nil {
		p.t.Fatalf("demo %s: %v\n%s", strings.Join(p.Args[1:], " "), err, &p.stderr)
	}
	return p.stdout.Bytes()
}

// report waits for a demo that was given -report -.
func (p *process) report() (r report) {
	p.t.Helper()
	if err := json.Unmarshal(p.wait(), &r); err != nil {
		p.t.Fatalf("standard output holds more than the report: %v\n%s", err, &p.stdout)
	}
	return r
}

// run runs the demo to its end and returns its report.
func run(t *testing.T, line string) report {
	t.Helper()
	return command(t, line+" -report -").start().report()
}

// wantRefusal checks that the demo fails with one line, which holds all of the words.
func wantRefusal(t *testing.T, line string, words ...string) {
	t.Helper()
	command(t, line).wantRefusal(words...)
}

func (p *process) wantRefusal(words ...string) {
	t, line := p.t, strings.Join(p.Args[1:], " ")
	t.Helper()
	err := p.Run()
	message := p.stderr.String()
	if err == nil || p.stdout.Len() > 0 || strings.Count(message, "\n") != 1 || !strings.HasPrefix(message, "demo: ") {
		t.Errorf("demo %s: %v, with output %q and message:\n%s", line, err, &p.stdout, message)
	}
	for _, word := range words {
		if !strings.Contains(message, word) {
			t.Errorf("demo %s: %q is missing from: %s", line, word, message)
		}
	}
}

// inTempDir moves the test, and the demos that it starts, to an empty folder.
func inTempDir(t *testing.T) { t.Chdir(t.TempDir()) }

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
