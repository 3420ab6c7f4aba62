// Package vorbis decodes Ogg Vorbis files, as the Vorbis I specification defines them.
//
// Three header packets give the format and the tables (setup.go). Each audio packet then holds one
// block's spectrum as a floor times a residue, for every channel. The inverse MDCT (mdct.go) takes
// that to samples, which overlap the last block's by half (synthesis.go).
package vorbis

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"example.com/throng/audio/internal/ogg"
	"example.com/throng/audio/internal/pcm"
)

// Each header packet begins with its own mark.
const (
	markIdentity = "\x01vorbis"
	markComments = "\x03vorbis"
	markSetup    = "\x05vorbis"
)

type decoder struct {
	format  pcm.Format
	packets *ogg.Reader
	synth   *synthesizer
	lead    int64 // frames that come before time zero, and are dropped
	at      int64 // the time of the next frame to be decoded
}

// Open checks an Ogg file's pages, and reads its headers and its length.
func Open(file []byte) (pcm.Decoder, error) {
	packets, err := ogg.Open(file, markIdentity)
	if errors.Is(err, ogg.ErrNoStream) {
		return nil, errors.New("it holds no Vorbis sound (Opus and other codecs are not supported); encode it as Vorbis")
	}
	if err != nil {
		return nil, err
	}
	d := &decoder{packets: packets}
	if err := d.readHeaders(); err != nil {
		return nil, err
	}
	d.measure()
	d.Rewind()
	return d, nil
}

func (d *decoder) header(mark string) ([]byte, bool) {
	p, _ := d.packets.Next()
	return bytes.CutPrefix(p.Data, []byte(mark))
}

func (d *decoder) readHeaders() error {
	identity, _ := d.header(markIdentity)
	r := bitReader{data: identity}
	if version := r.wide(32); version != 0 {
		return fmt.Errorf("version %d of Vorbis is not supported", version)
	}
	d.format = pcm.Format{Channels: r.read(8), Rate: r.read(32)}
	r.pos += 3 * 32 // bit rates
	short, long := 1<<r.read(4), 1<<r.read(4)
	if !r.flag() || short < 64 || short > long || long > 8192 {
		return errors.New("damaged identification header")
	}
	if err := d.format.Check(); err != nil {
		return err
	}
	d.format.Layout = [...]string{3: "LCR", "LRlr", "LCRlr", "LCRlrC", "LCRlrCC", "LCRlrlrC"}[min(d.format.Channels, 8)]

	_, hasComments := d.header(markComments)
	tables, hasSetup := d.header(markSetup)
	if !hasComments || !hasSetup {
		return errors.New("damaged: a header is missing")
	}
	s, err := parseSetup(tables, d.format.Channels)
	if err != nil {
		return fmt.Errorf("damaged setup header: %w", err)
	}
	d.synth = newSynthesizer(s, d.format.Channels, short, long)
	return nil
}

// measure finds the length from the blocks' sizes, and trims it as the pages' positions ask. The
// first position tells when the stream starts, which may be before zero, or long after in a
// recording of a broadcast. The last may cut the final block short.
func (d *decoder) measure() {
	var total, start, excess int64
	started := false
	for p, ok := d.packets.Next(); ok; p, ok = d.packets.Next() {
		_, frames, _ := d.synth.begin(p.Data)
		total += int64(frames)
		switch {
		case p.Granule < 0:
		case p.Final:
			excess = max(total-(p.Granule-start), 0)
		case !started && total > 0:
			start, started = p.Granule-total, true
		}
	}
	d.lead = max(-start, 0)
	d.format.Frames = max(total-d.lead-min(excess, total), 0)
}

func (d *decoder) Format() pcm.Format { return d.format }

func (d *decoder) Rewind() {
	d.packets.Rewind()
	for range 3 { // the headers
		d.packets.Next()
	}
	d.synth.previous, d.at = 0, -d.lead
}

func (d *decoder) Next() ([]float32, error) {
	p, ok := d.packets.Next()
	if !ok || d.at >= d.format.Frames {
		return nil, io.EOF
	}
	block := d.synth.decode(p.Data)
	channels := int64(d.format.Channels)
	frames := int64(len(block)) / channels
	from, to := min(max(-d.at, 0), frames), min(d.format.Frames-d.at, frames)
	d.at += frames
	return block[from*channels : to*channels], nil
}
