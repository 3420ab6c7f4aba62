// Command demo shows Throng at work: in a window, or headless with a JSON report. Run it with -h for
// its flags; docs/demo.md describes them, the scenes and the report.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

func main() {
	err := demo(os.Args[1:])
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return
	}
	warn(err)
	if errors.As(err, new(usageError)) {
		os.Exit(2)
	}
	os.Exit(1)
}

func demo(args []string) error {
	o, err := parseFlags(args, os.Stdout)
	if err != nil {
		return err
	}
	if o.inspect != "" {
		return blame("inspect", o.inspect, inspect(o.inspect, os.Stdout))
	}
	s := session{options: o}
	defer s.close()
	defer s.catchInterrupt()()
	if err := s.open(); err != nil {
		return err
	}
	return s.finish(s.run())
}

func warn(err error) { fmt.Fprintln(os.Stderr, "demo:", err) }
