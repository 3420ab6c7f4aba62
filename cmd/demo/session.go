package main

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/inspect"
	"example.com/throng/app/match"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/cmd/demo/internal/viewer"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

// window is desktop.Window, which a build without cgo can't name.
type window interface {
	app.Window
	Renderer() string
	Screenshot() (*image.RGBA, error)
	Close()
}

// session is one run of the demo.
type session struct {
	*options
	scene  scene.Scene
	window window // nil if headless
	app    *app.App

	loading       *arche.Save
	replaying     *input.Recording
	replayResult  error
	stopRecording func() *input.Recording
	link          scene.Link
	matchResult   error
	syncTest      *match.SyncTest // nil while it is off
	syncChecked   int             // ticks, by the tests that have stopped
	syncResult    error
	interrupted   atomic.Bool

	steps    int
	contacts int64
	meter    meter
	driver   time.Duration // that the draw system has spent in OpenGL
}

// open does everything that can fail before the first tick.
func (s *session) open() error {
	for _, step := range []func() error{s.checkOutputs, s.readOrigin, s.chooseScene, s.openApp, s.fillWorld, s.goOnline, s.startTape} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) close() {
	if s.app != nil {
		s.app.Close()
	}
	if s.window != nil {
		s.window.Close()
	}
}

func (s *session) readOrigin() (err error) {
	if s.replay != "" {
		if s.replaying, err = input.ReadRecording(s.replay); err == nil {
			err = s.adopt(s.replaying.Note)
		}
		if err != nil {
			return blame("replay", s.replay, err)
		}
	}
	if s.load != "" {
		if s.loading, err = arche.ReadSave(s.load); err != nil {
			return blame("load", s.load, err)
		}
		return blame("load", s.load, s.adopt(s.loading.Note()))
	}
	return nil
}

func (s *session) chooseScene() (err error) {
	switch {
	case s.level != "":
		s.Scene, s.scene = "", viewer.Scene(rooted(s.level))
		if err := checkReadable(s.level); err != nil {
			return blame("map", s.level, err)
		}
	case s.Project != "":
		s.Scene = ""
		if s.scene, err = projectScene(&s.Project); err != nil {
			return blame("project", s.Project, err)
		}
	default:
		s.scene, _ = sceneNamed(s.Scene)
	}
	if s.Autoplay && !s.scene.HasBot {
		return usageError{fmt.Errorf("-autoplay has no bot for %s; add -scene dungeon or -scene horde", s.title())}
	}
	if s.Entities != 0 && s.scene.Entities == nil {
		warn(errors.New("-entities has no effect on " + s.title()))
		s.Entities = 0
	}
	return s.checkSceneIsPlayable()
}

func (s *session) openApp() (err error) {
	config := app.Config{World: arche.Config{Workers: s.workers, Seed: s.Seed, Warn: warn}, Files: s.scene.Files, LocalWorld: s.scene.LocalWorld}
	if !s.headless {
		if s.window, config.Sound, err = openDesktop("Throng: "+s.scene.Name, !s.gave("ticks") || s.online()); err != nil {
			return err
		}
		config.Window = s.window
	}
	s.app, err = app.New(config)
	return err
}

func (s *session) fillWorld() error {
	if s.Entities == 0 && s.scene.Entities != nil {
		s.Entities = s.scene.Entities(s.suitableEntities())
	}
	if err := s.checkMemory(); err != nil {
		return err
	}
	o := scene.Options{Entities: s.Entities, Autoplay: s.Autoplay, Interactive: !s.headless || s.replay != "", Link: &s.link}
	o.Live = !s.headless && s.replay == "" && (!s.gave("ticks") || s.online())
	o.Fresh = s.load == "" && s.record == "" && !s.Autoplay && !s.online() && !s.gave("synctest")
	arche.Resource[ui.Profiler](s.app.World).Key = input.KeyF3
	if err := s.scene.Install(s.app, o); err != nil {
		return err
	}
	if !s.online() { // where it would let any player edit the game
		if err := inspect.Add(s.app, input.KeyF12); err != nil {
			return err
		}
	}
	switch {
	case s.load != "":
		err := s.app.World.Load(s.loading)
		s.loading = nil // it is as large as the world
		return blame("load", s.load, err)
	case s.scene.Populate != nil:
		return s.scene.Populate(s.app, o)
	}
	return nil
}

// bytesPerEntity is a little above the peak of the scenes that take -entities.
const bytesPerEntity = 1 << 10

func (s *session) checkMemory() error {
	entities, flag := s.Entities, fmt.Sprint("-entities ", s.Entities)
	if s.loading != nil {
		entities, flag = s.loading.Entities(), "-load "+s.load
	} else if s.replaying != nil {
		flag = "-replay " + s.replay
	}
	if need := int64(entities) * bytesPerEntity; need > 0 && !hasMemoryFor(need) {
		return fmt.Errorf("%s: that many entities need about %d MiB of memory, which is more than this process can get", flag, need>>20)
	}
	return nil
}

// suitableEntities guesses how many sprites stay smooth. It ignores -workers, so that runs which
// differ only in that can be compared.
func (s *session) suitableEntities() int {
	cores := min(runtime.NumCPU(), 8)
	if s.window == nil || drawsInSoftware(s.window.Renderer()) {
		return cores * 5000
	}
	return cores * 25_000
}

func drawsInSoftware(renderer string) bool {
	renderer = strings.ToLower(renderer)
	return strings.Contains(renderer, "llvmpipe") || strings.Contains(renderer, "soft") || strings.Contains(renderer, "swiftshader")
}

func (s *session) startTape() error {
	if s.record != "" {
		s.stopRecording = s.app.Record()
	}
	if s.replaying == nil {
		return nil
	}
	return blame("replay", s.replay, s.app.Replay(s.replaying, func(err error) {
		s.replayResult = blame("replay", s.replay, err)
		if !s.gave("ticks") {
			s.app.Quit()
		}
	}))
}
