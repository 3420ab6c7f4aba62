package audio

import (
	"math"

	"example.com/throng/audio/internal/mix"
	"example.com/throng/sim/geom"
)

const (
	maxVolume = 1000
	maxFade   = 3600 // seconds
)

// An ear is where, and how loudly, a frame's sounds are heard.
type ear struct {
	position geom.Vec3
	volume   float32
	buses    Buses
}

// A playing is a sound as the game wants it heard, and its voice once it has one.
type playing struct {
	Play       // its Volume is literal
	loop       bool
	atEar      bool // it has no place of its own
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

func eventPlaying(p Play, sound *mix.Sound) playing {
	if p.Volume == 0 {
		p.Volume = 1
	}
	if p.isMusic(sound) {
		return playing{Play: p, importance: music}
	}
	return playing{Play: p}
}

func (p *Play) isMusic(sound *mix.Sound) bool {
	return p.Bus == Music || !(p.Range > 0) && sound.Long()
}

// sourcePlaying takes nil for the position of a source with no transform.
func sourcePlaying(s *Source, position *geom.Vec3, sound *mix.Sound) playing {
	p := playing{
		Play: Play{Sound: s.Sound, Volume: s.Volume, Pitch: s.Pitch, Pan: s.Pan, Range: s.Range, Bus: s.Bus, Priority: s.Priority},
		loop: s.Loop, atEar: position == nil,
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

// hear returns the mixer's settings for a sound. They are in range whatever the game has given, since
// one NaN would spread through the whole mix.
func (e *ear) hear(p *playing) mix.Settings {
	fader := e.buses.through(p.Bus)
	volume, pan := clamp(p.Volume, 0, maxVolume)*clamp(e.volume, 0, maxVolume)*fader.Volume, p.Pan
	if p.Range > 0 && !p.atEar {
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
