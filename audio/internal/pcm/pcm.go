// Package pcm holds what the decoders and the mixer agree on.
package pcm

import "fmt"

// Limits on any sound.
const (
	MaxRate     = 768_000
	MaxChannels = 255
)

// Format describes a sound as it is stored.
type Format struct {
	Rate     int
	Channels int
	Frames   int64

	// Layout has a letter for each channel: L and R are the front pair, l and r any other left or
	// right speaker, and C anything in the middle. Empty means the usual order of WAV and FLAC.
	Layout string
}

// Check reports a rate or a channel count that is out of range.
func (f Format) Check() error {
	if f.Rate < 1 || f.Rate > MaxRate {
		return fmt.Errorf("the sample rate is %d Hz; it must be from 1 to %d", f.Rate, MaxRate)
	}
	if f.Channels < 1 || f.Channels > MaxChannels {
		return fmt.Errorf("there are %d channels; there must be from 1 to %d", f.Channels, MaxChannels)
	}
	return nil
}

// A Decoder gives the samples of one file, a block at a time.
type Decoder interface {
	Format() Format

	// Next returns some whole frames, channels interleaved and full scale at 1, or io.EOF after the
	// last. The block may be empty, and is the caller's to change until the next call.
	Next() ([]float32, error)

	// Rewind goes back to the first frame.
	Rewind()
}
