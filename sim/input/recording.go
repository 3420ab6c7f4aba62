package input

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"example.com/throng/internal/atomicfile"
	"example.com/throng/internal/envelope"
	"example.com/throng/internal/message"
	"example.com/throng/internal/wire"
)

// ErrNotRecording is wrapped by the error for data that is no recording at all.
var ErrNotRecording = errors.New("it is not a recording")

// format frames the body that docs/formats.md describes.
var format = envelope.Format{Magic: "THRONGIN", Version: 3, MaxGiB: 8, ErrOther: ErrNotRecording}

// Recording is the input of a run, one sample a tick. The zero value is empty. A tick in which
// nothing changed takes one byte.
type Recording struct {
	// Note is the game's own, for whatever it needs to set the run up again: a level, a seed.
	Note string
	// StartHash and EndHash are the world's hashes before and after the run.
	StartHash, EndHash uint64
	// Build describes the program that took those hashes, so that a later one can tell that its own
	// need not agree. App.Record sets it.
	Build []byte

	data    []byte
	len     int
	last    Sample
	players track
}

// Len returns the number of samples.
func (r *Recording) Len() int { return r.len }

// Append adds the next tick's sample.
func (r *Recording) Append(s *Sample) {
	r.data = encode(r.data, &r.last, s)
	r.players.append(s.turns().All())
	r.last.CopyFrom(s)
	r.len++
}

// Play returns a player at the first sample.
func (r *Recording) Play() *Player {
	return &Player{decoder{Reader: wire.Reader{Data: r.data}}, trackReader{Reader: wire.Reader{Data: r.players.data}}}
}

// Player reads a recording's samples in order.
type Player struct {
	decoder decoder
	players trackReader
}

// Next overwrites s with the next sample, or reports false at the end.
func (p *Player) Next(s *Sample) bool {
	if !p.decoder.next() {
		return false
	}
	p.players.next()
	s.CopyFrom(&p.decoder.sample)
	s.turns().Set(p.players.turns.All())
	return true
}

// Bytes returns the recording as it is stored, versioned and checksummed, for sending elsewhere.
func (r *Recording) Bytes() []byte {
	file := binary.LittleEndian.AppendUint64(make([]byte, envelope.HeaderBytes), r.StartHash)
	file = binary.LittleEndian.AppendUint64(file, r.EndHash)
	file = append(binary.LittleEndian.AppendUint32(file, uint32(len(r.Note))), r.Note...)
	stored := format
	stored.Version = r.oldestVersion()
	for _, part := range [][]byte{r.Build, r.players.data}[:stored.Version-1] {
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(part))), part...)
	}
	return stored.Seal(append(file, r.data...))
}

// oldestVersion returns the first format version that can hold r.
func (r *Recording) oldestVersion() uint32 {
	switch {
	case len(r.players.data) > 0:
		return 3
	case len(r.Build) > 0:
		return 2
	}
	return 1
}

// WriteFile stores the recording atomically: if it fails, a file that was at path is left whole.
func (r *Recording) WriteFile(path string) error {
	if err := atomicfile.Write(path, r.Bytes()); err != nil {
		return message.Errorf("input: cannot write the recording %s: %w", path, err)
	}
	return nil
}

// ReadRecording reads a recording file, and checks all of it.
func ReadRecording(path string) (*Recording, error) {
	data, err := format.ReadFile(path)
	if err != nil {
		return nil, loadError(path, err)
	}
	return parseRecording(path, data)
}

// ParseRecording is [ReadRecording] for the result of [Recording.Bytes]. It keeps data.
func ParseRecording(data []byte) (*Recording, error) { return parseRecording("the recording", data) }

func loadError(source string, err error) error {
	return message.Errorf("input: cannot load %s: %w", source, err)
}

func parseRecording(source string, data []byte) (*Recording, error) {
	body, err := format.Open(data)
	if err != nil {
		return nil, loadError(source, err)
	}
	d := decoder{Reader: wire.Reader{Data: body}}
	r := &Recording{StartHash: d.uint64(), EndHash: d.uint64()}
	r.Note = string(d.Take(int(d.uint32())))
	if envelope.Version(data) >= 2 {
		r.Build = slices.Clip(d.Take(int(d.uint32())))
	}
	if envelope.Version(data) >= 3 {
		r.players.data = slices.Clip(d.Take(int(d.uint32())))
	}
	r.data = slices.Clip(d.Data) // so that Append leaves the caller's checksum alone
	players := &r.Play().players
	for d.next() {
		players.next()
		if players.Failed() {
			break
		}
		r.len++
	}
	if d.Failed() || players.Failed() || len(players.Data) > 0 {
		return nil, loadError(source, fmt.Errorf("it is corrupted at sample %d", r.len+1))
	}
	r.last, r.players.last, r.players.quiet = d.sample, players.turns, players.quiet
	return r, nil
}
