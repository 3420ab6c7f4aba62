package mix

import (
	"errors"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/throng/audio/internal/pcm"
	"example.com/throng/audio/internal/soundtest"
)

const rate = 48000

func sound(rate, channels int, samples []float32) *Sound {
	return NewSound(pcm.Format{Rate: rate, Channels: channels, Frames: int64(len(samples) / channels)}, slices.Clone(samples))
}

func level(x float32, frames int) *Sound { return sound(rate, 1, slices.Repeat([]float32{x}, frames)) }

var plain = Settings{Left: 1, Right: 1, Pitch: 1}

func loop(pitch float32) Settings { return Settings{Left: 1, Right: 1, Pitch: pitch, Loop: true} }

// render commits, and mixes in callbacks of the given size.
func render(m *Mixer, frames, callback int) []float32 {
	m.Commit()
	stereo := make([]float32, 2*frames)
	for block := range slices.Chunk(stereo, 2*callback) {
		m.Render(block, rate)
	}
	m.Collect(func(_ *Sound, err error) { panic(err) })
	return stereo
}

// tape decodes samples in blocks of an awkward size, and fails where they run out.
type tape struct {
	format        pcm.Format
	samples, rest []float32
}

func (d *tape) Format() pcm.Format { return d.format }
func (d *tape) Rewind()            { d.rest = d.samples }

func (d *tape) Next() ([]float32, error) {
	if len(d.rest) > 0 {
		block := d.rest[:min(len(d.rest), 333*d.format.Channels)]
		d.rest = d.rest[len(block):]
		return block, nil
	}
	if int64(len(d.samples)) < d.format.Frames*int64(d.format.Channels) {
		return nil, errors.New("torn")
	}
	return nil, io.EOF
}

func streamed(t testing.TB, format pcm.Format, samples []float32) *Sound {
	s, err := Load("music", func() (pcm.Decoder, error) { return &tape{format, samples, samples}, nil })
	if err != nil || s.open == nil || s.residentFrames() > int64(format.Rate) {
		t.Fatalf("the sound is not streamed: %v", err)
	}
	return s
}

// obvious plays a sound one sample at a time, straight from the definition.
func obvious(samples []float32, channels, frames int, step float64, s Settings) []float32 {
	length := len(samples) / channels
	sample := func(i, c int) float64 {
		if i < 0 || i >= length && !s.Loop {
			return 0
		}
		return float64(samples[i%length*channels+c%channels])
	}
	stereo := make([]float32, 2*frames)
	for n := range frames {
		whole, u := math.Modf(float64(n) * step)
		i := int(whole)
		if i >= length && !s.Loop {
			break
		}
		for c, gain := range []float32{s.Left, s.Right} {
			p, q, r, s := sample(i-1, c), sample(i, c), sample(i+1, c), sample(i+2, c)
			stereo[2*n+c] = gain * float32(q+(r-p)/2*u+(p-2.5*q+2*r-s/2)*u*u+((s-p)/2+1.5*(q-r))*u*u*u)
		}
	}
	return stereo
}

func TestVoiceMatchesTheObviousResampler(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		channels := rapid.IntRange(1, 2).Draw(r, "channels")
		clipRate := rapid.SampledFrom([]int{300, 8000, 44100, 48000, 768000}).Draw(r, "rate")
		samples := soundtest.Sines(1000, rapid.IntRange(1, 5000).Draw(r, "frames"), []float64{37, 91}[:channels]...)
		s := Settings{Left: 0.5, Right: 1, Loop: rapid.Bool().Draw(r, "loop")}
		s.Pitch = rapid.SampledFrom([]float32{1, 1.0 / MaxPitch, 0.7, 2, MaxPitch}).Draw(r, "pitch")
		m := New(1)
		m.Play(sound(clipRate, channels, samples), s)
		got := render(m, 3000, rapid.IntRange(1, 1000).Draw(r, "callback"))
		soundtest.Match(t, got, obvious(samples, channels, 3000, float64(s.Pitch)*float64(clipRate)/rate, s), 1e-5)
	})
}

func TestStreamSoundsJustAsTheWholeSoundDoes(t *testing.T) {
	const clipRate, frames = 2000, 21_001
	for channels := 1; channels <= 2; channels++ {
		samples := soundtest.Sines(clipRate, frames, []float64{37.3, 91.7}[:channels]...)
		long := streamed(t, pcm.Format{Rate: clipRate, Channels: channels, Frames: frames}, samples)
		for _, s := range []Settings{loop(24), loop(50), {Left: 1, Right: 1, Pitch: 19}} {
			var results [2][]float32
			for i, played := range []*Sound{long, sound(clipRate, channels, samples)} {
				m := New(1)
				m.Pace = OnDemand
				m.Play(played, s)
				results[i] = render(m, 3*frames, 480)
			}
			soundtest.Match(t, results[0], results[1], 0)
		}
	}
}

