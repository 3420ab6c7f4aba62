package vorbis

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"

	"example.com/throng/audio/internal/soundtest"
)

// This file writes streams with the features that today's encoders never use. Any bits make a valid
// audio packet, so random ones reach every path, and a reference decoder says what they mean.

type bitWriter struct {
	data []byte
	used int
}

// put writes pairs of a width and a value.
func (w *bitWriter) put(fields ...int) {
	for ; len(fields) > 0; fields = fields[2:] {
		for bit := range fields[0] {
			if w.used%8 == 0 {
				w.data = append(w.data, 0)
			}
			w.data[w.used/8] |= byte(fields[1]>>bit&1) << (w.used % 8)
			w.used++
		}
	}
}

// float writes mantissa·2^exponent.
func (w *bitWriter) float(mantissa, exponent int) {
	w.put(21, max(mantissa, -mantissa), 10, exponent+788, 1, mantissa>>31)
}

type recipe struct {
	floor, order int // the floor's type and, for type 0, its filter's order
	residue      int
	start        int // the time of the first frame
}

func (c recipe) setup() []byte {
	var w bitWriter
	w.put(8, 5-1)
	// Book 0: classes, as ordered lengths.
	w.put(24, 0x564342, 16, 2, 24, 4, 1, 1, 5, 2-1, 3, 4, 4, 0)
	// Book 1: a sparse lattice, with its lengths out of order.
	w.put(24, 0x564342, 16, 2, 24, 9, 1, 0, 1, 1)
	for _, length := range []int{2, 4, 4, 0, 4, 4, 2, 3, 3} {
		w.put(1, min(length, 1))
		if length > 0 {
			w.put(5, length-1)
		}
	}
	w.put(4, 1)
	w.float(-1, -6)
	w.float(1, -6)
	w.put(4, 2-1, 1, 0, 2, 0, 2, 1, 2, 2)
	// Book 2: listed values that accumulate, spaced to give floor 0 a gentle filter.
	w.put(24, 0x564342, 16, 2, 24, 2, 1, 0, 1, 0, 5, 0, 5, 0, 4, 2)
	w.float(6, -4)
	w.float(1, -5)
	w.put(4, 2-1, 1, 1, 2, 0, 2, 3, 2, 2, 2, 1)
	// Book 3: small corrections for floor 1. Book 4: one entry.
	w.put(24, 0x564342, 16, 1, 24, 8, 1, 1, 5, 3-1, 4, 8, 4, 0)
	w.put(24, 0x564342, 16, 4, 24, 1, 1, 0, 1, 0, 5, 0, 4, 2)
	w.float(-2, -8)
	w.float(1, -8)
	w.put(4, 2-1, 1, 0, 2, 0, 2, 1, 2, 3, 2, 2)

	w.put(6, 0, 16, 0, 6, 0, 16, c.floor) // one time transform, one floor
	if c.floor == 0 {
		w.put(8, c.order, 16, 8000, 16, 64, 6, 4, 8, 10, 4, 0, 8, 2)
	} else {
		w.put(5, 1, 4, 0, 3, 3-1, 2, 1, 8, 0, 8, 0, 8, 3+1, 2, 4-1, 4, 6, 6, 20, 6, 9, 6, 41)
	}
	w.put(6, 0, 16, c.residue, 24, 8, 24, 200, 24, 8-1, 6, 2-1, 8, 0) // one residue of two classes
	w.put(3, 1, 1, 0, 3, 1, 1, 1, 5, 2, 8, 1, 8, 1, 8, 4)
	w.put(6, 2-1, 16, 0, 1, 0, 1, 1, 8, 0, 1, 1, 1, 0, 2, 0, 8, 0, 8, 0, 8, 0)   // a coupled mapping
	w.put(16, 0, 1, 1, 4, 2-1, 1, 0, 2, 0, 4, 1, 4, 0, 24, 0, 24, 0)             // and one with two submaps
	w.put(6, 3-1, 1, 0, 32, 0, 8, 0, 1, 1, 32, 0, 8, 0, 1, 1, 32, 0, 8, 1, 1, 1) // three modes
	return append([]byte(markSetup), w.data...)
}

// file returns a stereo stream with blocks of 64 and 256, and the number of frames in it.
func (c recipe) file(seed uint64) ([]byte, int) {
	var identity bitWriter
	identity.put(32, 0, 8, 2, 32, 8000, 32, 0, 32, 0, 32, 0, 4, 6, 4, 8, 1, 1)
	var o oggWriter
	o.page(2, 0, append([]byte(markIdentity), identity.data...))
	o.page(0, 0, append([]byte(markComments), 0, 0, 0, 0, 0, 0, 0, 0, 1), c.setup())

	random := rand.New(rand.NewPCG(seed, 0))
	modes := make([]int, 42)
	for i := range modes {
		modes[i] = random.IntN(3)
	}
	var packets [][]byte
	time := c.start
	for i := 1; i <= 40; i++ {
		var w bitWriter
		w.put(1, 0, 2, modes[i])
		if modes[i] > 0 {
			w.put(1, min(modes[i-1], 1), 1, min(modes[i+1], 1))
		}
		size := 4 + random.IntN(60) // often too short for the residue
		if c.residue == residueStrided {
			size = 200 // the reference drops a partition of this type that is cut short; we keep it
		}
		for range size {
			w.put(8, random.IntN(256))
		}
		packets = append(packets, w.data)
		if i > 1 {
			time += 32 + 48*(min(modes[i-1], 1)+min(modes[i], 1))
		}
		switch i {
		case 2, 20:
			o.page(0, time, packets...)
			packets = nil
		case 40:
			time -= 7
			o.page(4, time, packets...)
		}
	}
	soundtest.SealOgg(o.data)
	return o.data, time - max(c.start, 0)
}

type oggWriter struct {
	data  []byte
	pages uint32
}

func (o *oggWriter) page(flags byte, granule int, packets ...[]byte) {
	var lacing []byte
	for _, p := range packets {
		lacing = append(append(lacing, bytes.Repeat([]byte{255}, len(p)/255)...), byte(len(p)%255))
	}
	o.data = append(append(o.data, "OggS\x00"...), flags)
	o.data = binary.LittleEndian.AppendUint64(o.data, uint64(granule))
	for _, field := range []uint32{1, o.pages, 0} { // serial, sequence, checksum
		o.data = binary.LittleEndian.AppendUint32(o.data, field)
	}
	o.data = append(append(o.data, byte(len(lacing))), lacing...)
	o.data = append(o.data, bytes.Join(packets, nil)...)
	o.pages++
}
