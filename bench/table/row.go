package main

import (
	"fmt"
	"io"
	"strings"
)

const columns = "%-28s %9s  %-13s %8s  %8s %7s  %8s %7s"

// row holds nanoseconds per entity. A time that was not measured is zero.
type row struct {
	workload, size, yardstick string
	base, one, many           float64
}

func printHeading(w io.Writer, workers int) {
	fmt.Fprintln(w, "Times are nanoseconds per entity. A ratio is the time over the yardstick's: lower is better.")
	fmt.Fprintf(w, "\n"+columns+"\n", "workload", "entities", "yardstick", "time", "1 worker", "ratio", fmt.Sprint("on ", workers), "ratio")
}

func join(name string, one, many, yardstick []result) (rows []row) {
	for _, r := range one {
		rows = append(rows, row{
			name + r.variant, strings.TrimPrefix(r.size, "n="), yardstickOf(name),
			find(yardstick, "", r.size), r.ns, find(many, r.variant, r.size),
		})
	}
	return rows
}

func find(results []result, variant, size string) float64 {
	for _, r := range results {
		if r.variant == variant && r.size == size {
			return r.ns
		}
	}
	return 0
}

func (r row) String() string {
	if r.base == 0 {
		r.yardstick = "-"
	}
	return fmt.Sprintf(columns, r.workload, r.size, r.yardstick, figure(r.base, 1),
		figure(r.one, 1), figure(r.one, r.base), figure(r.many, 1), figure(r.many, r.base))
}

// figure writes a over b to three significant digits.
func figure(a, b float64) string {
	switch {
	case a == 0 || b == 0:
		return "-"
	case a/b >= 100:
		return fmt.Sprintf("%.0f", a/b)
	}
	return fmt.Sprintf("%#.3g", a/b)
}
