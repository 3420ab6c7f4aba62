//go:build cgo && linux

package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

// asGame is the variable that has the test binary run the game, so that a restart is a real one.
const asGame = "MENUS_AS_GAME"

// playAndReport runs the game, and prints how it stands after every frame.
func playAndReport() {
	g, settings := new(game), config()
	settings.App.Sound = new(audio.Memory)
	settings.App.World.Warn = func(err error) { log.Fatal(err) }
	clicks := 0
	report := arche.System{Name: "report", Phase: arche.Output, Priority: 800, Setup: func(s *arche.Scope) arche.Job {
		s.OnCaller()
		heroes := s.Query()
		arche.Require[hero](heroes)
		transforms := arche.Read[sim.Transform](heroes)
		view := arche.ReadResource[gpu.View](s)
		latch, bindings, buses := arche.ReadResource[input.Latch](s), arche.ReadResource[input.Bindings](s), arche.ReadResource[audio.Buses](s)
		return func(*arche.Chunk) {
			var x float32
			for c := range heroes.Chunks {
				x = transforms.In(c)[0].Position.X
			}
			screen, focus := g.describe(&clicks)
			size := view.ScreenBounds()
			fmt.Printf(" clicks=%d screen=%s focus=%s window=%vx%v x=%v walked=%v name=%s fullscreen=%v size=%d volumes=%v,%v,%v right=%v\n",
				clicks, screen, focus, size.Width, size.Height, x, x > 20, g.options.Name, g.Display.Fullscreen, g.options.Size,
				buses[audio.All].Volume, buses[audio.Music].Volume, buses[audio.Effects].Volume, slices.Collect(latch.Buttons(bindings, 0, "Right")))
		}
	}}
	err := desktop.Run(settings, func(a *app.App) error {
		if err := a.World.AddSystems(report); err != nil {
			return err
		}
		return g.setup(a)
	})
	if err != nil {
		log.Fatal(err)
	}
}

// describe returns the heading of the menu, and the label of the widget that has the focus. It counts clicks.
func (g *game) describe(clicks *int) (screen, focus string) {
	if !g.Local.Alive(g.screen) {
		return "", ""
	}
	for _, e := range sim.Children(g.Local, g.screen) {
		if spans, ok := arche.Get[ui.Spans](g.Local, e); ok {
			screen += spans.List[0].Text
		}
		if box, _ := arche.Get[ui.Box](g.Local, e); box.Focused() {
			label, _ := arche.Get[ui.Label](g.Local, e)
			focus = label.Text
			if box.Clicked() {
				*clicks++
			}
		}
	}
	return screen, focus
}

// A process is the running game, as the test sees it.
type process struct {
	t        *testing.T
	controls controls
	command  *exec.Cmd
	reports  *bufio.Scanner
	report   string // the last that was read
}

func start(t *testing.T, home string, c controls) *process {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	p := &process{t: t, controls: c, command: exec.CommandContext(ctx, os.Args[0])}
	p.command.Env, p.command.Stderr = append(os.Environ(), asGame+"=1", "XDG_CONFIG_HOME="+home), os.Stderr
	out, err := p.command.StdoutPipe()
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = p.command.Wait() // quit has checked how it ended, unless the test failed
	})
	p.reports = bufio.NewScanner(out)
	p.await()
	display.Window(t, "Wanderer")
	return p
}

// await reads reports until one has all the wanted parts.
func (p *process) await(parts ...string) {
	p.t.Helper()
	for p.reports.Scan() {
		p.report = p.reports.Text()
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(p.report, part) }) {
			return
		}
	}
	p.t.Fatalf("the game never showed %q; last: %s", parts, p.report)
}

// press taps a button, and waits until the game shows the wanted parts.
func (p *process) press(button string, parts ...string) {
	p.t.Helper()
	p.controls.tap(button)
	p.await(parts...)
}

// activate works the widget that has the focus, and waits until it has taken that in.
func (p *process) activate() {
	before := p.field("clicks")
	p.controls.tap(p.controls.confirm)
	for p.field("clicks") == before {
		p.await()
	}
}

// field returns one part of the last report.
func (p *process) field(name string) string {
	_, rest, _ := strings.Cut(p.report, " "+name+"=")
	value, _, _ := strings.Cut(rest, " ")
	return name + "=" + value + " "
}

// quit leaves from the title screen.
func (p *process) quit() {
	p.t.Helper()
	p.press(p.controls.up, "focus=Quit")
	p.controls.tap(p.controls.confirm)
	for p.reports.Scan() {
		p.report = p.reports.Text()
	}
	if err := p.command.Wait(); err != nil {
		p.t.Fatalf("%v; last: %s", err, p.report)
	}
}
