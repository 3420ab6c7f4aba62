package wav

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"example.com/throng/audio/internal/pcm"
)

// Encodings, by their registered format tags.
const (
	tagInteger    = 1
	tagMSADPCM    = 2
	tagFloat      = 3
	tagALaw       = 6
	tagMuLaw      = 7
	tagIMAADPCM   = 0x11
	tagExtensible = 0xFFFE
)

// header is what the fmt chunk says.
type header struct {
	pcm.Format
	tag   int
	width int // bytes that a sample takes
	bits  int // of those, the bits that count

	blockBytes int    // of a frame or, in ADPCM, of a block
	extension  []byte // what the encoding adds to the chunk
}

// chunks holds the bodies of the chunks that matter. fact may be nil.
type chunks struct{ format, data, fact []byte }

// findChunks reads as far as the fmt and data chunks, which may come in either order. It ignores the
// size in the outer header, which writers often get wrong.
func findChunks(file []byte, order binary.ByteOrder) (found chunks, err error) {
	longSize := int64(-1) // RF64 keeps the data's size in a chunk of its own
	for rest := file[12:]; found.format == nil || found.data == nil; {
		if len(rest) < 8 {
			if found.format == nil {
				return found, errors.New("truncated or damaged: there is no fmt chunk")
			}
			return found, errors.New("truncated or damaged: there is no data chunk")
		}
		id, size := string(rest[:4]), int64(order.Uint32(rest[4:]))
		rest = rest[8:]
		if id == "data" {
			size = dataSize(size, longSize, int64(len(rest)))
		}
		if size > int64(len(rest)) {
			return found, fmt.Errorf("truncated: the %q chunk should have %d bytes, but only %d remain", id, size, len(rest))
		}
		switch body := rest[:size]; {
		case id == "fmt ":
			found.format = body
		case id == "data":
			found.data = body
		case id == "fact" && size >= 4:
			found.fact = body
		case id == "ds64" && size >= 16:
			longSize = int64(min(order.Uint64(body[8:]), math.MaxInt64))
		}
		rest = rest[min(size+size&1, int64(len(rest))):]
	}
	return found, nil
}

// dataSize resolves the sizes that stand for something else.
func dataSize(stated, long, remaining int64) int64 {
	switch {
	case stated == math.MaxUint32 && long >= 0:
		return long
	case stated >= 0x7FFF_0000 && stated > remaining:
		// Programs that write to a pipe can't go back to fill the size in, and leave a huge one.
		return remaining
	}
	return stated
}

func parseFormat(chunk []byte, order binary.ByteOrder) (header, error) {
	if len(chunk) < 16 {
		return header{}, fmt.Errorf("the fmt chunk has %d bytes; it needs 16", len(chunk))
	}
	h := header{tag: int(order.Uint16(chunk)), bits: int(order.Uint16(chunk[14:]))}
	h.Channels, h.Rate = int(order.Uint16(chunk[2:])), int(order.Uint32(chunk[4:]))
	if err := h.Check(); err != nil {
		return h, err
	}
	h.blockBytes, h.extension = int(order.Uint16(chunk[12:])), chunk[min(18, len(chunk)):]
	h.width = max(h.blockBytes/h.Channels, (h.bits+7)/8)
	if h.tag == tagExtensible {
		if len(chunk) < 40 {
			return h, fmt.Errorf("the extensible fmt chunk has %d bytes; it needs 40", len(chunk))
		}
		if valid := int(order.Uint16(chunk[18:])); valid > 0 && valid < h.bits {
			h.bits = valid
		}
		h.extension = nil
		h.Layout = layoutOf(order.Uint32(chunk[20:]))
		// The tag opens a GUID. Big-endian writers disagree on whether it is 16 bits wide or 32.
		h.tag = int(order.Uint16(chunk[24:]) | order.Uint16(chunk[26:]))
	}
	return h, h.checkEncoding()
}

func (h header) checkEncoding() error {
	var ok bool
	switch h.tag {
	case tagInteger:
		ok = h.bits > 0 && h.width <= 4
	case tagFloat:
		ok = h.width == 4 || h.width == 8
	case tagALaw, tagMuLaw:
		ok = h.width == 1
	case tagMSADPCM, tagIMAADPCM:
		if h.bits != 4 {
			return fmt.Errorf("ADPCM of %d bits is not supported; save it with 4, or as PCM", h.bits)
		}
		return nil
	default:
		name := map[int]string{0x31: " (GSM)", 0x55: " (MP3)"}[h.tag]
		return fmt.Errorf("encoding %#x%s is not supported; save it as PCM", h.tag, name)
	}
	if !ok {
		return fmt.Errorf("samples of %d bits in %d bytes are not supported; save it as 16-bit PCM", h.bits, h.width)
	}
	return nil
}

// layoutOf turns a speaker mask into a pcm.Format layout.
func layoutOf(mask uint32) string {
	const speakers = "LRCClrLRClrClCrlCr" // by bit
	var layout []byte
	for mask &= 1<<len(speakers) - 1; mask != 0; mask &= mask - 1 {
		layout = append(layout, speakers[bits.TrailingZeros32(mask)])
	}
	return string(layout)
}
