// Package mp3 decodes MP3 files, with github.com/hajimehoshi/go-mp3 doing the work within each
// frame. It adds the true channel count, errors for damage, and the trimming that makes loops gapless.
package mp3

import (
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
	frames, cut, err := splitFrames(file)
	if err != nil {
		return nil, err
	}
	if len(frames) == 0 {
		return nil, errors.New("truncated in its first block")
	}
	info, ok := parseEncoderInfo(frames[0])
	if ok {
		frames = frames[1:]
	}
	// Cutting tools leave part of a last frame, which other players pass over. One frame short of the
	// stated count is no proof of damage either, since some encoders count the first frame too.
	if len(frames) < max(info.frames-1, 1) {
		return nil, fmt.Errorf("truncated after %d blocks of %d", len(frames), info.frames)
	}
	h, _ := headerAt(frames[0])
	if cut && len(frames) < info.frames { // the padding went with the last frame
		info.padding -= h.samples()
	}
	d := &decoder{frames: frames, raw: make([]byte, 4*h.samples())}
	d.format = pcm.Format{Rate: h.rate(), Channels: h.channels(), Frames: int64(len(frames)) * int64(h.samples())}
	if info.gapless {
		d.lead = int64(info.delay + decoderDelay)
		d.format.Frames = max(d.format.Frames-d.lead-int64(max(info.padding-decoderDelay, 0)), 0)
	}
	if needsRepacking(h) {
		if err := checkRepackable(frames); err != nil {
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
		if d.library, err = gomp3.NewDecoder(&reader{frames: d.frames}); err != nil {
			return err
		}
	}
	_, err = io.ReadFull(d.library, d.raw)
	return err
}

// A reader gives the library the frames end to end, repacked if need be.
type reader struct {
	frames   [][]byte
	rest     []byte // of the current frame
	repacker repacker
}

func (r *reader) Read(into []byte) (int, error) {
	for len(r.rest) == 0 {
		if len(r.frames) == 0 {
			r.rest = r.repacker.flush()
			if r.rest == nil {
				return 0, io.EOF
			}
			break
		}
		r.rest = r.frames[0]
		if h, _ := headerAt(r.rest); needsRepacking(h) {
			r.rest = r.repacker.push(r.frames)
		}
		r.frames = r.frames[1:]
	}
	n := copy(into, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}
