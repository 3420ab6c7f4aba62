package input

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/envelope"
	"example.com/throng/sim/geom"
)

func someEntity(n uint64) arche.Entity { return arche.EntityFromBits(1<<32 | n) }

// fiddle records n ticks of seeded random input, and describes each sample in full.
func fiddle(n int) (r *Recording, samples []string) {
	r = &Recording{Note: "level 3", StartHash: 1, EndHash: 1 << 63, Build: []byte("build")}
	var l Latch
	random := rand.NewPCG(1, 2) // unlike Rand's methods, its output is fixed for good
	for range n {
		for range random.Uint64() % 3 {
			v := random.Uint64() >> 8
			x := float32(v>>8%100) / 100
			[]func(){
				func() { l.Set([]Button{KeyA, KeyMenu, MouseLeft, PadY, PadLeftStickUp}[v%5], x) },
				func() { l.Type(rune(v % 2000)) },
				func() { l.Scroll(x, -1) },
				func() { l.Frame.Pointer, l.Frame.World = geom.Vec2{X: x}, geom.Vec2{Y: -x} },
				func() { l.Frame.Picked, l.Frame.OverUI = someEntity(v%9), v%2 == 0 },
				func() { l.Frame.Widgets = append(l.Frame.Widgets, WidgetEvent{someEntity(v % 9), x}) },
			}[random.Uint64()%6]()
		}
		l.Frame.hasPressPoint = false // the fixtures hold the pointer's last place in each frame
		l.EndFrame()
		r.Append(&l.Tick)
		samples = append(samples, fmt.Sprint(l.Tick))
		l.EndTick()
	}
	return r, samples
}

func played(r *Recording) (samples []string) {
	var s Sample
	for p := r.Play(); p.Next(&s); {
		samples = append(samples, fmt.Sprint(s))
	}
	return samples
}

func wantRecording(t *testing.T, path string, samples []string) {
	t.Helper()
	r, err := ReadRecording(path)
	if err != nil {
		t.Fatal(err)
	}
	if r.Note != "level 3" || r.StartHash != 1 || r.EndHash != 1<<63 || r.Len() != len(samples) {
		t.Errorf("read note %q, hashes %x and %x, %d samples", r.Note, r.StartHash, r.EndHash, r.Len())
	}
	if !slices.Equal(played(r), samples) {
		t.Error("the samples differ from those recorded")
	}
}

func TestRecordingPlaysBackEverySampleThroughAFile(t *testing.T) {
	r, samples := fiddle(5000)
	path := filepath.Join(t.TempDir(), "run.rec")
	if err := r.WriteFile(path); err != nil {
		t.Fatal(err)
	}
	wantRecording(t, path, samples)
}

func TestVersion1RecordingStillPlays(t *testing.T) {
	_, samples := fiddle(100)
	wantRecording(t, "testdata/v1.rec", samples)
}

func TestVersion2RecordingStillPlays(t *testing.T) {
	_, samples := fiddle(100)
	wantRecording(t, "testdata/v2.rec", samples)
	if r, _ := ReadRecording("testdata/v2.rec"); string(r.Build) != "build" {
		t.Errorf("its build is %q", r.Build)
	}
}

func TestIdleTickTakesOneByte(t *testing.T) {
	var r Recording
	s := Sample{Pointer: geom.Vec2{X: 3}, held: setOf([]Button{KeyW})}
	r.Append(&s)
	before := len(r.data)
	r.Append(&s)
	if got := len(r.data) - before; got != 1 {
		t.Errorf("it took %d", got)
	}
}

// sealed gives a body the header and checksum that let it reach the parser.
func sealed(body []byte) []byte {
	return format.Seal(append(make([]byte, envelope.HeaderBytes), body...))
}

func bodyOf(file []byte) []byte { return file[envelope.HeaderBytes : len(file)-4] }

func TestBadRecordingIsRefusedWithTheCause(t *testing.T) {
	r, _ := party(20)
	good := r.Bytes()
	with := func(at int, b byte) []byte { return slices.Concat(good[:at], []byte{b}, good[at+1:]) }
	for cause, file := range map[string][]byte{
		"not a recording":     []byte("\x89PNG"),
		"within its header":   good[:19],
		"truncated: it has":   good[:len(good)-1],
		"format version 4":    with(8, 4),
		"the limit is":        with(19, 0xff),
		"checksum":            with(50, ^good[50]),
		"corrupted at sample": sealed(slices.Concat(bodyOf(good), []byte{hasText, 255, 255, 255, 255})),
	} {
		if _, err := ParseRecording(file); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzParseRecording(f *testing.F) {
	r, _ := party(12)
	f.Add(bodyOf(r.Bytes()))
	f.Fuzz(func(t *testing.T, body []byte) {
		_, _ = ParseRecording(body)
		r, err := ParseRecording(sealed(body))
		if err != nil {
			return
		}
		var again Recording
		var s Sample
		for p := r.Play(); p.Next(&s); {
			again.Append(&s)
		}
		if again.Len() != r.Len() || len(played(&again)) != r.Len() {
			t.Errorf("%d samples were recorded again as %d", r.Len(), again.Len())
		}
	})
}
