package scenery

import (
	"math"

	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

const (
	halfDeck     = 4.3
	halfPlatform = 26 // in length
)

// trackAt returns the middle of a block's viaduct a fraction t of the way along, and its heading.
func trackAt(b *plan.Block, t float32) (at, heading geom.Vec3) {
	const half = plan.Pitch / 2
	from, to := b.Track.From, b.Track.To
	if !b.Track.Bends() {
		return b.Center.Add(from.Lerp(to, t).Scale(half)), to
	}
	turn := plan.Toward(t * math.Pi / 2)
	at = b.Center.Add(from.Scale(half * (1 - turn.Y))).Add(to.Scale(half * (1 - turn.X)))
	return at, to.Scale(turn.Y).Sub(from.Scale(turn.X))
}

// stripe paints a band along a block's viaduct, some way to the right of its middle.
func (s *scenery) stripe(b *plan.Block, right, width float32, shift geom.Vec3, c gpu.Color) {
	pieces := 1
	if b.Track.Bends() {
		pieces = 20
	}
	// Opaque pieces overlap, so that no seam shows between their soft edges.
	var lap float32
	if c.NRGBA().A == math.MaxUint8 {
		lap = 0.6/s.view.Zoom + width/40
	}
	for piece := range pieces {
		from, leaving := trackAt(b, float32(piece)/float32(pieces))
		to, arriving := trackAt(b, float32(piece+1)/float32(pieces))
		s.line(offset(from, leaving, -lap, right).Add(shift), offset(to, arriving, lap, right).Add(shift), width, c)
	}
}

func (s *scenery) viaductShadow(b *plan.Block) {
	if !b.Track.Present() || !s.middle {
		return
	}
	cast := geom.XY(1.6, 2)
	s.stripe(b, 0, 2*halfDeck, cast, art.Shadow(0.42))
	if b.Track.Station {
		s.band(b.Center.Add(cast), b.Track.From, halfPlatform, halfDeck+1.6, 3.2, art.Shadow(0.42))
		s.band(b.Center.Add(cast), b.Track.To, halfPlatform, halfDeck+1.6, 3.2, art.Shadow(0.42))
	}
}

func (s *scenery) viaduct(b *plan.Block) {
	if !b.Track.Present() {
		return
	}
	livery := art.Livery(b.Track.Line)
	if !s.middle { // as on a map
		s.stripe(b, 0, max(2*halfDeck, 1.8/s.view.Zoom), geom.Vec3{}, art.Shade(livery, -0.35))
		if b.Track.Station {
			s.glow(b.Center, 50, livery.Fade(0.5))
		}
		return
	}
	s.stripe(b, 0, 2*halfDeck, geom.Vec3{}, art.Hex(0x30334a))
	if b.Track.Station {
		s.platform(b.Center, b.Track.From, livery)
		s.platform(b.Center, b.Track.To, livery)
	}
}

// platform paints the one on the right of a heading.
func (s *scenery) platform(center, heading geom.Vec3, livery gpu.Color) {
	s.band(center, heading, halfPlatform, halfDeck+1.3, 3.8, art.Hex(0x8e8fa6))
	s.band(center, heading, halfPlatform, halfDeck-0.2, 0.4, art.Hex(0xe8e6da))
	for _, along := range [...]float32{-17, 0, 17} {
		shelter := offset(center, heading, along, 0)
		s.glow(offset(shelter, heading, 0, halfDeck+1.5), 9, art.Hex(0xfff0d0).Fade(0.2))
		s.band(shelter, heading, 6, halfDeck+2.3, 2.2, art.Shade(livery, -0.3))
		s.band(shelter, heading, 5.7, halfDeck+2, 1.1, art.Shade(livery, -0.05))
	}
}

func (s *scenery) tracks(b *plan.Block) {
	if !b.Track.Present() || !s.middle {
		return
	}
	const sleepers, halfGauge = 72, 0.75
	for _, side := range [...]float32{-1, 1} {
		s.stripe(b, side*(halfDeck-0.2), 0.4, geom.Vec3{}, art.Shade(art.Livery(b.Track.Line), -0.35))
		if !s.near {
			continue
		}
		middle := side * plan.TrackOffset
		for sleeper := range sleepers {
			at, heading := trackAt(b, (float32(sleeper)+0.5)/sleepers)
			s.line(offset(at, heading, 0, middle-1.2), offset(at, heading, 0, middle+1.2), 0.34, art.Hex(0x4c4a5c))
		}
		s.stripe(b, middle-halfGauge, 0.14, geom.Vec3{}, art.Hex(0xa3abc4))
		s.stripe(b, middle+halfGauge, 0.14, geom.Vec3{}, art.Hex(0xa3abc4))
	}
}

func (s *scenery) wires(b *plan.Block) {
	if !b.Track.Present() || !s.near {
		return
	}
	for _, side := range [...]float32{-1, 1} {
		s.stripe(b, side*plan.TrackOffset, 0.05, geom.Vec3{}, art.Hex(0xe0b48a).Fade(0.55))
	}
	for _, t := range [...]float32{0.15, 0.5, 0.85} {
		at, heading := trackAt(b, t)
		s.line(offset(at, heading, 0, -halfDeck), offset(at, heading, 0, halfDeck), 0.2, art.Hex(0x757d99))
	}
}
