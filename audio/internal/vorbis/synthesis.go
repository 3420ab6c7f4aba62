package vorbis

import "slices"

// A synthesizer turns audio packets into samples.
type synthesizer struct {
	setup
	short, long *transform
	channels    []channel
	previous    int // the last block's size, or zero before the first

	// Scratch space, kept so that decoding allocates nothing.
	bits        bitReader
	block       []float32
	interleaved []float32 // all channels interleaved: a residue, and later the result
	vectors     [][]float32
	classes     []uint8
}

type channel struct {
	floor, spectrum []float32
	overlap         []float32 // the second half of the last block
	audible         bool      // it has a floor in this packet
	coded           bool      // it has a residue: it is audible, or coupled with one that is
}

// blockHeader is the start of an audio packet.
type blockHeader struct {
	mapping             *mapping
	before, this, after *transform // the sizes that the two slopes and the block itself take
}

func newSynthesizer(s setup, channels, short, long int) *synthesizer {
	y := &synthesizer{
		setup: s, short: newTransform(short), long: newTransform(long),
		channels: make([]channel, channels), vectors: make([][]float32, 0, channels),
		block: make([]float32, long), interleaved: make([]float32, channels*long/2), classes: make([]uint8, channels*long/2),
	}
	for i := range y.channels {
		y.channels[i] = channel{floor: make([]float32, long/2), spectrum: make([]float32, long/2), overlap: make([]float32, long/2)}
	}
	return y
}

// begin starts on a packet. It returns how many frames that completes, which lie between the last
// block's centre and this one's; or false for a packet that holds no audio and must be skipped.
func (y *synthesizer) begin(packet []byte) (h blockHeader, frames int, ok bool) {
	y.bits = bitReader{data: packet}
	r := &y.bits
	isHeader, number := r.flag(), r.read(bitsFor(len(y.modes)-1))
	if isHeader || number >= len(y.modes) {
		return h, 0, false
	}
	h = blockHeader{&y.mappings[y.modes[number].mapping], y.short, y.short, y.short}
	if y.modes[number].long {
		h.this = y.long
		if r.flag() {
			h.before = y.long
		}
		if r.flag() {
			h.after = y.long
		}
	}
	if r.ended() {
		return h, 0, false
	}
	if y.previous > 0 {
		frames = (y.previous + h.this.size) / 4
	}
	y.previous = h.this.size
	return h, frames, true
}

// decode returns the frames that a packet completes, interleaved.
func (y *synthesizer) decode(packet []byte) []float32 {
	previous := y.previous
	h, frames, ok := y.begin(packet)
	if !ok {
		return nil
	}
	half := h.this.size / 2
	y.readFloors(h.mapping, half)
	for i := range h.mapping.submaps {
		y.readResidue(h.mapping, i, half)
	}
	for _, c := range slices.Backward(h.mapping.couplings) {
		uncouple(y.channels[c.magnitude].spectrum[:half], y.channels[c.angle].spectrum[:half])
	}
	out := y.interleaved[:frames*len(y.channels)]
	for i := range y.channels {
		c := &y.channels[i]
		block := y.timeBlock(c, h)
		// The blocks are aligned at three quarters of the last and one quarter of this.
		lead := (h.this.size - previous) / 4
		for j := range frames {
			var s float32
			if j < previous/2 {
				s = c.overlap[j]
			}
			if j+lead >= 0 {
				s += block[j+lead]
			}
			out[j*len(y.channels)+i] = s
		}
		copy(c.overlap, block[half:])
	}
	return out
}

func (y *synthesizer) readFloors(m *mapping, half int) {
	for i := range y.channels {
		c := &y.channels[i]
		c.audible = y.floors[m.submaps[m.submapOf[i]].floor].decode(&y.bits, c.floor[:half])
		c.coded = c.audible
		clear(c.spectrum[:half])
	}
	for _, pair := range m.couplings {
		if a, b := &y.channels[pair.magnitude], &y.channels[pair.angle]; a.coded || b.coded {
			a.coded, b.coded = true, true
		}
	}
}

func (y *synthesizer) readResidue(m *mapping, submap, half int) {
	res := &y.residues[m.submaps[submap].residue]
	vectors, coded := y.vectors[:0], false
	for i := range y.channels {
		if c := &y.channels[i]; m.submapOf[i] == submap && (c.coded || res.kind == residueInterleaved) {
			vectors = append(vectors, c.spectrum[:half])
			coded = coded || c.coded
		}
	}
	if !coded {
		return
	}
	if res.kind != residueInterleaved {
		res.decode(&y.bits, vectors, y.classes)
		return
	}
	interleaved := y.interleaved[:half*len(vectors)]
	clear(interleaved)
	res.decode(&y.bits, [][]float32{interleaved}, y.classes)
	for i, vector := range vectors {
		for j := range vector {
			vector[j] = interleaved[j*len(vectors)+i]
		}
	}
}

// uncouple turns a pair of channels from square polar form back into two spectra.
func uncouple(magnitudes, angles []float32) {
	for i, m := range magnitudes {
		a := angles[i]
		toward := a // signed so that adding it moves away from zero when a is positive
		if m <= 0 {
			toward = -a
		}
		if a > 0 {
			angles[i] = m - toward
		} else {
			magnitudes[i], angles[i] = m+toward, m
		}
	}
}

// timeBlock returns a channel's windowed samples, valid until the next call.
func (y *synthesizer) timeBlock(c *channel, h blockHeader) []float32 {
	block := y.block[:h.this.size]
	if !c.audible {
		clear(block)
		return block
	}
	for i, level := range c.floor[:len(block)/2] {
		c.spectrum[i] *= level
	}
	h.this.inverse(block, c.spectrum)
	window(block, h.before.slope, h.after.slope)
	return block
}
