package ogg

import (
	"encoding/binary"
	"errors"
)

const (
	headerSize = 27

	flagContinued = 1
	flagFirst     = 2
	flagLast      = 4
)

type page struct {
	flags    byte
	granule  int64
	serial   uint32
	sequence uint32
	lacing   []byte // segment sizes; one under 255 ends a packet
	body     []byte
	whole    []byte
}

// cutPage splits off the page that data begins with.
func cutPage(data []byte) (p page, rest []byte, err error) {
	if len(data) < headerSize {
		return p, nil, errors.New("truncated: the file ends before its last page")
	}
	if !Match(data) || data[4] != 0 {
		return p, nil, errors.New("damaged: no page begins where one should")
	}
	bodyStart := headerSize + int(data[26])
	end := bodyStart
	for _, size := range data[headerSize:min(bodyStart, len(data))] {
		end += int(size)
	}
	if end > len(data) {
		return p, nil, errors.New("truncated: the file ends inside a page")
	}
	return page{
		flags:    data[5],
		granule:  int64(binary.LittleEndian.Uint64(data[6:])),
		serial:   binary.LittleEndian.Uint32(data[14:]),
		sequence: binary.LittleEndian.Uint32(data[18:]),
		lacing:   data[headerSize:bodyStart],
		body:     data[bodyStart:end],
		whole:    data[:end],
	}, data[end:], nil
}

// A crcTable computes Ogg's checksum, which unlike hash/crc32's takes each byte's high bit first.
type crcTable [256]uint32

func newCRCTable() *crcTable {
	var t crcTable
	for i := range t {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*0x04C11DB7
		}
		t[i] = sum
	}
	return &t
}

func (t *crcTable) update(sum uint32, data []byte) uint32 {
	for _, b := range data {
		sum = sum<<8 ^ t[byte(sum>>24)^b]
	}
	return sum
}

// intact checks a page's checksum, which is taken with its own field as zero.
func (t *crcTable) intact(p page) bool {
	sum := t.update(0, p.whole[:22])
	sum = t.update(sum, []byte{0, 0, 0, 0})
	return t.update(sum, p.whole[26:]) == binary.LittleEndian.Uint32(p.whole[22:])
}
