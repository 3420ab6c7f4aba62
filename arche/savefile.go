package arche

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/atomicfile"
)

// The envelope of a save: magic, version, body length, body, and a checksum of all before it.
// docs/saves.md describes the body.
const (
	saveMagic    = "THRONGSV"
	saveVersion  = 1
	headerBytes  = len(saveMagic) + 4 + 8
	sumBytes     = 4
	maxSaveBytes = 8 << 30
)

// ErrNotSave is wrapped by the error for data that is no save at all.
var ErrNotSave = errors.New("it is not a Throng save")

// Save is a world's state in a versioned, checksummed form that any process can load.
type Save struct {
	source   string // for errors
	data     []byte
	state    []byte // the part of data after the summary
	note     string
	tick     int64
	entities int
}

// Note returns the text that was given to [World.Save].
func (s *Save) Note() string { return s.note }

// Tick returns the tick after which the save was made.
func (s *Save) Tick() int64 { return s.tick }

// Entities returns the number of entities in the save.
func (s *Save) Entities() int { return s.entities }

// Bytes returns the save as it is stored, for sending elsewhere. It must not be changed.
func (s *Save) Bytes() []byte { return s.data }

// WriteFile stores the save atomically: if it fails, a file that was at path is left whole.
func (s *Save) WriteFile(path string) error {
	if err := atomicfile.Write(path, s.data); err != nil {
		return fmt.Errorf("arche: cannot write the save %s: %w", path, err)
	}
	return nil
}

// ReadSave reads a save file and checks its version, length and checksum.
func ReadSave(path string) (*Save, error) {
	data, err := readSaveFile(path)
	if err != nil {
		return nil, loadError(path, err)
	}
	return parseSave(path, data)
}

// ParseSave is [ReadSave] for the result of [Save.Bytes]. It keeps data.
func ParseSave(data []byte) (*Save, error) { return parseSave("the save", data) }

func loadError(source string, err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("arche: cannot load %s: %w", source, err)
}

// readSaveFile checks the header before it takes memory for the rest.
func readSaveFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	header := make([]byte, min(int64(headerBytes), info.Size()))
	if _, err = io.ReadFull(file, header); err != nil {
		return nil, err
	}
	if err = checkHeader(header, info.Size()); err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data[copy(data, header):])
	return data, err
}

func checkHeader(header []byte, size int64) error {
	if len(header) == 0 || !bytes.HasPrefix([]byte(saveMagic), header[:min(len(header), len(saveMagic))]) {
		return ErrNotSave
	}
	if len(header) < headerBytes {
		return errors.New("it is truncated within its header")
	}
	version, body := binary.LittleEndian.Uint32(header[len(saveMagic):]), binary.LittleEndian.Uint64(header[len(saveMagic)+4:])
	switch want := int64(body) + int64(headerBytes+sumBytes); {
	case version > saveVersion:
		return fmt.Errorf("it has the newer format version %d, and this program reads up to %d; update the program", version, saveVersion)
	case version == 0:
		return errors.New("it is corrupted: there is no format version 0")
	case body > min(maxSaveBytes, math.MaxInt):
		return fmt.Errorf("it is oversized: it claims %d bytes, and the limit is %d GiB", body, maxSaveBytes>>30)
	case size < want:
		return fmt.Errorf("it is truncated: it has %d of its %d bytes", size, want)
	case size > want:
		return fmt.Errorf("it is oversized: it has %d bytes, and its header says %d", size, want)
	}
	return nil
}

func parseSave(source string, data []byte) (*Save, error) {
	if err := checkHeader(data[:min(len(data), headerBytes)], int64(len(data))); err != nil {
		return nil, loadError(source, err)
	}
	end := len(data) - sumBytes
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, loadError(source, errors.New("it is corrupted: its checksum does not match"))
	}
	d := schema.Decoder{Bytes: data[headerBytes:end]}
	s := &Save{source: source, data: data, note: d.Text(), tick: int64(d.Varint(math.MaxInt64)), entities: d.Count()}
	if s.state = d.Bytes; d.Err != nil {
		return nil, loadError(source, d.Err)
	}
	return s, nil
}

// seal completes a save whose body follows headerBytes of room.
func seal(data []byte) []byte {
	copy(data, saveMagic)
	binary.LittleEndian.PutUint32(data[len(saveMagic):], saveVersion)
	binary.LittleEndian.PutUint64(data[len(saveMagic)+4:], uint64(len(data)-headerBytes))
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}
