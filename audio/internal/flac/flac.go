// Package flac decodes FLAC files, with github.com/mewkiz/flac doing the work within each frame.
package flac

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"example.com/throng/audio/internal/pcm"
)

type decoder struct {
	format     pcm.Format
	bits       int
	data, rest []byte // the frames
	decoded    int64
	block      []float32
}

// Match reports whether file begins as a FLAC file does.
func Match(file []byte) bool { return bytes.HasPrefix(file, []byte("fLaC")) }

// Open reads the header of a file that [Match] accepts.
func Open(file []byte) (pcm.Decoder, error) {
	data, ok := skipMetadata(file[4:])
	if !ok {
		return nil, errors.New("truncated in its header")
	}
	const infoSize = 34
	if binary.BigEndian.Uint32(file[4:])&^(1<<31) != infoSize {
		return nil, errors.New("damaged: it doesn't begin with a STREAMINFO block")
	}
	info := binary.BigEndian.Uint64(file[18:])
	d := &decoder{data: data, rest: data, bits: int(info>>36&31) + 1}
	d.format = pcm.Format{Rate: int(info >> 44), Channels: int(info>>41&7) + 1, Frames: int64(info & (1<<36 - 1))}
	if d.bits > 24 {
		return nil, fmt.Errorf("samples of %d bits are not supported; save it with 24 or fewer", d.bits)
	}
	if err := d.format.Check(); err != nil {
		return nil, err
	}
	if d.format.Frames == 0 { // unknown, as when the encoder wrote to a pipe
		return d, d.measure()
	}
	return d, d.checkEnd(int64(binary.BigEndian.Uint16(file[10:])))
}

// checkEnd finds a truncated file without decoding it all, from the number on its last whole frame.
// Frames of a fixed size are numbered in turn, and others by their first sample.
func (d *decoder) checkEnd(blockSize int64) error {
	rest := d.data
	// Search back for a frame's sync code. Sound data can imitate one, so a few are tried.
	for tries := 0; tries < 256 && len(rest) > 1; rest = rest[:len(rest)-1] {
		at := len(rest) - 2
		if binary.BigEndian.Uint16(rest[at:])&^1 != 0xFFF8 {
			continue
		}
		tries++
		f, _, err := parseFrame(d.data[at:], d.bits)
		if err != nil {
			continue
		}
		if !f.HasFixedBlockSize {
			blockSize = 1
		}
		if end := int64(f.Num)*blockSize + int64(f.BlockSize); end < d.format.Frames {
			return fmt.Errorf("truncated after %d frames of %d", end, d.format.Frames)
		}
		break
	}
	return nil
}

// skipMetadata steps over blocks without parsing them, since tags and pictures are of no use here.
func skipMetadata(rest []byte) ([]byte, bool) {
	for last := false; !last; {
		if len(rest) < 4 {
			return nil, false
		}
		size := 4 + int(binary.BigEndian.Uint32(rest)&(1<<24-1))
		if size > len(rest) {
			return nil, false
		}
		last, rest = rest[0]&0x80 != 0, rest[size:]
	}
	return rest, true
}

func (d *decoder) measure() error {
	for len(d.rest) > 0 {
		if _, err := d.decode(); err != nil {
			return err
		}
	}
	d.format.Frames = d.decoded
	d.Rewind()
	return nil
}

func (d *decoder) Format() pcm.Format { return d.format }

func (d *decoder) Rewind() { d.rest, d.decoded = d.data, 0 }

func (d *decoder) Next() ([]float32, error) {
	left := d.format.Frames - d.decoded
	if left <= 0 {
		return nil, io.EOF
	}
	block, err := d.decode()
	return block[:min(int64(len(block)), left*int64(d.format.Channels))], err
}

func (d *decoder) decode() ([]float32, error) {
	f, size, err := parseFrame(d.rest, d.bits)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("truncated after %d frames", d.decoded)
	case err != nil:
		return nil, fmt.Errorf("damaged after %d frames: %w", d.decoded, err)
	case len(f.Subframes) != d.format.Channels || int(f.BitsPerSample) != d.bits:
		return nil, fmt.Errorf("the format changes after %d frames", d.decoded)
	}
	scale := 1 / float32(int(1)<<(d.bits-1))
	d.block = d.block[:0]
	for i := range int(f.BlockSize) {
		for _, channel := range f.Subframes {
			d.block = append(d.block, float32(channel.Samples[i])*scale)
		}
	}
	d.rest, d.decoded = d.rest[size:], d.decoded+int64(f.BlockSize)
	return d.block, nil
}
