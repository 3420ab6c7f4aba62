// Package envelope frames the binary files that users keep: eight bytes of magic, a version, the
// body's length, the body, and a checksum of all before it.
package envelope

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"

	"example.com/throng/internal/lfs"
	"example.com/throng/internal/memory"
)

const (
	// HeaderBytes is the room that Seal needs before a body.
	HeaderBytes = magicBytes + 4 + 8
	magicBytes  = 8
	sumBytes    = 4
)

// readAtOnce is the largest file that is read before its checksum is known to match. A larger one is
// read twice, so that a damaged file never takes its size in memory.
const readAtOnce = 64 << 20

var errChecksum = errors.New("it is corrupted: its checksum does not match")

// A Format is one kind of file. Its errors give the cause alone, for the caller to add the name.
type Format struct {
	Magic    string
	Version  uint32 // the one that is written, and the newest that is read
	MaxGiB   uint64
	ErrOther error // for data of another kind
}

// Seal completes a file whose body follows HeaderBytes of room.
func (f Format) Seal(data []byte) []byte {
	copy(data, f.Magic)
	binary.LittleEndian.PutUint32(data[magicBytes:], f.Version)
	binary.LittleEndian.PutUint64(data[magicBytes+4:], uint64(len(data)-HeaderBytes))
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Open checks a file's kind, version, length and checksum, and returns its body.
func (f Format) Open(data []byte) (body []byte, err error) {
	if err := f.checkHeader(data[:min(len(data), HeaderBytes)], int64(len(data))); err != nil {
		return nil, err
	}
	end := len(data) - sumBytes
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errChecksum
	}
	return data[HeaderBytes:end], nil
}

// Version returns the format version of a file that Open has accepted.
func Version(data []byte) uint32 { return binary.LittleEndian.Uint32(data[magicBytes:]) }

// ReadFile returns data for Open. It refuses a bad file before it takes much memory.
func (f Format) ReadFile(path string) ([]byte, error) {
	data, err := f.read(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return data, err
}

func (f Format) read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("it is a folder, not a file")
	}
	header := make([]byte, min(HeaderBytes, info.Size()))
	if _, err = io.ReadFull(file, header); err != nil {
		return nil, err
	}
	if err = f.checkHeader(header, info.Size()); err != nil {
		return nil, err
	}
	if info.Size() > readAtOnce {
		if err = checkLarge(file, info.Size()); err != nil {
			return nil, err
		}
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data[copy(data, header):])
	return data, err
}

func checkLarge(file io.ReaderAt, size int64) error {
	if err := memory.Check(size); err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, size-sumBytes)); err != nil {
		return err
	}
	var stored [sumBytes]byte
	if _, err := file.ReadAt(stored[:], size-sumBytes); err != nil {
		return err
	}
	if sum.Sum32() != binary.LittleEndian.Uint32(stored[:]) {
		return errChecksum
	}
	return nil
}

func (f Format) checkHeader(header []byte, size int64) error {
	if len(header) == 0 || !strings.HasPrefix(f.Magic, string(header[:min(len(header), magicBytes)])) {
		return cmp.Or(lfs.Check(header), f.ErrOther)
	}
	if len(header) < HeaderBytes {
		return errors.New("it is truncated within its header")
	}
	version, body := binary.LittleEndian.Uint32(header[magicBytes:]), binary.LittleEndian.Uint64(header[magicBytes+4:])
	switch want := int64(body) + HeaderBytes + sumBytes; {
	case version > f.Version:
		return fmt.Errorf("it has the newer format version %d, and this program reads up to %d; update the program", version, f.Version)
	case version == 0:
		return errors.New("it is corrupted: there is no format version 0")
	case body > min(f.MaxGiB<<30, math.MaxInt):
		return fmt.Errorf("it is oversized: it claims %d bytes, and the limit is %d GiB", body, f.MaxGiB)
	case size < want:
		return fmt.Errorf("it is truncated: it has %d of its %d bytes", size, want)
	case size > want:
		return fmt.Errorf("it is oversized: it has %d bytes, and its header says %d", size, want)
	}
	return nil
}
