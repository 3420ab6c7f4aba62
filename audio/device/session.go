//go:build cgo

package device

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/throng/internal/pool"
)

const (
	// One processor is for the callback, and one for what may be running when it comes: a stream's
	// decoder, or the garbage collector.
	spareProcessors = 2

	// Drivers don't all say when a device goes, so a watchdog looks for callbacks. It counts its own beats
	// and not the time, so that a suspended process loses nothing.
	watchdogPeriod = 50 * time.Millisecond
	maxMissedBeats = 40                     // with no callback before the device counts as lost; Bluetooth can take over a second to wake
	retryBeats     = 20                     // between attempts to open it again: one second
	closeTimeout   = 500 * time.Millisecond // for a driver that hangs

	silentRate = 48000 // frames a second that are rendered while there is no card
)

// A session lasts from Start to Close, through any number of cards.
type session struct {
	// backend stays the one that worked first: while a sound server restarts, opening the hardware
	// behind it would take that from every other program.
	backend backend
	lostErr error
	lost    atomic.Bool
	called  atomic.Bool // a callback has come since the last beat

	mutex  sync.Mutex // held while rendering
	render func(stereo []float32, rate int)
	card   *card // the only one whose callbacks may render

	releaseSpare func()
	stop, done   chan struct{}
}

func startSession(b backend, render func([]float32, int)) (*session, error) {
	s := &session{backend: b, render: render, stop: make(chan struct{}), done: make(chan struct{})}
	s.lostErr = fmt.Errorf("device: the sound device has stopped (%s); trying again every second", b.name)
	c := openCard(b.id, s.fill)
	if err := <-c.opened; err != nil {
		return nil, err
	}
	s.releaseSpare = pool.Spare(spareProcessors)
	s.use(c)
	go s.supervise(c)
	return s, nil
}

// fill is the callback. The mutex is contended only while cards change over, and it doesn't wait then.
func (s *session) fill(c *card, stereo []float32, rate int) {
	if !s.mutex.TryLock() {
		return // the driver has cleared stereo
	}
	defer s.mutex.Unlock()
	if s.card == c {
		s.render(stereo, rate)
		s.called.Store(true)
	}
}

func (s *session) use(c *card) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.card = c
}

func (s *session) supervise(c *card) {
	defer close(s.done)
	beats := time.NewTicker(watchdogPeriod)
	defer beats.Stop()
	for c != nil {
		closing := s.watch(beats.C)
		s.use(nil)
		close(c.release)
		if closing {
			select {
			case <-c.freed:
			case <-time.After(closeTimeout):
			}
			return
		}
		s.lost.Store(true)
		c = s.reopen(beats.C)
		s.use(c)
	}
}

// watch returns when the callbacks stop or the session closes, and reports whether it was the latter.
func (s *session) watch(beats <-chan time.Time) (closing bool) {
	s.called.Store(false)
	for missed := 0; missed < maxMissedBeats; {
		select {
		case <-s.stop:
			return true
		case <-beats:
		}
		missed++
		if s.called.Swap(false) {
			missed = 0
			s.lost.Store(false)
		}
	}
	return false
}

// reopen returns a card that plays, or nil if the session closes first. Meanwhile it renders to nowhere,
// so that sounds end on time and don't all burst out later.
func (s *session) reopen(beats <-chan time.Time) *card {
	const longest = silentRate // frames to make up at once, as after the machine has slept
	var attempt *card
	var opened chan error // nil between attempts
	stereo, last := make([]float32, 2*longest), time.Now()
	for count := 0; ; {
		select {
		case <-s.stop:
			if opened != nil {
				close(attempt.release)
			}
			return nil
		case err := <-opened:
			if err == nil {
				return attempt
			}
			opened = nil
		case <-beats:
			now := time.Now()
			frames := int(min(now.Sub(last).Seconds()*silentRate, longest))
			for block := range slices.Chunk(stereo[:2*frames], 2*silentRate/100) {
				s.render(block, silentRate) // no card is in use, so this needs no lock
			}
			last = now
			if count%retryBeats == 0 && opened == nil {
				attempt = openCard(s.backend.id, s.fill)
				opened = attempt.opened
			}
			count++
		}
	}
}

func (s *session) close() {
	close(s.stop)
	<-s.done
	s.releaseSpare()
}
