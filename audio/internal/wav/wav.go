// Package wav decodes WAV files: RIFF, RIFX and RF64, holding integer, float, µ-law, A-law or
// ADPCM samples.
package wav

import (
	"encoding/binary"
	"errors"
	"io"
	"math"

	"example.com/throng/audio/internal/pcm"
)

// blockFrames is how many frames one call of Next returns at most.
const blockFrames = 1024

type decoder struct {
	header
	order      binary.ByteOrder
	bigEndian  bool
	shift      int // moves an integer sample's sign to bit 31
	data, rest []byte
	block      []float32
}

// Match reports whether file begins as a WAV file does.
func Match(file []byte) bool {
	if len(file) < 4 {
		return false
	}
	switch string(file[:4]) {
	case "RIFF", "RIFX", "RF64", "BW64":
		return len(file) < 12 || string(file[8:12]) == "WAVE"
	}
	return false
}

// Open reads the header of a file that [Match] accepts.
func Open(file []byte) (pcm.Decoder, error) {
	if len(file) < 12 {
		return nil, errors.New("truncated in its header")
	}
	d := &decoder{order: binary.LittleEndian}
	if file[3] == 'X' {
		d.order, d.bigEndian = binary.BigEndian, true
	}
	found, err := findChunks(file, d.order)
	if err != nil {
		return nil, err
	}
	if d.header, err = parseFormat(found.format, d.order); err != nil {
		return nil, err
	}
	if d.tag == tagMSADPCM || d.tag == tagIMAADPCM {
		return openADPCM(d.header, found, d.order)
	}
	data, frameSize := found.data, d.width*d.Channels
	d.Frames = int64(len(data) / frameSize)
	d.data = data[:len(data)-len(data)%frameSize]
	d.shift = 32 - 8*d.width
	if d.tag == tagInteger && d.paddedOnTop() {
		d.shift = 32 - d.bits
	}
	d.block = make([]float32, min(blockFrames, int(d.Frames))*d.Channels)
	d.Rewind()
	return d, nil
}

// paddedOnTop reports whether samples narrower than their bytes sit in the low bits. The format
// puts them in the high bits and clears the rest, but some writers do the opposite and leave no
// mark, so only the samples can tell: the low bits are in use, and the high ones never are.
func (d *decoder) paddedOnTop() bool {
	spare := 8*d.width - d.bits
	if spare < 8 {
		return false
	}
	var used uint32
	for i := 0; i < len(d.data); i += d.width {
		word := d.word(d.data[i:])
		if top := word >> d.bits; top != 0 && top != 1<<spare-1 {
			return false
		}
		used |= word
	}
	return used&(1<<spare-1) != 0
}

// word reads one sample's bytes as an unsigned number.
func (d *decoder) word(b []byte) (word uint32) {
	for i, x := range b[:d.width] {
		if d.bigEndian {
			word = word<<8 | uint32(x)
		} else {
			word |= uint32(x) << (8 * i)
		}
	}
	return word
}

func (d *decoder) Format() pcm.Format { return d.header.Format }

func (d *decoder) Rewind() { d.rest = d.data }

func (d *decoder) Next() ([]float32, error) {
	if len(d.rest) == 0 {
		return nil, io.EOF
	}
	block := d.block[:min(len(d.block), len(d.rest)/d.width)]
	for i := range block {
		block[i] = d.sample(d.rest[i*d.width:])
	}
	d.rest = d.rest[len(block)*d.width:]
	return block, nil
}

func (d *decoder) sample(b []byte) float32 {
	switch {
	case d.tag == tagInteger && d.width == 1:
		return float32(int(b[0])-128) / 128 // the one unsigned width
	case d.tag == tagInteger:
		return float32(int32(d.word(b)<<d.shift)) / (1 << 31)
	case d.tag == tagMuLaw:
		return muLaw(b[0])
	case d.tag == tagALaw:
		return aLaw(b[0])
	case d.width == 4:
		return math.Float32frombits(d.word(b))
	default:
		return float32(math.Float64frombits(d.order.Uint64(b)))
	}
}

// muLaw expands a G.711 µ-law byte: inverted sign, exponent and mantissa of a biased magnitude.
func muLaw(b byte) float32 {
	const bias = 132
	b = ^b
	magnitude := (int(b&15)<<3+bias)<<(b>>4&7) - bias
	if b&0x80 != 0 {
		magnitude = -magnitude
	}
	return float32(magnitude) / 32768
}

// aLaw expands a G.711 A-law byte, which is stored with every other bit inverted.
func aLaw(b byte) float32 {
	b ^= 0x55
	magnitude := int(b&15)<<4 + 8
	if exponent := b >> 4 & 7; exponent > 0 {
		magnitude = (magnitude + 256) << (exponent - 1)
	}
	if b&0x80 == 0 {
		magnitude = -magnitude
	}
	return float32(magnitude) / 32768
}
