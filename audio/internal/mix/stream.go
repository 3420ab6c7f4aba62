package mix

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"sync/atomic"
	"time"

	"example.com/throng/audio/internal/pcm"
)

// A stream decodes a long sound ahead of one voice, into a ring. Positions count frames since the
// voice began and go on rising as the sound repeats, so the callback sees no seam in a loop. The
// stream always decodes on past the end, in case looping is switched on.
type stream struct {
	sound *Sound
	ring  []float32
	size  int64 // of the ring, in frames

	written atomic.Int64 // frames before this are ready
	needed  atomic.Int64 // the voice has no more use for frames before this
	failure atomic.Pointer[error]
	stop    chan struct{}

	// The filler's own state.
	decoder pcm.Decoder
	folder  pcm.Folder
	pending []float32 // decoded but not yet written
	skip    int       // samples to drop because the sound already holds them
}

func newStream(s *Sound) *stream {
	size := max(int64(1)<<bits.Len(uint(s.rate)), 4*windowFrames) // one to two seconds
	st := &stream{sound: s, size: size, ring: make([]float32, size*int64(s.channels)), stop: make(chan struct{})}
	st.skip = len(s.samples)
	st.written.Store(s.residentFrames())
	return st
}

// feed keeps the ring full until the stream is stopped. It polls, because waking it would cost the
// callback a lock.
func (st *stream) feed() {
	ticker := time.NewTicker(25 * time.Millisecond)
	defer ticker.Stop()
	for {
		st.fill()
		select {
		case <-st.stop:
			return
		case <-ticker.C:
		}
	}
}

// fill decodes until the ring is full.
func (st *stream) fill() {
	channels := int64(st.sound.channels)
	for st.failure.Load() == nil {
		written := st.written.Load()
		room := st.needed.Load() + st.size - written
		if room <= 0 {
			return
		}
		if len(st.pending) == 0 {
			if err := st.decode(); err != nil {
				failure := fmt.Errorf("audio: %s: %w", st.sound.name, err)
				st.failure.Store(&failure)
			}
			continue
		}
		n := copy(st.ring[written%st.size*channels:], st.pending[:min(int64(len(st.pending)), room*channels)])
		st.pending = st.pending[n:]
		st.written.Add(int64(n) / channels)
	}
}

func (st *stream) decode() (err error) {
	if st.decoder == nil {
		if st.decoder, err = st.sound.open(); err != nil {
			return err
		}
		st.folder = pcm.NewFolder(st.decoder.Format())
	}
	block, err := st.decoder.Next()
	if errors.Is(err, io.EOF) {
		st.decoder.Rewind()
		return nil
	}
	block = st.folder.Fold(block)
	dropped := min(st.skip, len(block))
	st.pending, st.skip = block[dropped:], st.skip-dropped
	return err
}

// from returns the samples that lie end to end from a position on. The caller knows how many are ready.
func (st *stream) from(position int64) []float32 {
	channels := int64(st.sound.channels)
	if position < st.sound.residentFrames() {
		return st.sound.samples[position*channels:]
	}
	return st.ring[position%st.size*channels:]
}
