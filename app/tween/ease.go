package tween

import (
	"math"
	"slices"
	"strings"

	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
	"example.com/throng/sim/geom"
)

// An Ease is the shape of a change, after Robert Penner's easing functions. An In ease starts gently,
// an Out one ends gently, and an InOut one does both. As text it is its name, such as "outBack".
type Ease uint8

// The eases. Their numbers are in saves.
const (
	Linear Ease = iota
	InSine
	OutSine
	InOutSine
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InExpo
	OutExpo
	InOutExpo
	InBack // draws back first
	OutBack
	InOutBack
	InElastic // swings like a spring
	OutElastic
	InOutElastic
	InBounce
	OutBounce // lands like a ball
	InOutBounce
	eases
)

// Each shape has three eases in a row.
const (
	in = iota
	out
	inOut
	ends
)

// At returns how far a change has got at a fraction t of its time. That is 0 up to 0 and 1 from 1 on.
// Back and elastic eases overshoot in between.
func (e Ease) At(t float32) float32 {
	switch {
	case !(t > 0):
		return 0
	case t >= 1:
		return 1
	case e == Linear || e >= eases:
		return t
	}
	end := (e - 1) % ends
	shape := e - end
	switch {
	case end == in:
		return shape.in(t)
	case end == out:
		return 1 - shape.in(1-t)
	case t < 0.5:
		return float32(shape.in(t+t) * 0.5)
	}
	return 1 - float32(shape.in(2-(t+t))*0.5)
}

// in returns the value of an In ease.
func (e Ease) in(t float32) float32 {
	const (
		overshoot = 1.70158  // draws back by a tenth
		doublings = 10       // of an exponential, from start to end
		swings    = 10.0 / 3 // full cycles of an elastic ease: Penner's period of 0.3
	)
	squared := float32(t * t)
	switch e {
	case InSine:
		return 1 - geom.Cos(float32(t*(math.Pi/2)))
	case InQuad:
		return squared
	case InCubic:
		return float32(squared * t)
	case InBack:
		return float32(squared * (float32(t*(overshoot+1)) - overshoot))
	case InBounce:
		return 1 - bounce(1-t)
	}
	rise := geom.Exp(float32((t - 1) * (doublings * math.Ln2)))
	if e == InElastic {
		return float32(rise * geom.Cos(float32((t-1)*(swings*2*math.Pi))))
	}
	return rise
}

// bounce is a fall from 0 to 1, and three rebounds that are each a quarter as high as the last.
func bounce(t float32) float32 {
	x := float32(t * 2.75) // in units of the first fall's time
	var peak, height float32
	switch {
	case x < 1:
		peak, height = 0, 1
	case x < 2:
		peak, height = 1.5, 1.0/4
	case x < 2.5:
		peak, height = 2.25, 1.0/16
	default:
		peak, height = 2.625, 1.0/64
	}
	return float32((x-peak)*(x-peak)) + (1 - height)
}

// String returns e's name.
func (e Ease) String() string {
	if e == Linear || e >= eases {
		return "linear"
	}
	shapes := [...]string{"Sine", "Quad", "Cubic", "Expo", "Back", "Elastic", "Bounce"}
	return [ends]string{"in", "out", "inOut"}[(e-1)%ends] + shapes[(e-1)/ends]
}

// MarshalText returns the same as String.
func (e Ease) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads a name in any letter case. It may start with "ease", and have spaces, hyphens or
// underscores between its words.
func (e *Ease) UnmarshalText(text []byte) error {
	name := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(string(text)))
	names := make([]string, eases)
	for i := range eases {
		names[i] = i.String()
	}
	i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, strings.TrimPrefix(name, "ease")) })
	if i < 0 {
		return message.Errorf(`tween: %q is not an ease such as "linear", "inQuad" or "outBack"%s`, text, typed.Suggest(string(text), names))
	}
	*e = Ease(i)
	return nil
}