// The callback runs far ahead of real time here, so the stream is often late.
func TestLateStreamHoldsItsPlaceAndCloseEndsItsGoroutine(t *testing.T) {
	const frames = 10*rate + 1
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(i+1) / (1 << 20)
	}
	before := runtime.NumGoroutine()
	m := New(1)
	m.Play(streamed(t, pcm.Format{Rate: rate, Channels: 1, Frames: frames}, samples), loop(1))
	for heard := 0; heard < frames+rate; time.Sleep(time.Millisecond) {
		for frame := range slices.Chunk(render(m, 8192, 512), 2) {
			if frame[0] == 0 && heard >= rate/2-512 { // the opening is never late
				continue
			}
			if frame[0] != samples[heard%frames] {
				t.Fatalf("frame %d is %v", heard, frame[0]*(1<<20))
			}
			heard++
		}
	}
	m.Close()
	for tries := 0; runtime.NumGoroutine() > before; tries++ {
		time.Sleep(time.Millisecond)
		if tries > 5000 {
			t.Fatal("a goroutine is left")
		}
	}
}

func TestDamagedStreamPlaysUpToTheDamageAndThenFails(t *testing.T) {
	m := New(1)
	m.Pace = OnDemand
	v := m.Play(streamed(t, pcm.Format{Rate: rate, Channels: 1, Frames: 20 * rate}, slices.Repeat([]float32{0.5}, rate)), plain)
	m.Commit()
	stereo := make([]float32, 4*rate)
	m.Render(stereo, rate)
	var failure error
	m.Collect(func(_ *Sound, err error) { failure = err })
	if m.Playing(v) || failure == nil || !strings.Contains(failure.Error(), "music: torn") {
		t.Errorf("playing %v, failure %v", m.Playing(v), failure)
	}
	if stereo[2*(rate-blockFrames-4)] != 0.5 || pcm.Peak(stereo[2*rate:]) != 0 {
		t.Error("the sound didn't stop at the damage")
	}
}

func TestRestartKeepsTheSlotAndFadesTheOldSound(t *testing.T) {
	m := New(4)
	first := m.Play(level(0.25, rate), plain)
	render(m, 100, 100)
	m.Stop(first)
	second := m.Play(level(0.25, rate), plain)
	if second.slot != first.slot || m.Playing(first) || m.Active() != 1 {
		t.Errorf("restarted %v as %v, with %d active", first, second, m.Active())
	}
	if got := render(m, 300, 100); got[0] < 0.49 || got[2*240] != 0.25 {
		t.Errorf("the level went from %v to %v", got[0], got[2*240])
	}
}

func TestSwitchingALoopOffFinishesTheCurrentPass(t *testing.T) {
	m := New(1)
	v := m.Play(level(0.5, 1000), loop(1))
	render(m, 2300, 256)
	m.Update(v, plain)
	if end := slices.Index(render(m, 1000, 256), 0) / 2; end != 700 || m.Playing(v) {
		t.Errorf("ended after %d frames; playing %v", end, m.Playing(v))
	}
}

func TestVoiceWhoseLoudPartIsOverIsDroppedFirst(t *testing.T) {
	m := New(2)
	bang := m.Play(sound(rate, 1, append([]float32{1}, slices.Repeat([]float32{0.01}, 3200)...)), plain)
	hum := m.Play(level(0.1, rate), plain)
	render(m, 200, 200)
	if v := m.Play(level(0.05, rate), plain); !m.Playing(v) || m.Playing(bang) || !m.Playing(hum) {
		t.Errorf("playing: new %v, bang %v, hum %v", m.Playing(v), m.Playing(bang), m.Playing(hum))
	}
}

func TestGameAndCallbackRunAtOnce(t *testing.T) {
	m, done := New(8), make(chan float32)
	stop := make(chan struct{})
	go func() {
		var peak float32
		for stereo := make([]float32, 64); ; runtime.Gosched() {
			select {
			case <-stop:
				done <- peak
				return
			default:
				m.Render(stereo, rate)
				peak = max(peak, pcm.Peak(stereo))
			}
		}
	}()
	blip := level(0.3, 50)
	for played := 0; played < 2000 || m.Active() > 0; runtime.Gosched() {
		m.Collect(nil)
		if played < 2000 && m.Playing(m.Play(blip, plain)) {
			played++
		}
		m.Commit()
	}
	close(stop)
	if peak := <-done; peak < 0.3 || peak > 1 {
		t.Errorf("the peak was %v", peak)
	}
}
