package codec

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/throng/audio/internal/soundtest"
)

var kinds = []string{"wav", "ogg", "mp3", "flac"}

func fixture(t testing.TB, kind string) []byte { return soundtest.Read(t, "../../testdata/tone."+kind) }

func failure(file []byte) error {
	d, err := Open(file)
	if err == nil {
		_, err = soundtest.Drain(d)
	}
	return err
}

func wantFailure(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func TestAFileCutAnywhereSaysThatItIsTruncated(t *testing.T) {
	for _, kind := range kinds {
		file := fixture(t, kind)
		if kind == "mp3" {
			file = file[:bytes.LastIndex(file, file[:2])] // it may lack its last frame
		}
		for size := 4; size < len(file); size += 1 + min(size/8, 97) {
			wantFailure(t, failure(file[:size:size]), "truncated")
		}
		_, err := Open(file[:len(file)-1])
		wantFailure(t, err, "truncated") // known before any decoding, as streaming needs
	}
}

func TestAnMP3WithACutLastFramePlaysUpToIt(t *testing.T) {
	file := fixture(t, "mp3")
	_, whole := soundtest.Decode(t, Open, file)
	_, got := soundtest.Decode(t, Open, file[:len(file)-100])
	if len(got) < len(whole)-2*1152 {
		t.Errorf("%d samples are left of %d", len(got), len(whole))
	}
	soundtest.Match(t, got, whole[:len(got)], 0)
}

func TestIntensityStereoInAnyFrameIsRefusedByName(t *testing.T) {
	file := fixture(t, "mp3")
	mode := &file[bytes.LastIndex(file, file[:2])+3]
	*mode = *mode&0x0F | 0x50
	_, err := Open(file)
	wantFailure(t, err, "intensity stereo")
}

func TestDamageInTheMiddleIsReported(t *testing.T) {
	for _, kind := range kinds[1:] {
		t.Run(kind, func(t *testing.T) {
			file := fixture(t, kind)
			copy(file[len(file)/3:], strings.Repeat("x", 500))
			wantFailure(t, failure(file), "damaged")
		})
	}
}

func TestTagsAtEitherEndAreSkipped(t *testing.T) {
	for _, kind := range kinds {
		file := fixture(t, kind)
		_, want := soundtest.Decode(t, Open, file)
		tagged := slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x00\x03abc\x00\x00"), file, []byte("TAG"), make([]byte, 125))
		_, got := soundtest.Decode(t, Open, tagged)
		soundtest.Match(t, got, want, 0)
	}
}

func TestOtherKindsOfFileAreUnknown(t *testing.T) {
	for _, file := range []string{"", "{}", "\x89PNG\r\n\x1a\n", "RIFF\x00\x00\x00\x00WEBP", "\xFF\xD8\xFF\xE0", "\xFF\xFE{\x00}\x00"} {
		if _, err := Open([]byte(file)); !errors.Is(err, ErrUnknown) {
			t.Errorf("%q gave %v", file, err)
		}
	}
}

func TestUnsupportedFilesSayWhy(t *testing.T) {
	ogg := fixture(t, "ogg")
	opus := bytes.Replace(ogg, []byte("\x01vorbis"), []byte("OpusHea"), 1)
	soundtest.SealOgg(opus)
	wantFailure(t, failure(opus), "Opus")
	wantFailure(t, failure(slices.Concat(ogg, ogg)), "chained")
	wantFailure(t, failure([]byte("\xFF\xFD\x90\x00")), "layer 2")
	wantFailure(t, failure(append([]byte("\xFF\xE3\x18\xC0"), make([]byte, 68)...)), "8,000 Hz")
	wantFailure(t, failure([]byte("RIFF....WAVEfmt \x10\x00\x00\x00\x03\x00\x01\x00\x40\x1F\x00\x00....\x04\x00\x20\x00data\x04\x00\x00\x00\x00\x00\xC0\x7F")), "not a number")
}

// FuzzOpen covers the framing that we wrote round the MP3 and FLAC libraries.
func FuzzOpen(f *testing.F) {
	f.Add(fixture(f, "mp3"))
	f.Add(fixture(f, "flac"))
	f.Add(bytes.Repeat(append([]byte("\xFF\xF3\x10\xC0"), make([]byte, 22)...), 3)) // 22,050 Hz, to be repacked
	f.Fuzz(func(t *testing.T, file []byte) {
		d, err := Open(file)
		if err != nil {
			if strings.Contains(err.Error(), "the decoder failed") {
				t.Fatal(err) // opening is all our own code, and must not panic
			}
			return
		}
		samples, err := soundtest.Drain(d)
		if format := d.Format(); err == nil && int64(len(samples)) != format.Frames*int64(format.Channels) {
			t.Fatalf("%d samples for %+v", len(samples), format)
		}
	})
}
