package audio

import (
	"math"

	"example.com/throng/audio/internal/mix"
	"example.com/throng/sim/geom"
)

const maxVolume = 1000

// An ear is where, and how loudly, a frame's sounds are heard.
type ear struct {
	position geom.Vec3
	volume   float32
}

// hear returns the mixer's settings for a source at a position. They are in range whatever the
// source holds, since one NaN would spread through the whole mix.
func (e ear) hear(s *Source, position geom.Vec3) mix.Settings {
	volume, pan := clamp(s.Volume, 0, maxVolume)*clamp(e.volume, 0, maxVolume), s.Pan
	if s.Range > 0 {
		offset := position.Sub(e.position)
		near := clamp(1-offset.Len()/s.Range, 0, 1)
		volume *= near * near
		pan += 2 * offset.X / s.Range
	}
	pitch := float32(1)
	if s.Pitch > 0 {
		pitch = clamp(s.Pitch, 1.0/mix.MaxPitch, mix.MaxPitch)
	}
	// Panning turns the far side down and leaves the near one, so the centre is as recorded.
	pan = clamp(pan, -1, 1)
	left, right := geom.Sqrt(min(1-pan, 1)), geom.Sqrt(min(1+pan, 1))
	return mix.Settings{Left: volume * left, Right: volume * right, Pitch: pitch, Loop: s.Loop}
}

// clamp takes NaN as zero.
func clamp(x, low, high float32) float32 {
	if math.IsNaN(float64(x)) {
		x = 0
	}
	return min(max(x, low), high)
}
