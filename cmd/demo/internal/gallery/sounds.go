package gallery

import (
	"math"
	"math/rand/v2"

	"example.com/throng/audio"
)

const (
	chimeSound = "chime"
	fireSound  = "fire"
	sampleRate = 22050
)

// chime returns a struck C: a tone with an overtone that dies sooner.
func chime() audio.Clip {
	samples := make([]float32, sampleRate)
	for i := range samples {
		t := float64(i) / sampleRate
		phase := 2 * math.Pi * 523.25 * t
		tone := math.Sin(phase)*math.Exp(-7*t) + 0.3*math.Sin(4*phase)*math.Exp(-25*t)
		samples[i] = float32(0.35 * min(t*400, 1) * tone)
	}
	return audio.Clip{Rate: sampleRate, Samples: samples}
}

// crackle returns a loop of low noise with sparks in it.
func crackle() audio.Clip {
	samples, random := make([]float32, 3*sampleRate), rand.New(rand.NewPCG(1, 1))
	var rumble, spark float32
	for i := range samples {
		noise := 2*random.Float32() - 1
		if random.IntN(sampleRate/9) == 0 {
			spark = 0.5 * random.Float32()
		}
		rumble, spark = rumble+0.03*(noise-rumble), 0.99*spark
		samples[i] = 0.25*rumble + spark*noise
	}
	return audio.Clip{Rate: sampleRate, Samples: samples}
}
