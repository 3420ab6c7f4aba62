// Command table runs the benchmarks and prints each workload beside its yardstick.
//
// Usage, from the repository's root:
//
//	go run ./bench/table [-time 300ms] [-workers N] [NAME...]
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

func main() {
	each := flag.Duration("time", 300*time.Millisecond, "how long to time each row")
	workers := flag.Int("workers", runtime.GOMAXPROCS(0), "the worker count to compare with one")
	flag.Parse()
	if err := run(flag.Args(), *each, *workers); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string, each time.Duration, workers int) error {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	s := suite{binary: filepath.Join(scratch, "bench.test"), each: each}
	if out, err := exec.Command("go", "test", "-c", "-o", s.binary, "./bench").CombinedOutput(); err != nil {
		return fmt.Errorf("building ./bench: %w\n%s", err, out)
	}
	all, err := s.workloads()
	if err != nil {
		return err
	}
	for _, name := range names {
		if !slices.Contains(all, name) {
			return fmt.Errorf("there is no workload %q; choose from %s", name, strings.Join(all, ", "))
		}
	}
	if len(names) == 0 {
		names = all
	}
	printHeading(os.Stdout, workers)
	for _, name := range names {
		rows, err := s.compare(name, workers)
		if err != nil {
			return err
		}
		for _, r := range rows {
			fmt.Println(r)
		}
	}
	return nil
}
