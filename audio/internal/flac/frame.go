package flac

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/mewkiz/flac/frame"
)

// parseFrame decodes the frame that data begins with, and returns its size in bytes.
func parseFrame(data []byte, sampleBits int) (f *frame.Frame, size int, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library panics on some damaged frames
			err = fmt.Errorf("%v", cause)
		}
	}()
	header := quietHeader(data)
	body := bytes.NewReader(data[len(header):])
	var r io.Reader = body
	if header != nil {
		r = io.MultiReader(bytes.NewReader(header), body)
	}
	f, err = frame.New(r)
	if err != nil {
		return nil, 0, err
	}
	if f.BitsPerSample == 0 { // left to the stream's header, which the library doesn't consult
		f.BitsPerSample = uint8(sampleBits)
	}
	err = f.Parse()
	size = len(data) - body.Len()
	if header != nil && crc(data[:size], 0x8005) == 0 {
		err = nil // the library summed the altered header; the frame as stored is intact
	}
	if err != nil {
		return nil, 0, err
	}
	for _, channel := range f.Subframes {
		if channel == nil || len(channel.Samples) != int(f.BlockSize) {
			return nil, 0, errors.New("a block is incomplete")
		}
	}
	return f, size, nil
}

// quietHeader works round the library writing to the log for every frame at 24 or 176.4 kHz. For
// those it returns a copy of the frame's header that names no rate; otherwise nil.
func quietHeader(data []byte) []byte {
	const rate176400, rate24000 = 2, 7
	if len(data) < 5 || data[2]&15 != rate176400 && data[2]&15 != rate24000 {
		return nil
	}
	size := 4 + max(bits.LeadingZeros8(^data[4]), 1) // the frame's number is coded like UTF-8
	if code := int(data[2] >> 4); code == 6 || code == 7 {
		size += code - 5 // an unusual block size follows
	}
	if size >= len(data) {
		return nil
	}
	header := bytes.Clone(data[:size])
	header[2] &^= 15
	return append(header, byte(crc(header, 0x0700)>>8))
}

// crc computes a checksum of up to 16 bits, with the polynomial and the result in the high bits.
func crc(data []byte, polynomial uint16) (sum uint16) {
	for _, b := range data {
		sum ^= uint16(b) << 8
		for range 8 {
			sum = sum<<1 ^ sum>>15*polynomial
		}
	}
	return sum
}
