//go:build cgo

package device

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
)

// Speaker is an audio.Output on the default sound card. The zero value is ready to start, and a
// closed Speaker can be started again.
//
// The mixer is Go code, and can't wait for a busy worker to be preempted. So while a Speaker is
// started, GOMAXPROCS is higher by two. A world's default number of workers stays as it was.
type Speaker struct {
	session atomic.Pointer[session]
}

// Start opens the card at its own sample rate, and calls render from the card's thread about every
// 10 ms until Close. If the card is lost, render is still called on time, to no one's ears, and the card
// is tried again every second.
func (s *Speaker) Start(render func(stereo []float32, rate int)) error {
	if s.session.Load() != nil {
		return errors.New("device: the speaker is already started; close it first")
	}
	silenceDriverLog()
	var tried []string
	for _, b := range backends() {
		if s.open(b, render) == nil {
			return nil
		}
		tried = append(tried, b.name)
	}
	return fmt.Errorf("device: no sound device found (tried %s)", strings.Join(tried, ", "))
}

func (s *Speaker) open(b backend, render func([]float32, int)) error {
	started, err := startSession(b, render)
	s.session.Store(started)
	return err
}

// Err returns an error for as long as a card that was playing is lost. Any goroutine may call it.
func (s *Speaker) Err() error {
	if current := s.session.Load(); current != nil && current.lost.Load() {
		return current.lostErr
	}
	return nil
}

// Close stops the callbacks and frees the card. It waits half a second at most for a driver that
// hangs, and does nothing if the Speaker is not started.
func (s *Speaker) Close() error {
	if current := s.session.Swap(nil); current != nil {
		current.close()
	}
	return nil
}
