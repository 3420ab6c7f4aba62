package mp3

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// needsRepacking reports the streams that the library can't read as they are. It refuses MPEG 2.5,
// and at 22,050 Hz it takes many padded frames to be a byte shorter than they are.
func needsRepacking(h header) bool { return h.version() == mpeg25 || h.rate() == 22050 }

func checkRepackable(frames [][]byte) error {
	for i, frame := range frames {
		h, _ := headerAt(frame)
		if h.rate() == 8000 {
			return errors.New("8,000 Hz is not supported; encode it at 11,025 Hz or more")
		}
		if _, main := h.sideInfo(); main > len(frame) {
			return fmt.Errorf("damaged after %d blocks", i)
		}
	}
	return nil
}

// A repacker moves the same coded sound into the largest unpadded frames of MPEG 2. 11,025 and
// 12,000 Hz are labelled 16,000, which has the same frequency bands.
//
// A frame's main data needn't lie within it. The frames' spaces form one long run, and the first
// byte of side information says how far before its own space a frame's data starts. That is less than
// a wide frame's space, so a frame is complete once the next has been packed.
type repacker struct {
	run         []byte // main data, from where the next frame's starts
	held, spare []byte // the last frame packed, and the one before
	free        int    // unused bytes at the end of held
}

// push packs the first of frames, and returns the frame before it, which is good until the next call.
func (r *repacker) push(frames [][]byte) []byte {
	frame := frames[0]
	old, _ := headerAt(frame)
	side, main := old.sideInfo()
	r.run = append(r.run, frame[main:]...)
	own := len(r.run)
	if len(frames) > 1 {
		next, _ := headerAt(frames[1])
		nextSide, _ := next.sideInfo()
		own = max(own-int(frames[1][nextSide]), 0)
	}

	h, back := old.widened(), min(r.free, 255)
	out := append(binary.BigEndian.AppendUint32(r.spare[:0], uint32(h)), frame[side:main]...)
	out[4] = byte(back)
	start := len(out)
	out = append(out, make([]byte, h.size()-start)...)
	early := copy(r.held[len(r.held)-back:], r.run[:own])
	r.free = len(out) - start - copy(out[start:], r.run[early:own])
	r.run = slices.Delete(r.run, 0, own)
	r.held, r.spare = out, r.held
	return r.spare
}

// flush returns the last frame, once.
func (r *repacker) flush() (last []byte) {
	last, r.held = r.held, nil
	return last
}

// widened returns the header as MPEG 2 at the top bit rate, with no padding and no CRC.
func (h header) widened() header {
	const noCRC, topBitRate, rate16000 = 1 << 16, 14 << 12, 2 << 10
	if h.version() == mpeg25 {
		h = h&^(3<<10) | mpeg2<<19 | rate16000
	}
	return h&^(15<<12|1<<9) | noCRC | topBitRate
}
