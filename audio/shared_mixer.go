package audio

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/audio/internal/mix"
)

// A desk is what a world shares with its guests: the voices, the output and the volumes.
type desk struct {
	mixer   *mix.Mixer
	voices  int
	library *Library
	ear     ear // the host's, as of its last frame
	caches  []*cache

	trouble  func() error // the output's Err, if it has one
	troubled bool
}

// hostDesk is the resource through which a guest finds its host's desk.
type hostDesk struct{ desk *desk }

// Traits implements [arche.Traited].
func (hostDesk) Traits() arche.Traits { return arche.External }

func (d *desk) connect(s *arche.Scope, output Output) {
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
		d.trouble = fallible.Err
	}
	s.OnClose(func() {
		if err := output.Close(); err != nil {
			s.Warn(err)
		}
		d.mixer.Close()
	})
}

// tend is the host's share of a frame: it keeps time where no output does, and reports on the output.
func (d *desk) tend(s *arche.Scope, seconds float32) {
	if d.mixer.Pace == mix.Silent {
		d.mixer.Skip(float64(seconds))
	}
	if d.trouble == nil {
		return
	}
	err := d.trouble()
	if err != nil && !d.troubled {
		s.Warn(fmt.Errorf("audio: running silent: %w", err))
	}
	d.troubled = err != nil
}

// collect frees the voices that have ended, whichever world they were playing for.
func (d *desk) collect(s *arche.Scope) {
	d.mixer.Collect(func(sound *mix.Sound, err error) {
		s.Warn(err)
		for _, c := range d.caches {
			c.condemn(sound)
		}
	})
}
