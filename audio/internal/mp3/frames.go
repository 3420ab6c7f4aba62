package mp3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// A header is a frame's first four bytes.
type header uint32

// Versions of MPEG audio, as a header codes them.
const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

func (h header) version() int  { return int(h >> 19 & 3) }
func (h header) layer() int    { return 4 - int(h>>17&3) }
func (h header) hasCRC() bool  { return h>>16&1 == 0 }
func (h header) bitRate() int  { return int(h >> 12 & 15) }
func (h header) rateCode() int { return int(h >> 10 & 3) }
func (h header) channels() int { return 2 - int(h>>6&3)/3 }

// intensityStereo reports that the high bands of the two channels are coded as one.
func (h header) intensityStereo() bool { return h>>6&3 == 1 && h>>4&1 != 0 }

// headerAt returns the header that data begins with, if it has one.
func headerAt(data []byte) (header, bool) {
	if len(data) < 4 {
		return 0, false
	}
	h := header(binary.BigEndian.Uint32(data))
	return h, h>>21 == 0x7FF && h.version() != 1 && h.layer() != 4 && h.bitRate() != 15 && h.rateCode() != 3
}

func (h header) rate() int {
	return [...]int{44100, 48000, 32000}[h.rateCode()] / [...]int{mpeg1: 1, mpeg2: 2, mpeg25: 4}[h.version()]
}

// samples returns how many samples of each channel a frame holds.
func (h header) samples() int {
	if h.version() == mpeg1 {
		return 1152
	}
	return 576
}

// size returns the frame's length in bytes.
func (h header) size() int {
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if h.version() == mpeg1 {
		kilobits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	}
	return h.samples()*125*kilobits[h.bitRate()]/h.rate() + int(h>>9&1)
}

// sideInfo returns where the frame's side information starts and ends. The main data follows it.
func (h header) sideInfo() (start, end int) {
	start = 4
	if h.hasCRC() {
		start += 2
	}
	if h.version() == mpeg1 {
		return start, start + 2 + 15*h.channels()
	}
	return start, start + 1 + 8*h.channels()
}

// continues reports whether a frame can belong to the stream that began with first.
func (h header) continues(first header) bool {
	return h.layer() == 3 && h.bitRate() != 0 && h.rate() == first.rate()
}

// splitFrames returns the run of whole frames that data begins with, and whether part of another
// follows. So may tags.
func splitFrames(data []byte) (frames [][]byte, cut bool, err error) {
	first, _ := headerAt(data)
	if first.layer() != 3 {
		return nil, false, fmt.Errorf("MPEG layer %d is not supported; encode it as layer 3", first.layer())
	}
	if first.bitRate() == 0 {
		return nil, false, errors.New("a free bit rate is not supported; encode it at a standard one")
	}
	for {
		h, ok := headerAt(data)
		switch {
		case !ok || !h.continues(first):
			if hasFrames(data, first) {
				return nil, false, fmt.Errorf("damaged after %d blocks", len(frames))
			}
			return frames, false, nil
		case h.intensityStereo(): // the library makes noise of it
			return nil, false, errors.New("intensity stereo is not supported; encode it again, as with LAME, which never uses that")
		case h.size() > len(data):
			return frames, true, nil
		}
		frames, data = append(frames, data[:h.size()]), data[h.size():]
	}
}

// hasFrames tells damage from a trailing tag, by looking for three more frames in a row.
func hasFrames(data []byte, first header) bool {
	for i := range data {
		run := 0
		for rest := data[i:]; run < 3; run++ {
			h, ok := headerAt(rest)
			if !ok || !h.continues(first) || h.size() > len(rest) {
				break
			}
			rest = rest[h.size():]
		}
		if run == 3 {
			return true
		}
	}
	return false
}

// encoderInfo is what encoders put in a silent first frame.
type encoderInfo struct {
	frames         int // not counting this one; zero if not given
	gapless        bool
	delay, padding int // samples added before and after the sound
}

func parseEncoderInfo(frame []byte) (info encoderInfo, ok bool) {
	h, _ := headerAt(frame)
	start, end := h.sideInfo()
	tag := frame[min(4+end-start, len(frame)):] // where it would be with no CRC, even if there is one
	if len(tag) < 12 || !bytes.HasPrefix(tag, []byte("Xing")) && !bytes.HasPrefix(tag, []byte("Info")) {
		return info, len(frame) > 36 && bytes.HasPrefix(frame[36:], []byte("VBRI"))
	}
	fields, at := tag[7], 8
	if fields&1 != 0 {
		info.frames = int(binary.BigEndian.Uint32(tag[at:]))
	}
	for bit, size := range [...]int{4, 4, 100, 4} { // frames, bytes, seek table, quality
		at += size * int(fields>>bit&1)
	}
	if len(tag) >= at+24 && tag[at] != 0 { // LAME's extension, which begins with the encoder's name
		both := binary.BigEndian.Uint32(tag[at+20:])
		info.gapless, info.delay, info.padding = true, int(both>>12&0xFFF), int(both&0xFFF)
	}
	return info, true
}
