//go:build cgo && linux

package device_test

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/audio/device"
	"example.com/throng/internal/testenv"
)

// isolate points the sound libraries at an empty folder, so that tests never reach a real card.
func isolate(t *testing.T) (dir string) {
	dir, err := os.MkdirTemp("", "pulse") // t.TempDir's name can be too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	t.Setenv("HOME", dir)
	t.Setenv("XDG_RUNTIME_DIR", dir)
	t.Setenv("PULSE_SERVER", "unix:"+dir+"/sock")
	t.Setenv("ALSA_CONFIG_PATH", os.DevNull)
	return dir
}

// start runs a program until the test ends.
func start(t *testing.T, name string, args ...string) (*exec.Cmd, io.Reader) {
	testenv.Program(t, name)
	cmd := exec.Command(name, args...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return cmd, out
}

func eventually(t *testing.T, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !ok(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// A server is a PulseAudio server of the test's own, and a recording of what it plays.
type server struct {
	*exec.Cmd
	t         *testing.T
	recording *bufio.Reader
}

func privateServer(t *testing.T) *server { return serve(t, isolate(t)) }

func serve(t *testing.T, dir string) *server {
	socket := filepath.Join(dir, "sock")
	_ = os.Remove(socket) // left by a server that was killed
	cmd, _ := start(t, "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--disable-shm=yes",
		"-L", "module-null-sink sink_name=t rate=48000 channels=2 format=float32le norewinds=1",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	eventually(t, "the server", func() bool {
		connection, err := net.Dial("unix", socket)
		return err == nil && connection.Close() == nil
	})
	_, recording := start(t, "parec", "-d", "t.monitor", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=20", "--raw")
	s := &server{cmd, t, bufio.NewReader(recording)}
	s.nextFrame() // the recording has begun
	return s
}

func (s *server) nextFrame() (left, right float32) {
	var raw [8]byte
	if _, err := io.ReadFull(s.recording, raw[:]); err != nil {
		s.t.Fatal(err)
	}
	return math.Float32frombits(binary.LittleEndian.Uint32(raw[:])), math.Float32frombits(binary.LittleEndian.Uint32(raw[4:]))
}

// until returns the frames up to the first that is wanted. It leaves out silence, which a loaded machine
// may put anywhere.
func (s *server) until(what string, wanted func(left, right float32) bool) (frames [][2]float32) {
	s.t.Helper()
	for range 120 * 48000 {
		left, right := s.nextFrame()
		if left == 0 && right == 0 {
			continue
		}
		frames = append(frames, [2]float32{left, right})
		if wanted(left, right) {
			return frames
		}
	}
	s.t.Fatalf("the recording doesn't hold %s", what)
	return nil
}

// A game is a world that plays through a Speaker.
type game struct {
	*arche.World
	speaker  device.Speaker
	library  *audio.Library
	warnings []string
}

func newGame(t *testing.T, files fs.FS) *game {
	g := &game{library: audio.NewLibrary(files)}
	g.World = arche.NewWorld(arche.Config{Warn: func(err error) { g.warnings = append(g.warnings, err.Error()) }})
	t.Cleanup(g.Close)
	if err := g.AddSystems(audio.System(audio.Config{Library: g.library, Output: &g.speaker})); err != nil || len(g.warnings) > 0 {
		t.Fatal(err, g.warnings)
	}
	return g
}

// level returns a source that loops one frame.
func (g *game) level(t *testing.T, left, right float32) audio.Source {
	name := fmt.Sprint(left, right)
	if err := g.library.Add(name, audio.Clip{Channels: 2, Samples: slices.Repeat([]float32{left, right}, 480)}); err != nil {
		t.Fatal(err)
	}
	return audio.Source{Sound: g.Name(name), Volume: 1, Loop: true, Playing: true}
}

func TestRecordingHoldsTheSamplesThatWerePlayed(t *testing.T) {
	nextFrame := privateServer(t).nextFrame
	const length = 1000
	var clip audio.Clip
	for n := range length {
		clip.Samples = append(clip.Samples, float32(n+1)/2048, -float32(n+1)/4096)
	}
	clip.Channels = 2
	library := audio.NewLibrary(nil)
	if err := library.Add("saw", clip); err != nil {
		t.Fatal(err)
	}
	w := arche.NewWorld(arche.Config{Warn: func(err error) { t.Log(err) }})
	defer w.Close()
	if err := w.AddSystems(audio.System(audio.Config{Library: library, Output: &device.Speaker{}})); err != nil {
		t.Fatal(err)
	}
	source := audio.NewSource(w.Name("saw"))
	source.Loop = true
	w.Spawn(arche.With(source))
	w.Frame(0, 0)

	// A busy machine may leave gaps of silence, so look for five passes in a row with none.
	run := 0
	for read := 0; run < 5*length; read++ {
		if read > 120*48000 {
			t.Fatal("the recording doesn't hold the sound")
		}
		if left, right := nextFrame(); left == clip.Samples[run%length*2] && right == clip.Samples[run%length*2+1] {
			run++
		} else {
			run = 0
		}
	}
}

func count(t *testing.T, dir string) int {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	return len(entries)
}

func TestOpeningAndClosing100TimesIsClean(t *testing.T) {
	privateServer(t)
	var speaker device.Speaker
	var closed, late atomic.Bool
	cycle := func() {
		var called atomic.Bool
		closed.Store(false)
		err := speaker.Start(func([]float32, int) {
			called.Store(true)
			if closed.Load() {
				late.Store(true)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		eventually(t, "a callback", called.Load)
		if err := speaker.Close(); err != nil {
			t.Fatal(err)
		}
		closed.Store(true)
	}
	processors := runtime.GOMAXPROCS(0)
	cycle()
	files, threads, goroutines := count(t, "/proc/self/fd"), count(t, "/proc/self/task"), runtime.NumGoroutine()
	cycles := 100
	if testing.Short() {
		cycles = 10
	}
	for range cycles {
		cycle()
	}
	if late.Load() {
		t.Error("a callback came after Close")
	}
	// Close doesn't wait for a driver that is slow.
	eventually(t, "files to be closed", func() bool { return count(t, "/proc/self/fd") <= files })
	eventually(t, "goroutines to end", func() bool { return runtime.NumGoroutine() <= goroutines })
	if n := count(t, "/proc/self/task"); n > threads+processors+8 { // the runtime may add a few
		t.Errorf("threads rose from %d to %d", threads, n)
	}
	if n := runtime.GOMAXPROCS(0); n != processors {
		t.Errorf("GOMAXPROCS went from %d to %d", processors, n)
	}
}

// The C libraries write straight to the process's standard error, so this runs in a child.
func TestNoDeviceIsOneErrorAndNoNoise(t *testing.T) {
	if os.Getenv("DEVICE_TEST_CHILD") != "" {
		var speaker device.Speaker
		err := speaker.Start(func([]float32, int) {})
		if err == nil || !strings.Contains(err.Error(), "no sound device") || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v", err)
		}
		if err := speaker.Close(); err != nil {
			t.Error(err)
		}
		return
	}
	isolate(t)
	t.Setenv("DEVICE_TEST_CHILD", "1")
	var complaints strings.Builder
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Stderr = &complaints
	if out, err := child.Output(); err != nil || complaints.Len() > 0 {
		t.Errorf("%v\n%s%s", err, out, &complaints)
	}
}
