package bench

import (
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/audio"
)

// BenchmarkMixer runs a frame and mixes 10 ms of n looping voices, each resampled, half of them
// stereo. An entity is a voice.
func BenchmarkMixer(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		const frames = 480
		samples := make([]float32, 2*44100)
		for i := range samples {
			samples[i] = float32(math.Sin(float64(i) / 20))
		}
		library := audio.NewLibrary(nil)
		names := []string{"mono", "stereo"}
		for i, name := range names {
			if err := library.Add(name, audio.Clip{Rate: 44100, Channels: i + 1, Samples: samples}); err != nil {
				b.Fatal(err)
			}
		}
		w := arche.NewWorld(arche.Config{})
		defer w.Close()
		var output audio.Memory
		if err := w.AddSystems(audio.System(audio.Config{Library: library, Output: &output, Voices: n})); err != nil {
			b.Fatal(err)
		}
		for i := range n {
			source, along := audio.NewSource(w.Name(names[i%2])), float32(i)/float32(n)
			source.Loop, source.Volume, source.Pitch, source.Pan = true, 0.1, 0.5+along, 2*along-1
			w.Spawn(arche.With(source))
		}
		stereo := make([]float32, 2*frames)
		measure(b, n, func() {
			w.Frame(0.01, 0)
			output.Render(stereo)
		})
		b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/0.01, "%core")
		if voices := arche.Resource[audio.Stats](w).Voices; voices != n || stereo[0] == 0 {
			b.Fatalf("%d voices of %d gave the sample %v", voices, n, stereo[0])
		}
	}, 256)
}
