package mp3

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// needsRepacking reports the streams that the library can't read as they are. It refuses MPEG 2.5,
// and at 22,050 Hz it takes many padded frames to be a byte shorter than they are.
func needsRepacking(h header) bool { return h.version() == mpeg25 || h.rate() == 22050 }

// repack moves the same coded sound into the largest unpadded frames of MPEG 2. 11,025 and 12,000 Hz
// are labelled 16,000, which has the same frequency bands.
//
// A frame's main data needn't lie within it. The frames' spaces form one long run, and the first
// byte of side information says how far before its own space a frame's data starts.
func repack(frames [][]byte) ([][]byte, error) {
	if h, _ := headerAt(frames[0]); h.rate() == 8000 {
		return nil, errors.New("8,000 Hz is not supported; encode it at 11,025 Hz or more")
	}
	var run []byte
	starts := make([]int, 0, len(frames)+1)
	for i, frame := range frames {
		h, _ := headerAt(frame)
		side, main := h.sideInfo()
		if main > len(frame) {
			return nil, fmt.Errorf("damaged after %d blocks", i)
		}
		starts = append(starts, max(len(run)-int(frame[side]), 0))
		run = append(run, frame[main:]...)
	}
	starts = append(starts, len(run))

	var packed []byte
	out, spaces := make([][]byte, len(frames)), make([][]byte, len(frames))
	written := 0
	for i, frame := range frames {
		old, _ := headerAt(frame)
		h := old.widened()
		side, main := old.sideInfo()
		out[i] = binary.BigEndian.AppendUint32(make([]byte, 0, h.size()), uint32(h))
		out[i] = append(out[i], frame[side:main]...)
		back := min(len(packed)-written, 255)
		out[i][4] = byte(back)
		out[i], spaces[i] = out[i][:h.size()], out[i][len(out[i]):h.size()]
		written = len(packed) - back
		packed = append(packed, spaces[i]...)
		written += copy(packed[written:], run[starts[i]:max(starts[i], starts[i+1])])
	}
	for _, space := range spaces {
		packed = packed[copy(space, packed):]
	}
	return out, nil
}

// widened returns the header as MPEG 2 at the top bit rate, with no padding and no CRC.
func (h header) widened() header {
	const noCRC, topBitRate, rate16000 = 1 << 16, 14 << 12, 2 << 10
	if h.version() == mpeg25 {
		h = h&^(3<<10) | mpeg2<<19 | rate16000
	}
	return h&^(15<<12|1<<9) | noCRC | topBitRate
}
