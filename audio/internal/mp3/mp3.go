// Package mp3 decodes MP3 files, with github.com/hajimehoshi/go-mp3 doing the work within each
// frame. It adds the true channel count, errors for damage, and the trimming that makes loops gapless.
package mp3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	gomp3 "github.com/hajimehoshi/go-mp3"

	"example.com/throng/audio/internal/pcm"
)

// decoderDelay is how many samples late every decoder's filters make the sound.
const decoderDelay = 529

type decoder struct {
	format  pcm.Format
	frames  [][]byte
	lead    int64 // samples before the sound begins
	library *gomp3.Decoder
	at      int64  // the time of the next sample to be decoded
	raw     []byte // one frame from the library: always 16-bit stereo
	block   []float32
}

// Match reports whether file begins with a frame of MPEG audio. Since the mark is only eleven set
// bits, which UTF-16 text also begins with, it looks for a second frame too.
func Match(file []byte) bool {
	h, ok := headerAt(file)
	if !ok || h.layer() == 1 {
		return false
	}
	if h.layer() == 2 || h.bitRate() == 0 || h.size()+4 > len(file) {
		return true // for Open to say what is wrong
	}
	_, ok = headerAt(file[h.size():])
	return ok
}

// Open finds the frames of a file that [Match] accepts.
func Open(file []byte) (pcm.Decoder, error) {
	frames, err := splitFrames(file)
	if err != nil {
		return nil, err
	}
	info, ok := parseEncoderInfo(frames[0])
	if ok {
		frames = frames[1:]
	}
	if len(frames) < max(info.frames-1, 1) { // some encoders count the first frame too
		return nil, fmt.Errorf("truncated after %d blocks of %d", len(frames), info.frames)
	}
	h, _ := headerAt(frames[0])
	d := &decoder{frames: frames, raw: make([]byte, 4*h.samples())}
	d.format = pcm.Format{Rate: h.rate(), Channels: h.channels(), Frames: int64(len(frames)) * int64(h.samples())}
	if info.gapless {
		d.lead = int64(info.delay + decoderDelay)
		d.format.Frames = max(d.format.Frames-d.lead-int64(max(info.padding-decoderDelay, 0)), 0)
	}
	if needsRepacking(h) {
		if d.frames, err = repack(frames); err != nil {
			return nil, err
		}
	}
	d.Rewind()
	return d, nil
}

func (d *decoder) Format() pcm.Format { return d.format }

func (d *decoder) Rewind() { d.library, d.at = nil, -d.lead }

func (d *decoder) Next() ([]float32, error) {
	if d.at >= d.format.Frames {
		return nil, io.EOF
	}
	if err := d.decode(); err != nil {
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		return nil, fmt.Errorf("damaged after %d frames: %w", max(d.at, 0), err)
	}
	samples := int64(len(d.raw) / 4)
	d.block = d.block[:0]
	for i := max(-d.at, 0); i < min(d.format.Frames-d.at, samples); i++ {
		for c := range int64(d.format.Channels) {
			d.block = append(d.block, float32(int16(binary.LittleEndian.Uint16(d.raw[4*i+2*c:])))/32768)
		}
	}
	d.at += samples
	return d.block, nil
}

func (d *decoder) decode() (err error) {
	if d.library == nil {
		readers := make([]io.Reader, len(d.frames))
		for i, frame := range d.frames {
			readers[i] = bytes.NewReader(frame)
		}
		if d.library, err = gomp3.NewDecoder(io.MultiReader(readers...)); err != nil {
			return err
		}
	}
	_, err = io.ReadFull(d.library, d.raw)
	return err
}
