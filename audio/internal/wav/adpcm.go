package wav

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"example.com/throng/audio/internal/pcm"
)

// adpcm decodes the two kinds of 4-bit ADPCM in Microsoft's Multimedia Standards Update (1994): its own
// and the IMA's. Both come in blocks that open with each channel's state, and so stand alone.
type adpcm struct {
	header
	order        binary.ByteOrder
	coefficients [][2]int // of Microsoft's predictors
	blockFrames  int
	data, rest   []byte
	left         int64 // frames
	block        []float32
}

func openADPCM(h header, found chunks, order binary.ByteOrder) (pcm.Decoder, error) {
	d := &adpcm{header: h, order: order, data: found.data}
	d.blockFrames = d.framesIn(h.blockBytes)
	if d.blockFrames == 0 {
		return nil, fmt.Errorf("damaged: ADPCM blocks of %d bytes are too small for %d channels", h.blockBytes, h.Channels)
	}
	d.block = make([]float32, d.blockFrames*h.Channels)
	if len(h.extension) >= 2 { // a block may hold fewer than it has room for
		if stated := int(order.Uint16(h.extension)); stated > 0 {
			d.blockFrames = min(d.blockFrames, stated)
		}
	}
	if h.tag == tagMSADPCM {
		d.readCoefficients()
	}
	whole, part := len(d.data)/h.blockBytes, len(d.data)%h.blockBytes
	d.Frames = int64(whole)*int64(d.blockFrames) + int64(min(d.framesIn(part), d.blockFrames))
	// The fact chunk says how much of the last block is padding. Some writers fill it in wrongly, so it
	// is not trusted with more.
	if found.fact != nil {
		if stated := int64(order.Uint32(found.fact)); stated > d.Frames-int64(d.blockFrames) {
			d.Frames = min(d.Frames, stated)
		}
	}
	d.Rewind()
	return d, nil
}

// framesIn returns how many frames a block of the given size has room for.
func (d *adpcm) framesIn(bytes int) int {
	switch each := bytes / d.Channels; {
	case d.tag == tagMSADPCM && each >= 7:
		return 2 + (bytes-7*d.Channels)*2/d.Channels
	case d.tag == tagMSADPCM || each < 4:
		return 0
	case d.Channels == 1:
		return 1 + (each-4)*2
	default: // the channels take turns of four bytes
		return 1 + (each-4)/4*8
	}
}

// readCoefficients takes the file's predictors, which nearly always are the standard seven.
func (d *adpcm) readCoefficients() {
	const most = 256 // a block names one by a byte
	for table := d.extension[min(4, len(d.extension)):]; len(table) >= 4 && len(d.coefficients) < most; table = table[4:] {
		d.coefficients = append(d.coefficients, [2]int{d.short(table), d.short(table[2:])})
	}
	if len(d.coefficients) == 0 {
		d.coefficients = [][2]int{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}
	}
}

func (d *adpcm) short(b []byte) int { return int(int16(d.order.Uint16(b))) }

func (d *adpcm) Format() pcm.Format { return d.header.Format }

func (d *adpcm) Rewind() { d.rest, d.left = d.data, d.Frames }

func (d *adpcm) Next() ([]float32, error) {
	if d.left == 0 {
		return nil, io.EOF
	}
	in := d.rest[:min(d.blockBytes, len(d.rest))]
	frames := d.framesIn(len(in))
	decode := (*adpcm).decodeIMA
	if d.tag == tagMSADPCM {
		decode = (*adpcm).decodeMicrosoft
	}
	for channel := range d.Channels {
		if !decode(d, in, channel, frames) {
			return nil, fmt.Errorf("damaged after %d frames: an ADPCM block opens with an impossible state", d.Frames-d.left)
		}
	}
	kept := min(int64(min(frames, d.blockFrames)), d.left)
	d.rest, d.left = d.rest[len(in):], d.left-kept
	return d.block[:int(kept)*d.Channels], nil
}

func (d *adpcm) put(frame, channel, sample int) {
	d.block[frame*d.Channels+channel] = float32(sample) / 32768
}

func clip(sample int64) int { return int(min(max(sample, math.MinInt16), math.MaxInt16)) }

// adaptation scales Microsoft's step, in 256ths, by the size of the last code.
var adaptation = [...]int{230, 230, 230, 230, 307, 409, 512, 614, 768}

func (d *adpcm) decodeMicrosoft(in []byte, channel, frames int) bool {
	const leastStep, greatestStep = 16, 1 << 21 // the latter only keeps noise from overflowing
	if int(in[channel]) >= len(d.coefficients) {
		return false
	}
	n, weights := d.Channels, d.coefficients[in[channel]]
	step, last, before := d.short(in[n+2*channel:]), d.short(in[3*n+2*channel:]), d.short(in[5*n+2*channel:])
	d.put(0, channel, before)
	d.put(1, channel, last)
	for frame := 2; frame < frames; frame++ {
		nibble := (frame-2)*n + channel
		code := int(int8(in[7*n+nibble/2]<<(4*(nibble%2))) >> 4) // high half first, and signed
		predicted := (int64(last)*int64(weights[0]) + int64(before)*int64(weights[1])) >> 8
		last, before = clip(predicted+int64(code*step)), last
		step = min(max(step*adaptation[max(code, -code)]>>8, leastStep), greatestStep)
		d.put(frame, channel, last)
	}
	return true
}

// imaSteps are the IMA's step sizes, each about a tenth above the last.
var imaSteps = [...]int{
	7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
	130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
	1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484,
	7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
}

func (d *adpcm) decodeIMA(in []byte, channel, frames int) bool {
	sample, index := d.short(in[4*channel:]), int(in[4*channel+2])
	if index >= len(imaSteps) {
		return false
	}
	d.put(0, channel, sample)
	for i := range frames - 1 {
		code := int(in[4*((1+i/8)*d.Channels+channel)+i%8/2]>>(4*(i%2))) & 15 // low half first
		step := imaSteps[index]
		change := step>>3 + code&1*(step>>2) + code>>1&1*(step>>1) + code>>2&1*step
		if code&8 != 0 {
			change = -change
		}
		sample = clip(int64(sample + change))
		index = min(max(index+[...]int{-1, -1, -1, -1, 2, 4, 6, 8}[code&7], 0), len(imaSteps)-1)
		d.put(1+i, channel, sample)
	}
	return true
}
