// Package mix plays sounds on a fixed number of voices.
//
// A Mixer has two sides. The game's (this file) decides what each slot should play; the callback's
// (player.go) makes the samples. They share only atomics, so neither ever waits for the other.
package mix

import (
	"math"
	"sync"
)

// Pace is how a Mixer is driven.
type Pace uint8

// The paces.
const (
	RealTime Pace = iota // by a device; a goroutine for each stream decodes ahead
	OnDemand             // by a caller that can wait; Render decodes streams itself
	Silent               // by Skip; nothing is decoded
)

// MaxPitch bounds a voice's pitch, and its inverse does so from below.
const MaxPitch = 64

// Settings say how a voice sounds. The gains must be finite and not negative.
type Settings struct {
	Left, Right float32
	Pitch       float32
	Loop        bool
	Paused      bool // the voice holds its place in silence

	Rank   int     // a voice never loses its slot to one of lower rank
	FadeIn float32 // seconds from silence to full level
}

// A Voice names one playing of a sound. The zero Voice is never playing.
type Voice struct{ slot, serial uint32 }

// Slot returns a number below the mixer's limit that no other playing voice has.
func (v Voice) Slot() int { return int(v.slot) }

// A Mixer is for one goroutine, the game's, apart from Render. Each frame the game calls
// Collect, then any of Play, Update and Stop, then Commit.
type Mixer struct {
	Pace Pace // not to be changed once anything has played

	commands []command
	peaks    []float32 // by slot: the sound's peak from where its voice last was
	free     []uint32
	weakest  int // the slot with the least claim, or -1 if that needs finding again
	serial   uint32
	feeders  sync.WaitGroup

	handoff tripleBuffer
	players []player
	scratch scratch
	limiter limiter
}

// New returns a Mixer that plays at most the given number of sounds at once.
func New(voices int) *Mixer {
	m := &Mixer{commands: make([]command, voices), peaks: make([]float32, voices), players: make([]player, voices), weakest: -1}
	m.handoff.init(voices)
	for slot := voices - 1; slot >= 0; slot-- {
		m.free = append(m.free, uint32(slot))
	}
	return m
}

// Collect frees the voices that have ended, and tells of those whose stream failed.
func (m *Mixer) Collect(failed func(*Sound, error)) {
	m.weakest = -1
	for slot := range m.commands {
		cmd, progress := &m.commands[slot], m.players[slot].progress.Load()
		if cmd.serial == 0 || cmd.serial != uint32(progress>>32) {
			continue
		}
		m.peaks[slot] = math.Float32frombits(uint32(progress))
		if m.peaks[slot] >= 0 {
			continue
		}
		if cmd.stream != nil && cmd.stream.failure.Load() != nil {
			failed(cmd.sound, *cmd.stream.failure.Load())
		}
		m.release(slot)
	}
}

// Play starts a sound. With no slot free it takes that of the least audible voice of the lowest rank,
// unless it would be that voice itself: then it returns the zero Voice.
func (m *Mixer) Play(sound *Sound, s Settings) Voice {
	if sound.frames == 0 || len(m.free) == 0 && !m.makeRoom(sound, s) {
		return Voice{}
	}
	slot := m.free[len(m.free)-1]
	m.free = m.free[:len(m.free)-1]
	m.serial = max(m.serial+1, 1)
	cmd := command{serial: m.serial, sound: sound, Settings: s}
	if sound.open != nil && m.Pace != Silent {
		cmd.stream = newStream(sound)
		if m.Pace == RealTime {
			m.feeders.Go(cmd.stream.feed)
		}
	}
	m.commands[slot], m.peaks[slot], m.weakest = cmd, sound.peakFrom[0], -1
	return Voice{slot, m.serial}
}

// A claim is how much a sound deserves a slot.
type claim struct {
	rank       int
	audibility float32
}

func (c claim) beats(other claim) bool {
	return c.rank > other.rank || c.rank == other.rank && c.audibility > other.audibility
}

func (m *Mixer) makeRoom(sound *Sound, s Settings) bool {
	if m.weakest < 0 {
		m.weakest = 0
		least := m.claim(0)
		for slot := range m.commands {
			if c := m.claim(slot); least.beats(c) {
				m.weakest, least = slot, c
			}
		}
	}
	bar := m.claim(m.weakest)
	if m.commands[m.weakest].Loop {
		bar.audibility *= 1.25 // a dropped loop asks again each frame, and two alike mustn't keep trading places
	}
	if !(claim{s.Rank, max(s.Left, s.Right) * sound.peakFrom[0]}).beats(bar) {
		return false
	}
	m.release(m.weakest)
	return true
}

func (m *Mixer) claim(slot int) claim {
	cmd := &m.commands[slot]
	if cmd.fadeOut > 0 {
		return claim{cmd.Rank, -1} // it gives way to what replaces it
	}
	return claim{cmd.Rank, max(cmd.Left, cmd.Right) * m.peaks[slot]}
}

// Playing reports whether a voice has neither ended, been stopped nor been dropped.
func (m *Mixer) Playing(v Voice) bool { return v.serial != 0 && m.commands[v.slot].serial == v.serial }

// Sound returns what a playing voice plays.
func (m *Mixer) Sound(v Voice) *Sound { return m.commands[v.slot].sound }

// Update changes a voice's settings, if it is playing.
func (m *Mixer) Update(v Voice, s Settings) {
	if m.Playing(v) {
		m.commands[v.slot].Settings, m.weakest = s, -1
	}
}

// Stop ends a voice within 5 ms, if it is playing. The next Play takes its slot, so Stop and then Play
// restarts the same voice.
func (m *Mixer) Stop(v Voice) {
	if m.Playing(v) {
		m.release(int(v.slot))
	}
}

// FadeOut has a voice fall silent and end, taking the given time from full level. It plays, and may be
// updated, until then.
func (m *Mixer) FadeOut(v Voice, seconds float32) {
	switch {
	case !m.Playing(v):
	case seconds <= glideSeconds || m.commands[v.slot].Paused:
		m.Stop(v)
	default:
		m.commands[v.slot].fadeOut, m.weakest = seconds, -1
	}
}

func (m *Mixer) release(slot int) {
	if st := m.commands[slot].stream; st != nil {
		close(st.stop) // what it has decoded already is enough for the fade
	}
	m.commands[slot] = command{}
	m.free = append(m.free, uint32(slot))
}

// Commit hands the frame's changes to the callback, all at once.
func (m *Mixer) Commit() { m.handoff.publish(m.commands) }

// Active returns how many voices are playing.
func (m *Mixer) Active() int { return len(m.commands) - len(m.free) }

// Close stops every voice, and returns when the streams' goroutines have ended.
func (m *Mixer) Close() {
	for slot, cmd := range m.commands {
		m.Stop(Voice{uint32(slot), cmd.serial})
	}
	m.Commit()
	m.feeders.Wait()
}
