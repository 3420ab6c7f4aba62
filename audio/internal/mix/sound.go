package mix

import (
	"errors"
	"io"

	"example.com/throng/audio/internal/pcm"
)

// A file is decoded whole if it is within both of these, and otherwise streamed.
const (
	residentSeconds = 10
	residentFrames  = 1 << 20
)

// A Sound is what a voice plays: mono or stereo frames, never changed once made.
type Sound struct {
	name     string
	rate     int
	channels int
	frames   int64

	// samples holds the whole sound, or the opening of a streamed one, so that it starts at once.
	samples []float32
	open    func() (pcm.Decoder, error) // nil unless streamed

	// peakFrom[i] is the peak from the ith part of the sound to its end: how much a voice there
	// still has to say.
	peakFrom [32]float32
}

// NewSound makes a sound of samples, which it takes over.
func NewSound(format pcm.Format, samples []float32) *Sound {
	folder := pcm.NewFolder(format)
	s := &Sound{rate: format.Rate, channels: folder.Channels, frames: format.Frames, samples: folder.Fold(samples)}
	s.findPeaks()
	return s
}

// Load makes a sound of a file. If it is long, open is called again each time that it is played.
func Load(name string, open func() (pcm.Decoder, error)) (*Sound, error) {
	decoder, err := open()
	if err != nil {
		return nil, err
	}
	format := decoder.Format()
	folder := pcm.NewFolder(format)
	s := &Sound{name: name, rate: format.Rate, channels: folder.Channels, frames: format.Frames}
	keep := s.frames
	if keep > min(residentSeconds*int64(s.rate), residentFrames) {
		s.open, keep = open, int64(s.rate+1)/2
	}
	s.samples = make([]float32, 0, int(keep)*s.channels)
	for len(s.samples) < cap(s.samples) {
		block, err := decoder.Next()
		if errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
		block = folder.Fold(block)
		s.samples = append(s.samples, block[:min(len(block), cap(s.samples)-len(s.samples))]...)
	}
	s.findPeaks()
	return s, nil
}

func (s *Sound) findPeaks() {
	var peak float32
	if s.open != nil {
		peak = 1 // unknown, so taken to be loud
	}
	parts, size := len(s.peakFrom), int64(len(s.samples))
	for i := parts - 1; i >= 0; i-- {
		from, to := size*int64(i)/int64(parts), size*int64(i+1)/int64(parts)
		peak = max(peak, pcm.Peak(s.samples[from:to]))
		s.peakFrom[i] = peak
	}
}

// Long reports whether the sound lasts over ten seconds.
func (s *Sound) Long() bool { return s.frames > residentSeconds*int64(s.rate) }

// residentFrames returns how many frames are in samples.
func (s *Sound) residentFrames() int64 { return int64(len(s.samples) / s.channels) }
