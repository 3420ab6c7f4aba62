package audio

import (
	"math"

	"example.com/throng/audio/internal/mix"
	"example.com/throng/sim/geom"
)

const (
	maxVolume = 1000 // times as recorded; it only keeps the mix finite
	maxFade   = 3600 // seconds
)

// A hearing is where the listener is, and the volumes at which it hears, in one frame.
type hearing struct {
	position geom.Vec3
	volume   float32
	buses    Buses
}

// A playback is a sound as the game wants it heard, and its voice once it has one.
type playback struct {
	Play       // a Volume of zero is silent here
	loop       bool
	atListener bool // it has no place of its own
	importance importance
	voice      mix.Voice
}

// importance ranks sounds of one priority by how much each would be missed, so that effects leave
// music alone in a game that says nothing of which is which.
type importance uint8

const (
	effect     importance = iota // an event, or anything placed in the world
	unplaced                     // a source that is heard everywhere
	background                   // such a source that loops
	music                        // on the music bus, or long and heard everywhere
	importances
)

func eventPlayback(p Play, sound *mix.Sound) playback {
	if p.Volume == 0 {
		p.Volume = 1
	}
	if p.isMusic(sound) {
		return playback{Play: p, importance: music}
	}
	return playback{Play: p}
}

func (p *Play) isMusic(sound *mix.Sound) bool {
	return p.Bus == Music || !(p.Range > 0) && sound.Long()
}

// sourcePlayback takes nil for the position of a source with no transform.
func sourcePlayback(s *Source, position *geom.Vec3, sound *mix.Sound) playback {
	p := playback{
		Play: Play{Sound: s.Sound, Volume: s.Volume, Pitch: s.Pitch, Pan: s.Pan, Range: s.Range, Bus: s.Bus, Priority: s.Priority},
		loop: s.Loop, atListener: position == nil,
	}
	if position != nil {
		p.At = *position
	}
	switch {
	case p.isMusic(sound):
		p.importance = music
	case s.Range > 0 || !(s.Volume > 0):
	case s.Loop:
		p.importance = background
	default:
		p.importance = unplaced
	}
	return p
}

// settingsFor returns the mixer's settings for a sound. They are in range whatever the game has given, since
// one NaN would spread through the whole mix.
func (e *hearing) settingsFor(p *playback) mix.Settings {
	fader := e.buses.through(p.Bus)
	volume, pan := clamp(p.Volume, 0, maxVolume)*clamp(e.volume, 0, maxVolume)*fader.Volume, p.Pan
	if p.Range > 0 && !p.atListener {
		offset := p.At.Sub(e.position)
		near := clamp(1-offset.Len()/p.Range, 0, 1)
		volume *= near * near
		pan += 2 * offset.X / p.Range
	}
	pitch := float32(1)
	if p.Pitch > 0 {
		pitch = clamp(p.Pitch, 1.0/mix.MaxPitch, mix.MaxPitch)
	}
	// Panning turns the far side down and leaves the near one, so the centre is as recorded.
	pan = clamp(pan, -1, 1)
	left, right := geom.Sqrt(min(1-pan, 1)), geom.Sqrt(min(1+pan, 1))
	return mix.Settings{
		Left: volume * left, Right: volume * right, Pitch: pitch, Loop: p.loop, Paused: fader.Paused,
		Rank: int(p.Priority)*int(importances) + int(p.importance),
	}
}

// clamp takes NaN as zero.
func clamp(x, low, high float32) float32 {
	if math.IsNaN(float64(x)) {
		x = 0
	}
	return min(max(x, low), high)
}
