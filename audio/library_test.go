package audio_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/audio/internal/codec"
	"example.com/throng/audio/internal/pcm"
	"example.com/throng/audio/internal/soundtest"
	"example.com/throng/internal/testenv"
)

func TestContentDecidesTheFormat(t *testing.T) {
	for _, kind := range []string{"wav", "ogg", "mp3", "flac"} {
		files := fstest.MapFS{"sfx/tone.txt": {Data: soundtest.Read(t, "testdata/tone."+kind)}}
		info, err := audio.Inspect(files, `sfx\tone.txt`)
		if err != nil || info.Rate != 44100 || info.Channels != 2 || info.Frames != 11025 || math.Abs(float64(info.Peak)-0.5) > 0.04 {
			t.Errorf("%s: got %+v, %v", kind, info, err)
		}
		s := newStage(t, audio.Config{Library: audio.NewLibrary(files)})
		arche.Send(s.World, audio.Play{Sound: s.Name("sfx/tone.txt")})
		left, right := s.hear(10000)
		soundtest.Match(t, left, soundtest.Sines(rate, 10000, 440), 0.06)
		soundtest.Match(t, right, soundtest.Sines(rate, 10000, 660), 0.06)
	}
}

func TestFileIsReadOnceHoweverItIsSpelled(t *testing.T) {
	files := fstest.MapFS{"sfx/a.wav": {Data: soundtest.Read(t, "testdata/tone.wav")}}
	library := audio.NewLibrary(files)
	for _, path := range []string{"sfx/a.wav", `sfx\a.wav`, "./sfx/a.wav"} {
		if err := library.Load(path); err != nil {
			t.Error(err)
		}
		clear(files)
	}
}

func TestBadFilesNameThemselvesAndTheCause(t *testing.T) {
	files := fstest.MapFS{"cut.ogg": {Data: soundtest.Read(t, "testdata/tone.ogg")[:5000]}, "text.wav": {Data: []byte("hello")}}
	for path, cause := range map[string]error{"cut.ogg": nil, "text.wav": audio.ErrNotSound, "absent.wav": fs.ErrNotExist} {
		_, inspecting := audio.Inspect(files, path)
		for _, err := range []error{inspecting, audio.NewLibrary(files).Load(path)} {
			if err == nil || !strings.HasPrefix(err.Error(), "audio: "+path+": ") || cause != nil && !errors.Is(err, cause) {
				t.Errorf("%s: got %v", path, err)
			}
		}
	}
}

func TestBadClipsAreRefused(t *testing.T) {
	for cause, clip := range map[string]audio.Clip{
		"sample rate":  {Rate: -1},
		"channels":     {Channels: 2, Samples: []float32{0}},
		"not a number": {Samples: []float32{float32(math.NaN())}},
	} {
		if err := audio.NewLibrary(nil).Add("a", clip); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

// longMusic makes 11 seconds of sound in the given format.
func longMusic(t *testing.T, name string) (dir string) {
	if testing.Short() && (name == "a.mp3" || name == "a.flac") {
		t.Skip("the MP3 and FLAC libraries are slow under the race detector")
	}
	dir = t.TempDir()
	soundtest.Run(t, dir, "sox -D -r 16000 -n -b 16 in.wav synth 11.01 sine 200-900 vol 0.5")
	soundtest.Run(t, dir, map[string]string{
		"a.wav": "sox in.wav a.wav", "a.ogg": "oggenc -Q -o a.ogg in.wav",
		"a.mp3": "lame --quiet -b 48 in.wav a.mp3", "a.flac": "flac -s -o a.flac in.wav",
	}[name])
	return dir
}

func TestLongMusicStreamsAndLoopsWithoutASeam(t *testing.T) {
	for _, name := range []string{"a.wav", "a.ogg", "a.mp3", "a.flac"} {
		t.Run(name, func(t *testing.T) {
			dir := longMusic(t, name)
			file := soundtest.Read(t, dir+"/"+name)
			_, want := soundtest.Decode(t, codec.Open, file)
			s := newStage(t, audio.Config{Library: audio.NewLibrary(os.DirFS(dir))})

			before := liveHeap()
			s.must(s.library.Load(name))
			if held := liveHeap() - before - len(file); held > len(want) { // decoded, it takes four times that
				t.Errorf("%d bytes are held besides the file, for %d samples", held, len(want))
			}
			runtime.KeepAlive(file)

			s.output.Rate = 16000
			s.Spawn(looping(s.Name(name)))
			left, _ := s.hear(len(want) + 20000)
			soundtest.Match(t, left, append(want, want[:20000]...), 0)
		})
	}
}

func TestTenMinutesOfMusicHoldUnder20MBBeyondTheFile(t *testing.T) {
	testenv.Long(t)
	dir := t.TempDir()
	soundtest.Run(t, dir, "sox -D -r 44100 -c 2 -n -b 16 short.wav synth 20 sine 200-900 square 110 vol 0.4")
	soundtest.Run(t, dir, "sox short.wav a.wav repeat 29")
	for name, line := range map[string]string{
		"a.wav": "", "a.ogg": "oggenc -Q -o a.ogg a.wav", "a.flac": "flac -s -0 -o a.flac a.wav",
		"a.mp3": "lame --quiet -t short.wav a.mp3", "low.mp3": "lame --quiet -t -b 32 --resample 22.05 short.wav low.mp3",
	} {
		t.Run(name, func(t *testing.T) {
			if line != "" {
				soundtest.Run(t, dir, line)
			}
			file := soundtest.Read(t, dir+"/"+name)
			if strings.HasSuffix(name, ".mp3") {
				file = bytes.Repeat(file, 30)
			}
			s := newStage(t, audio.Config{Library: audio.NewLibrary(fstest.MapFS{name: {Data: file}})})
			before, most := liveHeap()+len(file), 0
			s.Spawn(looping(s.Name(name)))
			s.output.Rate = 44100
			stereo := make([]float32, 2*44100)
			for second := range 610 {
				s.Frame(1, 0)
				s.output.Render(stereo)
				if pcm.Peak(stereo) < 0.2 {
					t.Fatalf("second %d is silent; warnings: %q", second, s.warnings)
				}
				if second%30 == 5 {
					most = max(most, liveHeap()-before)
				}
			}
			t.Logf("%.1f MB beyond a file of %.1f", float64(most)/1e6, float64(len(file))/1e6)
			if most > 20e6 {
				t.Fail()
			}
		})
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestDamageFoundWhileStreamingIsWarnedOfAndNotRetried(t *testing.T) {
	file := soundtest.Read(t, longMusic(t, "a.flac")+"/a.flac")
	file[len(file)/2] ^= 0xFF
	s := newStage(t, audio.Config{Library: audio.NewLibrary(fstest.MapFS{"a.flac": {Data: file}})})
	s.output.Rate = 16000
	s.Spawn(looping(s.Name("a.flac")))
	s.hear(11 * 16000)
	s.wantLevel(0, 0)
	if s.voices() != 0 || len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "a.flac: FLAC: damaged") {
		t.Errorf("%d voices, warnings %q", s.voices(), s.warnings)
	}
}
