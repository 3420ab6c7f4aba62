// Command demo shows Throng at work: in a window, or headless with a JSON report. Run it with -h for
// its flags; docs/demo.md describes them, the scenes and the report.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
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
		return blame("inspect", o.inspect, inspectFile(o.inspect, os.Stdout))
	}
	if o.picture != "" {
		return o.writePicture()
	}
	if o.headless {
		runtime.UnlockOSThread() // app/desktop locks it for a window, which makes the slowest frames slower
	}
	s := session{options: o}
	defer s.close()
	defer s.catchInterrupt()()
	if err := s.open(); err != nil {
		return err
	}
	return s.finish(s.run())
}

func warn(err error) { fmt.Fprintln(os.Stderr, "demo:", printable(err.Error())) }

// printable cuts a message, and spells out what a terminal would act on. A path in it may have come
// from a save.
func printable(message string) string {
	const longest = 2000
	if len(message) > longest {
		message = message[:longest/2] + "…" + message[len(message)-longest/2:]
	}
	var shown strings.Builder
	for _, r := range message {
		if r == '\n' || strconv.IsGraphic(r) {
			shown.WriteRune(r)
		} else {
			fmt.Fprintf(&shown, `\u%04x`, r)
		}
	}
	return shown.String()
}
