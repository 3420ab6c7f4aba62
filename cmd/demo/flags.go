package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxEntities = 10_000_000
	maxWorkers  = 1024
)

// origin is all that it takes to set a run up again. Saves and recordings carry it as their note.
type origin struct {
	Scene    string `json:"scene,omitempty"`
	Project  string `json:"project,omitempty"`
	Entities int    `json:"entities,omitempty"`
	Seed     uint64 `json:"seed"`
	Autoplay bool   `json:"autoplay,omitempty"`
}

// options is the command line.
type options struct {
	origin
	workers, ticks     int
	headless           bool
	screenshot, report string
	save, load         string
	record, replay     string
	inspect            string
	level, picture     string
	host, join         string
	players            int
	syncTicks          tickRanges
	given              []string // the flags that were on it
}

func (o *options) gave(name string) bool { return slices.Contains(o.given, name) }

func (o *options) flags() *flag.FlagSet {
	f := flag.NewFlagSet("demo", flag.ContinueOnError)
	f.StringVar(&o.Scene, "scene", "stress", "run the scene of this `name`: "+sceneNames())
	f.StringVar(&o.Project, "project", "", "run the project in this `folder` instead")
	f.IntVar(&o.Entities, "entities", 0, "the `number` of entities (default: what suits the machine)")
	f.IntVar(&o.workers, "workers", 0, "the `number` of workers (default GOMAXPROCS)")
	f.Uint64Var(&o.Seed, "seed", 1, "the `number` that all randomness follows from")
	f.IntVar(&o.ticks, "ticks", 0, "run this `number` of ticks more, one frame each, as fast as possible, then exit")
	f.BoolVar(&o.headless, "headless", false, "use no window or sound device; all else runs")
	f.StringVar(&o.screenshot, "screenshot", "", "save the last frame to this PNG `file`")
	f.StringVar(&o.report, "report", "", "write a JSON report to this `file`; - is standard output")
	f.StringVar(&o.save, "save", "", "save the world to this `file` at exit")
	f.StringVar(&o.load, "load", "", "start from the save in this `file`, which knows its scene")
	f.StringVar(&o.record, "record", "", "record the input to this `file`")
	f.StringVar(&o.replay, "replay", "", "play back the input in this `file`, then exit")
	f.BoolVar(&o.Autoplay, "autoplay", false, "let a bot play the dungeon or the horde")
	f.StringVar(&o.host, "host", "", "host a match of the horde on this `address`, such as 127.0.0.1:7777")
	f.IntVar(&o.players, "players", 2, "the `number` of players that -host waits for, itself included")
	f.StringVar(&o.join, "join", "", "join a match, with the `INVITATION@ADDRESS` that its host printed")
	f.Var(&o.syncTicks, "synctest", "run these `ticks` again, and fail if one comes out otherwise: all, or ranges such as 1-600,30000-30100")
	f.StringVar(&o.inspect, "inspect", "", "print what this `file` holds as JSON, and exit")
	f.StringVar(&o.level, "map", "", "show this Tiled or LDtk `file` instead, to pan and zoom")
	f.StringVar(&o.picture, "picture", "", "draw all of the -map into this PNG `file`, and exit")
	return f
}

// usageError is a mistake on the command line.
type usageError struct{ error }

func (e usageError) Error() string { return e.error.Error() + " (-h lists the flags)" }

// parseFlags reads the command line. Asked for help, it prints it and returns flag.ErrHelp.
func parseFlags(args []string, help io.Writer) (*options, error) {
	o := new(options)
	f := o.flags()
	f.SetOutput(io.Discard)
	err := f.Parse(args)
	f.Visit(func(given *flag.Flag) { o.given = append(o.given, given.Name) })
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(help, "Throng's demo. With no flags it opens a window on the stress scene.\n\n")
		f.SetOutput(help)
		f.PrintDefaults()
		return nil, err
	case err == nil && f.NArg() > 0:
		err = fmt.Errorf("%q follows no flag; to choose a scene, write -scene NAME", f.Arg(0))
	case err == nil:
		err = o.check()
	}
	if err != nil {
		return nil, usageError{err}
	}
	return o, nil
}

func (o *options) check() error {
	for _, name := range o.given {
		if path, isFile := o.paths()[name]; isFile && path == "" {
			return fmt.Errorf("-%s needs a path, but it is empty", name)
		}
	}
	o.Scene = strings.ToLower(o.Scene)
	switch _, known := sceneNamed(o.Scene); {
	case !known:
		return fmt.Errorf("-scene %q is unknown; choose from %s", o.Scene, sceneNames())
	case o.gave("entities") && (o.Entities < 1 || o.Entities > maxEntities):
		return fmt.Errorf("-entities %d is out of range; give 1 to %d", o.Entities, maxEntities)
	case o.gave("workers") && (o.workers < 1 || o.workers > maxWorkers):
		return fmt.Errorf("-workers %d is out of range; give 1 to %d", o.workers, maxWorkers)
	case o.ticks < 0:
		return fmt.Errorf("-ticks %d is negative; give 0 or more", o.ticks)
	case o.gave("scene") && o.gave("project"):
		return errors.New("-scene and -project each say what to run; give one of them")
	case o.headless && o.screenshot != "":
		return errors.New("-screenshot needs a window; leave out -headless, and use xvfb-run if there is no display")
	case o.inspect != "" && slices.ContainsFunc(o.given, func(name string) bool { return name != "inspect" && name != "headless" }):
		return errors.New("-inspect runs nothing; give it alone")
	}
	return cmp.Or(o.checkMapFlags(), o.checkMatchFlags())
}

func (o *options) paths() map[string]string {
	return map[string]string{
		"project": o.Project, "screenshot": o.screenshot, "report": o.report, "save": o.save,
		"load": o.load, "record": o.record, "replay": o.replay, "inspect": o.inspect, "map": o.level, "picture": o.picture,
	}
}
