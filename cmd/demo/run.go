package main

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/collide"
)

// warmUpFrames is how long buffers may take to grow. A shorter run spends half of itself on it.
const warmUpFrames = 120

// catchInterrupt lets the first Ctrl-C, or the closing of the terminal, end the run in good order.
// A second Ctrl-C kills it.
func (s *session) catchInterrupt() (stop func()) {
	interrupts, hangups := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	notifyOfHangup(hangups) // never stopped, as a closing terminal can send several
	ended := make(chan struct{})
	go func() {
		select {
		case <-interrupts:
		case <-hangups:
		case <-ended:
		}
		signal.Stop(interrupts)
		s.interrupted.Store(true)
	}()
	return func() { close(ended) }
}

// length returns the number of ticks to run as fast as possible, or false for a run in real time.
func (s *session) length() (ticks int, fixed bool) {
	if s.headless && s.replaying != nil && !s.gave("ticks") {
		return s.replaying.Len(), true
	}
	return s.ticks, s.gave("ticks") && !s.online() // a match keeps to the clock
}

func (s *session) run() report {
	ticks, fixed := s.length()
	if !fixed && s.headless && !s.online() {
		warn(errors.New("with no -ticks this runs in real time until Ctrl-C"))
	} else if !fixed && !s.headless && s.scene.Help != "" {
		fmt.Fprintln(os.Stderr, s.scene.Help)
	}
	s.meter.warmUp = warmUpFrames
	if fixed {
		s.meter.warmUp = max(min(warmUpFrames, ticks/2), 1)
	}
	s.countSteps()
	drawn := arche.Resource[gpu.Stats](s.app.World)
	progress := newProgress(os.Stderr, ticks)
	defer progress.erase()

	tick := time.Second/time.Duration(s.app.World.TickRate()) + 1 // rounded up, so that one is always due
	update := s.app.UpdateRealTime
	if fixed {
		update = func() bool { return s.app.Update(tick * time.Duration(min(ticks, 1))) } // -ticks 0 still draws, for a screenshot
	}
	for going := true; going; {
		now := app.Now()
		going = update() && s.goesOn() && (!fixed || s.steps < ticks)
		s.meter.frame(app.Now().Sub(now))
		s.driver += drawn.Backend
		if s.headless {
			progress.show(now, s.steps)
		}
		if !s.seen() && !fixed {
			time.Sleep(tick - app.Now().Sub(now))
		}
	}
	s.stopSyncTest()
	s.leaveMatch()
	return s.measure()
}

func (s *session) goesOn() bool {
	if s.link.Match != nil {
		return s.matchGoesOn()
	}
	return !s.interrupted.Load()
}

// seen reports whether there is a screen to set the pace.
func (s *session) seen() bool {
	if s.window == nil {
		return false
	}
	width, height := s.window.Backend().Size()
	return width > 0 && height > 0
}

func (s *session) countSteps() {
	step, contacts := s.app.Step, arche.Resource[collide.Contacts](s.app.World)
	s.app.Step = func() {
		s.switchSyncTest()
		before := s.app.World.Now().Step
		step()
		if s.link.Match != nil && s.app.World.Now().Step == before {
			return // it waited for a peer
		}
		s.steps++
		if pass, _ := s.app.World.System("collision"); pass.Enabled {
			s.contacts += int64(contacts.Len())
		}
	}
}

// finish writes every output, even if one of them fails.
func (s *session) finish(r report) error {
	errs := []error{s.replayResult, s.matchResult, s.syncResult}
	if s.save != "" {
		errs = append(errs, blame("save", s.save, s.writeSave()))
	}
	if s.record != "" {
		errs = append(errs, blame("record", s.record, s.writeRecording()))
	}
	if s.screenshot != "" {
		errs = append(errs, blame("screenshot", s.screenshot, s.writeScreenshot()))
	}
	if s.report == "-" {
		return errors.Join(append(errs, blame("report", s.report, printJSON(os.Stdout, r)))...)
	}
	if s.report != "" {
		errs = append(errs, blame("report", s.report, writeFile(s.report, func(w io.Writer) error { return printJSON(w, r) })))
	}
	r.summarize(os.Stdout)
	err := errors.Join(errs...)
	if err == nil && s.screenshot != "" {
		fmt.Println("screenshot ", s.screenshot)
	}
	return err
}

func (s *session) writeSave() error {
	save, err := s.app.World.Save(s.note())
	if err != nil {
		return err
	}
	return save.WriteFile(s.save)
}

func (s *session) writeRecording() error {
	r := s.stopRecording()
	r.Note = s.note()
	return r.WriteFile(s.record)
}

func (s *session) writeScreenshot() error {
	picture, err := s.window.Screenshot()
	if err != nil {
		return err
	}
	return writeFile(s.screenshot, func(w io.Writer) error { return png.Encode(w, picture) })
}
