package audio

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// A Source is a component that plays a sound which can be changed or stopped while it lasts. Values
// are literal, so start from [NewSource]. Despawning or disabling the entity, or removing the
// component, stops it.
type Source struct {
	Sound  arche.Name // in the [Library]; changing it while playing starts the new sound
	Volume float32    // 1 is as recorded, and 0 is silent
	Pitch  float32    // 2 is an octave higher and twice as fast; zero means 1
	Pan    float32    // from -1, left, to 1, right

	// Range places the sound at its entity's transform: it fades to nothing at this distance from
	// the [Listener], and pans to the side that it is on. At zero it is heard alike everywhere.
	Range float32

	// FadeIn and FadeOut are the seconds that the sound takes to come in whenever it starts, and to go
	// out however it is stopped. With both set, changing Sound is a cross-fade.
	FadeIn, FadeOut float32

	Bus      Bus
	Priority int8 // when voices run short, a sound never gives way to one of lower priority
	Loop     bool

	// Playing is cleared by the first frame after the sound ends. That depends on the sound card
	// and the frame rate, so the simulation must not read it.
	Playing bool

	started bool  // a frame has acted on Playing
	began   start // zero until it is noticed that the source was told to play
}

// A start tells one playing of a source from the others, in a way that a rerun repeats.
type start struct {
	at    stamp
	sound arche.Name // the first, if it has been changed since
}

// NewSource returns a Source that plays a sound once, as recorded, from the next frame.
func NewSource(sound arche.Name) Source {
	return Source{Sound: sound, Volume: 1, Pitch: 1, Playing: true}
}

// Play starts the sound, or starts it again from the beginning.
func (s *Source) Play() { s.Playing, s.started, s.began = true, false, start{} }

// Stop fades the sound out, over FadeOut or 5 ms. If no frame has come since Play, it is never heard.
func (s *Source) Stop() { s.Playing = false }

// Defaults implements [arche.Defaulter].
func (s *Source) Defaults() { *s = NewSource(arche.Name{}) }

// Traits implements [arche.Traited].
func (Source) Traits() arche.Traits { return arche.Presentation }

// Play is an event that plays a sound once, with no entity to keep. Any job may send it. The fields
// are as in [Source], except that a Volume of zero means 1.
type Play struct {
	Sound  arche.Name
	Volume float32
	Pitch  float32
	Pan    float32
	Range  float32
	At     geom.Vec3 // where the sound is, if it has a Range

	Bus      Bus
	Priority int8
}

// Traits implements [arche.Traited].
func (Play) Traits() arche.Traits { return arche.Presentation }

// Listener tags the entity at whose transform sounds with a range are heard. Its rotation is
// ignored, as the camera's is. Of several, the one with the lowest index counts; with none, sounds
// are heard at the origin.
type Listener struct{}

// Traits implements [arche.Traited].
func (Listener) Traits() arche.Traits { return arche.Presentation }

// Master is a resource that scales every sound. It is the game's, and is saved and restored with it.
// The player's own volumes are in [Buses].
type Master struct {
	Volume float32 // 1 by default
}

// Defaults implements [arche.Defaulter].
func (m *Master) Defaults() { m.Volume = 1 }

// Traits implements [arche.Traited].
func (Master) Traits() arche.Traits { return arche.Presentation }

// Stats is a resource that describes the last frame.
type Stats struct {
	Voices int // sounds playing, paused or fading out
}

// Traits implements [arche.Traited].
func (Stats) Traits() arche.Traits { return arche.Unsaved }
