// Package ogg reads the packets of one logical stream from an Ogg file (RFC 3533).
package ogg

import (
	"bytes"
	"errors"
	"fmt"
)

// ErrNoStream says that the file is whole but holds no stream of the wanted kind.
var ErrNoStream = errors.New("no such stream")

// A Packet is one unit of the codec's data.
type Packet struct {
	Data []byte // valid until the next call to Next

	// Granule is the stream's position after this packet, or negative where the file doesn't say:
	// it records one only for the last packet to end on each page.
	Granule int64

	// Final reports that the packet ends on the stream's last page.
	Final bool
}

// A Reader gives a stream's packets in order.
type Reader struct {
	pages  []page
	next   int  // index of the page after the current one
	page   page // what is left of the current one
	joined []byte
}

// Match reports whether file begins as an Ogg file does.
func Match(file []byte) bool { return bytes.HasPrefix(file, []byte("OggS")) }

// Open finds the first stream whose first packet begins with magic, and checks all of its pages, so
// that reading can't fail later. Other streams, and whatever follows the stream, are skipped.
func Open(file []byte, magic string) (*Reader, error) {
	var r Reader
	crc := newCRCTable()
	for rest := file; ; {
		p, after, err := cutPage(rest)
		if err == nil && !crc.intact(p) {
			err = errors.New("damaged: a page's checksum is wrong")
		}
		if err == nil {
			err = r.add(p, magic)
		}
		if err != nil {
			return nil, fmt.Errorf("%w, at byte %d", err, len(file)-len(rest))
		}
		rest = after
		if n := len(r.pages); n > 0 && r.pages[n-1].flags&flagLast != 0 {
			if p, _, err := cutPage(rest); err == nil && p.flags&flagFirst != 0 {
				return nil, errors.New("several streams chained end to end are not supported; encode them as one")
			}
			return &r, nil
		}
	}
}

// add keeps a page if it belongs to the stream.
func (r *Reader) add(p page, magic string) error {
	if len(r.pages) == 0 {
		if p.flags&flagFirst == 0 { // every stream's first page comes before any other page
			return ErrNoStream
		}
		if bytes.HasPrefix(p.body, []byte(magic)) {
			r.pages = append(r.pages, p)
		}
		return nil
	}
	last := r.pages[len(r.pages)-1]
	if p.serial != last.serial {
		return nil
	}
	if p.sequence != last.sequence+1 {
		return errors.New("damaged: a page is missing")
	}
	r.pages = append(r.pages, p)
	return nil
}

// Rewind goes back to the first packet.
func (r *Reader) Rewind() { r.next, r.page = 0, page{} }

// Next returns the next packet, or false after the last.
func (r *Reader) Next() (Packet, bool) {
	r.joined = r.joined[:0]
	for {
		for len(r.page.lacing) == 0 {
			if r.next == len(r.pages) {
				return Packet{}, false
			}
			r.page = r.pages[r.next]
			r.next++
			if r.page.flags&flagContinued == 0 {
				r.joined = r.joined[:0]
			}
		}
		size := r.page.lacing[0]
		r.joined = append(r.joined, r.page.body[:size]...)
		r.page.lacing, r.page.body = r.page.lacing[1:], r.page.body[size:]
		if size < 255 {
			packet := Packet{Data: r.joined, Granule: -1, Final: r.next == len(r.pages)}
			if bytes.Count(r.page.lacing, []byte{255}) == len(r.page.lacing) {
				packet.Granule = r.page.granule
			}
			return packet, true
		}
	}
}
