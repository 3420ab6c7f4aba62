// Package codec picks a decoder by a file's content, and holds every decoder to one contract.
package codec

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"example.com/throng/audio/internal/flac"
	"example.com/throng/audio/internal/mp3"
	"example.com/throng/audio/internal/ogg"
	"example.com/throng/audio/internal/pcm"
	"example.com/throng/audio/internal/vorbis"
	"example.com/throng/audio/internal/wav"
)

// ErrUnknown says that a file is in none of the formats.
var ErrUnknown = errors.New("not a WAV, Ogg Vorbis, MP3 or FLAC file")

// Open returns a decoder that gives exactly as many frames as its format says, all finite, or else
// an error. It keeps file, and never changes it.
func Open(file []byte) (_ pcm.Decoder, err error) {
	file, err = skipTags(file)
	if err != nil {
		return nil, err
	}
	var d checked
	var open func([]byte) (pcm.Decoder, error)
	switch {
	case wav.Match(file):
		d.kind, open = "WAV", wav.Open
	case ogg.Match(file):
		d.kind, open = "Ogg", vorbis.Open
	case flac.Match(file):
		d.kind, open = "FLAC", flac.Open
	case mp3.Match(file):
		d.kind, open = "MP3", mp3.Open
	default:
		return nil, ErrUnknown
	}
	defer d.explain(&err)
	if d.Decoder, err = open(file); err != nil {
		return nil, err
	}
	return &d, nil
}

// CheckKind returns [ErrUnknown] if no file that starts with head can be opened.
func CheckKind(head []byte) error {
	if bytes.HasPrefix(head, []byte("ID3")) || wav.Match(head) || ogg.Match(head) || flac.Match(head) || mp3.Match(head) {
		return nil
	}
	return ErrUnknown
}

// skipTags steps over the ID3 tags that taggers put before any kind of sound, and their padding.
func skipTags(file []byte) ([]byte, error) {
	for bytes.HasPrefix(file, []byte("ID3")) && len(file) >= 10 {
		size := 0
		for _, b := range file[6:10] {
			size = size<<7 | int(b&0x7F)
		}
		size += 10
		if hasFooter := file[5]&0x10 != 0; hasFooter {
			size += 10
		}
		if size >= len(file) {
			return nil, errors.New("truncated in its ID3 tag")
		}
		file = bytes.TrimLeft(file[size:], "\x00")
	}
	return file, nil
}

type checked struct {
	pcm.Decoder
	kind    string
	samples int64 // given since the start
}

func (d *checked) Rewind() {
	d.Decoder.Rewind()
	d.samples = 0
}

func (d *checked) Next() (block []float32, err error) {
	format := d.Format()
	frames := d.samples / int64(format.Channels)
	if frames >= format.Frames {
		return nil, io.EOF
	}
	defer d.explain(&err)
	block, err = d.Decoder.Next()
	switch {
	case errors.Is(err, io.EOF):
		return nil, fmt.Errorf("truncated after %d frames of %d", frames, format.Frames)
	case err != nil:
		return nil, err
	case !pcm.Finite(block):
		return nil, fmt.Errorf("damaged after %d frames: a sample is infinite or not a number", frames)
	}
	d.samples += int64(len(block))
	return block, nil
}

// explain names the format in an error. It also catches panics, since the MP3 library indexes
// out of range on some damaged input.
func (d *checked) explain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("damaged: the decoder failed (%v)", cause)
	}
	if *err != nil {
		*err = fmt.Errorf("%s: %w", d.kind, *err)
	}
}
