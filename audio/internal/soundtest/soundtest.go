// Package soundtest helps tests to decode sounds, compare them, and run reference programs.
package soundtest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"example.com/throng/audio/internal/pcm"
	"example.com/throng/internal/testenv"
)

// Run runs a command line, split at spaces, in dir, and returns its output. It skips the test if
// the program is not installed.
func Run(t testing.TB, dir, line string) []byte {
	t.Helper()
	words := strings.Fields(line)
	testenv.Program(t, words[0])
	var complaints bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, &complaints)
	}
	return out
}

// Read returns a file's content.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Floats converts little-endian 32-bit floats.
func Floats(raw []byte) []float32 {
	samples := make([]float32, len(raw)/4)
	for i := range samples {
		samples[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return samples
}

// Shorts converts little-endian 16-bit integers.
func Shorts(raw []byte) []float32 {
	samples := make([]float32, len(raw)/2)
	for i := range samples {
		samples[i] = float32(int16(binary.LittleEndian.Uint16(raw[2*i:]))) / 32768
	}
	return samples
}

// Drain returns all of a decoder's remaining samples.
func Drain(d pcm.Decoder) ([]float32, error) {
	var samples []float32
	for {
		block, err := d.Next()
		if errors.Is(err, io.EOF) {
			return samples, nil
		} else if err != nil {
			return samples, err
		}
		samples = append(samples, block...)
	}
}

// Decode returns a file's format and samples. It checks that they agree, and that a rewound decoder
// gives the same again.
func Decode(t testing.TB, open func([]byte) (pcm.Decoder, error), file []byte) (pcm.Format, []float32) {
	t.Helper()
	d, err := open(file)
	if err != nil {
		t.Fatal(err)
	}
	var passes [2][]float32
	for i := range passes {
		if passes[i], err = Drain(d); err != nil {
			t.Fatal(err)
		}
		d.Rewind()
	}
	Match(t, passes[1], passes[0], 0)
	f := d.Format()
	if int64(len(passes[0])) != f.Frames*int64(f.Channels) {
		t.Fatalf("%d samples for %+v", len(passes[0]), f)
	}
	return f, passes[0]
}

// Match fails the test unless two sounds are equally long and nowhere further apart than tolerance.
func Match(t testing.TB, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d samples, want %d", len(got), len(want))
	}
	for i := range got {
		if gap := math.Abs(float64(got[i] - want[i])); gap > tolerance || math.IsNaN(gap) {
			t.Fatalf("sample %d of %d is %v, want %v within %v", i, len(got), got[i], want[i], tolerance)
		}
	}
}

// Sines returns frames at half of full scale, with one channel for each frequency.
func Sines(rate, frames int, hertz ...float64) []float32 {
	samples := make([]float32, 0, frames*len(hertz))
	for i := range frames {
		for _, hz := range hertz {
			samples = append(samples, float32(math.Sin(2*math.Pi*hz*float64(i)/float64(rate))/2))
		}
	}
	return samples
}

// SealOgg corrects the checksums of the whole pages that file begins with, in place.
func SealOgg(file []byte) {
	for len(file) >= 27 && len(file) >= 27+int(file[26]) {
		size := 27 + int(file[26])
		for _, segment := range file[27:size] {
			size += int(segment)
		}
		if size > len(file) {
			return
		}
		clear(file[22:26])
		var sum uint32
		for _, b := range file[:size] {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ sum>>31*0x04C11DB7
			}
		}
		binary.LittleEndian.PutUint32(file[22:], sum)
		file = file[size:]
	}
}
