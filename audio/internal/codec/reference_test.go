package codec

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/throng/audio/internal/pcm"
	"example.com/throng/audio/internal/soundtest"
	"example.com/throng/internal/testenv"
)

const step16 = 1.0 / 32768

// source writes in.wav: bursts of sweeps and noise, different in each channel, so that encoders use
// short blocks as well as long ones.
func source(t *testing.T, rate, channels, bits int) (dir string) {
	dir = t.TempDir()
	voices := []string{"sine 100-3000", "pinknoise", "square 220", "pluck A3"}
	line := fmt.Sprintf("sox -R -r %d -c %d -n -b %d in.wav synth 0.21", rate, channels, bits)
	for c := range channels {
		line += " " + voices[c%len(voices)]
	}
	soundtest.Run(t, dir, line+" vol 0.4 pad 0.05@0.1 0.03@0.15")
	return dir
}

func decodeIn(t *testing.T, dir, name string) (pcm.Format, []float32) {
	t.Helper()
	return soundtest.Decode(t, Open, soundtest.Read(t, filepath.Join(dir, name)))
}

func bySox(t *testing.T, dir, name string) []float32 {
	return soundtest.Floats(soundtest.Run(t, dir, "sox "+name+" -t f32 -L -"))
}

func wantFormat(t *testing.T, f pcm.Format, rate, channels int) {
	t.Helper()
	if f.Rate != rate || f.Channels != channels {
		t.Errorf("got %+v, want %d Hz and %d channels", f, rate, channels)
	}
}

func TestFixturesHoldTheirTones(t *testing.T) {
	for name, tolerance := range map[string]float64{"tone.wav": step16, "tone.flac": step16, "tone.ogg": 0.03, "tone.mp3": 0.06} {
		t.Run(name, func(t *testing.T) {
			f, got := decodeIn(t, "../../testdata", name)
			wantFormat(t, f, 44100, 2)
			soundtest.Match(t, got, soundtest.Sines(44100, 11025, 440, 660), tolerance)
		})
	}
}

func TestWAVEncodingsMatchSox(t *testing.T) {
	dir := source(t, 22050, 3, 32)
	for _, encoding := range []string{
		"-b 8", "-b 16", "-b 24", "-b 32", "-t wavpcm -b 24", "-e float -b 32", "-e float -b 64", "-e u-law", "-e a-law",
		"-B -t wavpcm -b 16", "-B -t wavpcm -b 24", "-B -b 24", "-B -e float -b 32", "-B -e float -b 64",
	} {
		t.Run(encoding, func(t *testing.T) {
			soundtest.Run(t, dir, "sox -D in.wav "+encoding+" out.wav")
			f, got := decodeIn(t, dir, "out.wav")
			wantFormat(t, f, 22050, 3)
			// sox can't read back all the big-endian files that it writes.
			soundtest.Run(t, dir, "sox -D in.wav "+strings.TrimPrefix(encoding, "-B")+" out.wav")
			soundtest.Match(t, got, bySox(t, dir, "out.wav"), 2e-7)
		})
	}
}

func TestADPCMMatchesSoxAndKeepsItsLength(t *testing.T) {
	for _, c := range [][2]int{{8000, 1}, {44100, 2}, {22050, 3}} {
		dir := source(t, c[0], c[1], 16)
		for _, encoding := range []string{"ms-adpcm", "ima-adpcm"} {
			t.Run(fmt.Sprint(encoding, c), func(t *testing.T) {
				soundtest.Run(t, dir, "sox -D in.wav -e "+encoding+" out.wav gain 10") // loud enough to clip
				f, got := decodeIn(t, dir, "out.wav")
				wantFormat(t, f, c[0], c[1])
				// sox plays the last block's padding too.
				soundtest.Match(t, got, bySox(t, dir, "out.wav")[:len(bySox(t, dir, "in.wav"))], 0)
			})
		}
	}
}

func TestOtherPeoplesMP3FilesMatchLameOrAreRefusedByName(t *testing.T) {
	folder, _ := testenv.Samples(t, "mp3/*.bit")
	wantFailure(t, failure(soundtest.Read(t, filepath.Join(folder, "mp3/l3-test46.bit"))), "intensity stereo")

	dir, cut := t.TempDir(), soundtest.Read(t, filepath.Join(folder, "mp3/l3-compl.bit"))
	if err := os.WriteFile(filepath.Join(dir, "in.mp3"), cut, 0o600); err != nil {
		t.Fatal(err)
	}
	f, got := decodeIn(t, dir, "in.mp3")
	wantFormat(t, f, 48000, 1)
	soundtest.Run(t, dir, "lame --quiet --decode in.mp3 back.wav")
	want := bySox(t, dir, "back.wav")
	const delay, frame = 529, 1152 // lame takes off the former, and makes what it can of the cut frame
	soundtest.Match(t, got[delay:], want[:len(want)-frame], 4*step16)
}

func TestFilesWrittenToAPipeHaveTheirTrueLength(t *testing.T) {
	for _, kind := range []string{"wav", "flac"} {
		file := soundtest.Run(t, "", "sox -D -r 8000 -n -b 16 -t "+kind+" - synth 0.5 sine 440 vol 0.5")
		_, got := soundtest.Decode(t, Open, file)
		soundtest.Match(t, got, soundtest.Sines(8000, 4000, 440), step16)
	}
}

