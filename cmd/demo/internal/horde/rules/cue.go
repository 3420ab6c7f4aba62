package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// A Cue is the event of something that is worth showing or sounding. No rule reads one.
type Cue struct {
	Kind   CueKind
	At, To geom.Vec3 // To is the far end of an arc
	Radius float32   // of a blast or a nova
	Breed  Breed     // of a foe that has died
}

// Traits keeps cues out of the hash.
func (Cue) Traits() arche.Traits { return arche.Presentation }

// CueKind says what has happened.
type CueKind uint8

// The kinds of cue.
const (
	FoeDied CueKind = iota
	BoltFired
	ShellFired
	ShellBurst
	Arc
	Nova
	HeroFell
	EmberTaken
	Built
	Razed
	BeaconHit
	WallFell
	LevelGained
	CueKinds // their number
)
