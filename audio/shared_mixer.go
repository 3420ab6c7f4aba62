package audio

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/audio/internal/mix"
)

// A sharedMixer is what a world shares with its guests: the voices, the output and the volumes.
type sharedMixer struct {
	mixer   *mix.Mixer
	voices  int
	library *Library
	hearing hearing // the host's, as of its last frame
	caches  []*cache

	outputErr    func() error // the output's Err, if it has one
	outputFailed bool
}

// hostDesk is the resource through which a guest finds its host's sharedMixer. Saves list its name.
type hostDesk struct{ shared *sharedMixer }

// Traits implements [arche.Traited].
func (hostDesk) Traits() arche.Traits { return arche.External }

func (d *sharedMixer) connect(s *arche.Scope, output Output) {
	switch output.(type) {
	case nil:
		d.mixer.Pace = mix.Silent
		return
	case *Memory:
		d.mixer.Pace = mix.OnDemand
	}
	if err := output.Start(d.mixer.Render); err != nil {
		s.Warn(fmt.Errorf("audio: running silent: %w", err))
		d.mixer.Pace = mix.Silent
		return
	}
	if fallible, ok := output.(interface{ Err() error }); ok {
		d.outputErr = fallible.Err
	}
	s.OnClose(func() {
		if err := output.Close(); err != nil {
			s.Warn(err)
		}
		d.mixer.Close()
	})
}

// tick is the host's share of a frame: it keeps time where no output does, and reports on the output.
func (d *sharedMixer) tick(s *arche.Scope, seconds float32) {
	if d.mixer.Pace == mix.Silent {
		d.mixer.Skip(float64(seconds))
	}
	if d.outputErr == nil {
		return
	}
	err := d.outputErr()
	if err != nil && !d.outputFailed {
		s.Warn(fmt.Errorf("audio: running silent: %w", err))
	}
	d.outputFailed = err != nil
}

// collect frees the voices that have ended, whichever world they were playing for.
func (d *sharedMixer) collect(s *arche.Scope) {
	d.mixer.Collect(func(sound *mix.Sound, err error) {
		s.Warn(err)
		for _, c := range d.caches {
			c.disable(sound)
		}
	})
}