func TestVorbisMatchesOggdec(t *testing.T) {
	for _, c := range []struct {
		rate, channels int
		options        string
	}{
		{44100, 2, "-q -1"}, {44100, 2, "-q 3"}, {48000, 2, "-q 10"}, {44100, 1, "-q 5"},
		{44100, 2, "--managed -b 48 -M 48"}, {8000, 1, "-q 0"}, {11025, 2, "-q 4"}, {22050, 2, "-q 2"},
		{96000, 2, "-q 4"}, {48000, 3, "-q 3"}, {48000, 6, "-q 1"}, {44100, 8, "-q 6"},
		{44100, 2, "-c cover=" + strings.Repeat("x", 100_000)}, // a packet over several pages
	} {
		t.Run(fmt.Sprintf("%d %d %.20s", c.rate, c.channels, c.options), func(t *testing.T) {
			dir := source(t, c.rate, c.channels, 16)
			soundtest.Run(t, dir, "oggenc -Q "+c.options+" -o out.ogg in.wav")
			f, got := decodeIn(t, dir, "out.ogg")
			wantFormat(t, f, c.rate, c.channels)
			soundtest.Match(t, got, bySox(t, dir, "out.ogg"), 0.52*step16)
			if c.channels <= 2 { // beyond that, oggdec reorders them
				soundtest.Match(t, got, soundtest.Shorts(soundtest.Run(t, dir, "oggdec -Q -R -o - out.ogg")), 0.52*step16)
			}
		})
	}
}

func TestFLACIsExactAndLogsNothing(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for _, c := range [][3]int{{44100, 2, 16}, {96000, 2, 24}, {8000, 1, 8}, {48000, 6, 16}, {24000, 1, 16}, {176400, 2, 24}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			dir := source(t, c[0], c[1], c[2])
			soundtest.Run(t, dir, "flac -s -8 -b 200 -o out.flac in.wav")
			f, got := decodeIn(t, dir, "out.flac")
			wantFormat(t, f, c[0], c[1])
			soundtest.Match(t, got, bySox(t, dir, "in.wav"), 0)
		})
	}
	if logged.Len() > 0 {
		t.Errorf("logged: %.200s", &logged)
	}
}

func TestMP3MatchesLame(t *testing.T) {
	for _, c := range []struct {
		rate, channels int
		options        string
	}{
		{44100, 2, "-b 128"}, {44100, 1, "-V 4"}, {48000, 2, "-b 320 -p"}, {32000, 2, "-V 6 --add-id3v2 --tt title"},
		{24000, 2, "-b 64"}, {16000, 1, "-b 48"}, {22050, 1, "-b 80"}, {22050, 2, "-b 96"}, {22050, 2, "-V 3"},
		{22050, 2, "-b 160"}, {11025, 1, "-b 32"}, {12000, 2, "-V 4"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			dir := source(t, c.rate, c.channels, 16)
			soundtest.Run(t, dir, fmt.Sprintf("lame --quiet --resample %g %s in.wav out.mp3", float64(c.rate)/1000, c.options))
			f, got := decodeIn(t, dir, "out.mp3")
			wantFormat(t, f, c.rate, c.channels)
			if original := bySox(t, dir, "in.wav"); len(got) != len(original) {
				t.Errorf("got %d samples, but %d were encoded", len(got), len(original))
			}
			soundtest.Run(t, dir, "lame --quiet --decode out.mp3 back.wav")
			soundtest.Match(t, got, bySox(t, dir, "back.wav"), 4*step16)
		})
	}
}

func TestOtherPeoplesWAVFilesMatchSox(t *testing.T) {
	folder, names := testenv.Samples(t, "wav/*/*.wav")
	for _, name := range names {
		path := filepath.Join(folder, name)
		t.Run(filepath.Base(path), func(t *testing.T) {
			f, got := decodeIn(t, "", path)
			switch { // sox misreads padded samples, so those are taken from the bytes
			case strings.Contains(path, "24bit-4byte"):
				wantFormat(t, f, 48000, 2)
				soundtest.Match(t, got, []float32{-96.0 / (1 << 23), 23052.0 / (1 << 23), 8388607.0 / (1 << 23), -8360672.0 / (1 << 23)}, 0)
			case strings.Contains(path, "12bit"):
				wantFormat(t, f, 8000, 4)
				soundtest.Match(t, got, soundtest.Shorts(soundtest.Read(t, path)[44:]), 0)
			default:
				want := string(soundtest.Run(t, folder, "soxi -r "+name)) + string(soundtest.Run(t, folder, "soxi -c "+name))
				if fmt.Sprintf("%d\n%d\n", f.Rate, f.Channels) != want {
					t.Errorf("got %+v, want the rate and channels %q", f, want)
				}
				for i := range got {
					got[i] = min(max(got[i], -1), 1) // as sox does to floats
				}
				soundtest.Match(t, got, bySox(t, folder, name), 2e-7)
			}
		})
	}
}
