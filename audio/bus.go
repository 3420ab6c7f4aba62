package audio

import (
	"slices"
	"strconv"
	"strings"

	"example.com/throng/arche"
	"example.com/throng/internal/message"
)

// A Bus is a group of sounds that share a volume and can be paused together. A game may number its
// own between UI and All. As text a bus is its name or its number.
type Bus uint8

// The buses.
const (
	Effects Bus = iota
	Music       // keeps its voices against all other buses
	Speech
	UI

	All Bus = 15 // every sound passes through it, after its own bus
)

var busNames = [All + 1]string{Effects: "effects", Music: "music", Speech: "speech", UI: "ui", All: "all"}

// String returns the bus's name in lower case, or its number if it has none.
func (b Bus) String() string {
	if b <= All && busNames[b] != "" {
		return busNames[b]
	}
	return strconv.Itoa(int(b))
}

// MarshalText returns the same as String.
func (b Bus) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a name in any letter case, or a number.
func (b *Bus) UnmarshalText(text []byte) error {
	word := strings.ToLower(strings.TrimSpace(string(text)))
	if i := slices.Index(busNames[:], word); i >= 0 && word != "" {
		*b = Bus(i)
		return nil
	}
	number, err := strconv.ParseUint(word, 10, 8)
	if err != nil || Bus(number) > All {
		return message.Errorf(`audio: %q is not a bus; write "effects", "music", "speech", "ui", "all", or a number from "4" to "14"`, text)
	}
	*b = Bus(number)
	return nil
}

// A Fader holds the settings of one bus. Changes take 5 ms, and reach the sounds that are playing.
type Fader struct {
	Volume float32 // 1 by default
	Paused bool    // its sounds keep their places, and new ones wait at their beginnings
}

// Buses is a resource with a fader for each [Bus]. It is the player's own: it is not hashed or saved,
// and a load or a restore leaves it as it is.
type Buses [All + 1]Fader

// Defaults implements [arche.Defaulter].
func (b *Buses) Defaults() {
	for i := range b {
		b[i] = Fader{Volume: 1}
	}
}

// Traits implements [arche.Traited].
func (Buses) Traits() arche.Traits { return arche.External }

// through returns the joint effect of a bus and All. A bus that doesn't exist has none of its own.
func (b *Buses) through(bus Bus) Fader {
	joint := Fader{clamp(b[All].Volume, 0, maxVolume), b[All].Paused}
	if bus < All {
		joint.Volume *= clamp(b[bus].Volume, 0, maxVolume)
		joint.Paused = joint.Paused || b[bus].Paused
	}
	return joint
}
