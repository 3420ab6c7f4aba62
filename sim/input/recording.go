package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

const (
	magic   = "THRONGIN"
	version = 1
	// The header is the magic, the version, the file's size, two hashes and the note's size.
	headerSize   = len(magic) + 4 + 4 + 8 + 8 + 4
	checksumSize = 4
	maxFileSize  = 1 << 30
)

// ErrNotRecording is the cause that [ReadRecording] gives for a file of another kind.
var ErrNotRecording = errors.New("input: not a recording")

// Recording is the input of a run, one sample a tick. The zero value is empty. A tick in which
// nothing changed takes one byte.
type Recording struct {
	// Note is the game's own, for whatever it needs to set the run up again: a level, a seed.
	Note string
	// StartHash and EndHash are the world's hashes before and after the run.
	StartHash, EndHash uint64

	data []byte
	len  int
	last Sample
}

// Len returns the number of samples.
func (r *Recording) Len() int { return r.len }

// Append adds the next tick's sample.
func (r *Recording) Append(s *Sample) {
	r.data = encode(r.data, &r.last, s)
	r.last.CopyFrom(s)
	r.len++
}

// Play returns a player at the first sample.
func (r *Recording) Play() *Player { return &Player{decoder: decoder{data: r.data}} }

// Player reads a recording's samples in order.
type Player struct{ decoder decoder }

// Next overwrites s with the next sample, or reports false at the end.
func (p *Player) Next(s *Sample) bool {
	if !p.decoder.next() {
		return false
	}
	s.CopyFrom(&p.decoder.sample)
	return true
}

// WriteTo writes the recording as a versioned, checksummed file. docs/input.md has the format.
func (r *Recording) WriteTo(w io.Writer) (int64, error) {
	size := headerSize + len(r.Note) + len(r.data) + checksumSize
	if size > maxFileSize {
		return 0, fmt.Errorf("input: a recording of %d bytes exceeds the limit of %d; record shorter runs", size, maxFileSize)
	}
	file := append(make([]byte, 0, size), magic...)
	file = binary.LittleEndian.AppendUint32(file, version)
	file = binary.LittleEndian.AppendUint32(file, uint32(size))
	file = binary.LittleEndian.AppendUint64(file, r.StartHash)
	file = binary.LittleEndian.AppendUint64(file, r.EndHash)
	file = binary.LittleEndian.AppendUint32(file, uint32(len(r.Note)))
	file = append(append(file, r.Note...), r.data...)
	n, err := w.Write(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
	return int64(n), err
}

// ReadRecording reads what [Recording.WriteTo] wrote, and checks all of it.
func ReadRecording(from io.Reader) (*Recording, error) {
	file, err := readChecked(from)
	if err != nil {
		return nil, err
	}
	d := decoder{data: file[len(magic)+8:]}
	r := &Recording{StartHash: d.uint64(), EndHash: d.uint64()}
	r.Note = string(d.take(int(d.uint32())))
	r.data = d.data
	for d.next() {
		r.len++
	}
	if d.damaged {
		return nil, fmt.Errorf("input: the recording is damaged at sample %d; record it again", r.len+1)
	}
	r.last = d.sample
	return r, nil
}

// readChecked returns a whole file of the right kind, version, size and checksum, less the checksum.
func readChecked(from io.Reader) ([]byte, error) {
	var file bytes.Buffer // grows with what really arrives, not with what the header claims
	_, err := file.ReadFrom(io.LimitReader(from, int64(headerSize)))
	switch {
	case err != nil:
		return nil, fmt.Errorf("input: reading a recording: %w", err)
	case !bytes.HasPrefix(file.Bytes(), []byte(magic)):
		return nil, fmt.Errorf("%w: it does not start with %q", ErrNotRecording, magic)
	case file.Len() < headerSize:
		return nil, errors.New("input: the recording is cut short in its header; copy or record it again")
	}
	header := decoder{data: file.Bytes()[len(magic):]}
	if v := header.uint32(); v != version {
		return nil, fmt.Errorf("input: the recording has version %d, and this program reads version %d; use the one that made it", v, version)
	}
	size := int64(header.uint32())
	if size < int64(headerSize+checksumSize) || size > maxFileSize {
		return nil, fmt.Errorf("input: the recording is damaged: it claims %d bytes, and the limit is %d", size, maxFileSize)
	}
	if _, err := file.ReadFrom(io.LimitReader(from, size-int64(headerSize))); err != nil {
		return nil, fmt.Errorf("input: reading a recording: %w", err)
	}
	if int64(file.Len()) < size {
		return nil, fmt.Errorf("input: the recording is cut short at %d of %d bytes; copy or record it again", file.Len(), size)
	}
	body, sum := file.Bytes()[:size-checksumSize], file.Bytes()[size-checksumSize:]
	if crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(sum) {
		return nil, errors.New("input: the recording is damaged: its checksum does not match; copy or record it again")
	}
	return body, nil
}
