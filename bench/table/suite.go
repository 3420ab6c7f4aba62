package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// yardstickOf names the plain Go code that a workload is measured against, or nothing if the
// benchmark is such code itself.
func yardstickOf(name string) string {
	switch {
	case name == "Loop", name == "Copy", name == "HierarchyFlat", strings.HasPrefix(name, "Textbook"):
		return ""
	case name == "Grid3D", name == "Grid2D":
		return "Textbook" + strings.TrimPrefix(name, "Grid")
	case name == "Grid3DUneven":
		return "Grid3D"
	case name == "Rollback":
		return "Frame"
	case name == "Snapshot":
		return "Copy"
	case strings.HasPrefix(name, "Hierarchy"):
		return "HierarchyFlat"
	}
	return "Loop"
}

// suite is the compiled bench package.
type suite struct {
	binary string
	each   time.Duration
}

func (s suite) exec(args ...string) (string, error) {
	cmd := exec.Command(s.binary, args...)
	cmd.Dir = "bench"
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return string(out), nil
}

func (s suite) workloads() (names []string, err error) {
	out, err := s.exec("-test.list=^Benchmark")
	for _, name := range strings.Fields(out) {
		name = strings.TrimPrefix(name, "Benchmark")
		if yardstickOf(name) != "" {
			names = append(names, name)
		}
	}
	return names, err
}

// compare times the yardstick afresh for each workload, because a machine's speed drifts.
func (s suite) compare(name string, workers int) ([]row, error) {
	one, err := s.time(name, ".", 1)
	if err != nil {
		return nil, err
	}
	var sizes []string
	for _, r := range one {
		sizes = append(sizes, regexp.QuoteMeta(r.size))
	}
	yardstick, err := s.time(yardstickOf(name), "^("+strings.Join(sizes, "|")+")$", 1)
	if err != nil {
		return nil, err
	}
	var many []result
	if workers > 1 {
		many, err = s.time(name, ".", workers)
	}
	return join(name, one, many, yardstick), err
}

func (s suite) time(name, sizes string, workers int) ([]result, error) {
	out, err := s.exec("-test.run=^$", "-test.bench=^Benchmark"+name+"$/"+sizes,
		"-test.cpu="+strconv.Itoa(workers), "-test.benchtime="+s.each.String())
	return parse(out), err
}

// result is one line of a benchmark's output.
type result struct {
	variant, size string // "/a" and "n=5" in "BenchmarkName/a/n=5"
	ns            float64
}

func parse(out string) (results []result) {
	line := regexp.MustCompile(`(?m)^Benchmark\w+(\S*)/(n=\d+)\S*\s.*\s(\S+) ns/entity`)
	for _, m := range line.FindAllStringSubmatch(out, -1) {
		if ns, err := strconv.ParseFloat(m[3], 64); err == nil {
			results = append(results, result{m[1], m[2], ns})
		}
	}
	return results
}
