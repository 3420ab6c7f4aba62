package scenery

import (
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/sim/geom"
)

const (
	tarmac    = 0x1c2030
	paving    = 0x4a4e66
	lamplight = 0xffb45e
)

func (s *scenery) asphalt() {
	// The ends of the avenues stick out of the city. The rest of each is painted over next.
	for i := range s.city.Avenues() {
		lane := s.city.Avenue(i).Grown(2.5)
		short := min(lane.Half.X, lane.Half.Y)
		reach := lane.Half.Sub(geom.XY(short, short))
		s.frame(lane.Center.Add(reach), short, short, lane.Radius, 5, art.Hex(tarmac))
		s.frame(lane.Center.Sub(reach), short, short, lane.Radius, 5, art.Hex(tarmac))
	}
	const halfStreet = plan.Pitch/2 - plan.Kerb
	half := s.city.Size().Scale(0.5)
	s.box(half, half.X+halfStreet, half.Y+halfStreet, halfStreet, art.Hex(tarmac))
}

// markings paints the block's own half of each street round it, where traffic goes clockwise.
func (s *scenery) markings(b *plan.Block) {
	if !s.near {
		return
	}
	const end, laneEdge = plan.Pitch/2 - plan.StopLine, (plan.ThroughLane + plan.KerbLane) / 2
	white := art.Hex(0xc9cee0)
	for _, heading := range compass() {
		middle := offset(b.Center, heading, 0, -plan.Pitch/2)
		s.band(middle, heading, end, 0.16, 0.12, art.Hex(0xc9a23e))
		for along := float32(-end + 2); along < end-3; along += 5 {
			s.line(offset(middle, heading, along, laneEdge), offset(middle, heading, along+2.2, laneEdge), 0.13, white.Fade(0.5))
		}
		for across := float32(0.6); across < 7; across += 1.2 {
			for _, along := range [...]float32{-end - 3.4, end + 0.9} {
				s.line(offset(middle, heading, along, across), offset(middle, heading, along+2.5, across), 0.6, white.Fade(0.42))
			}
		}
		s.signal(offset(middle, heading, end, 0), heading)
	}
}

// signal lights a stop line, which starts at the middle of the street.
func (s *scenery) signal(at, heading geom.Vec3) {
	colour := art.Hex(0xff4a4a)
	if signal, _, _ := s.city.SignalAhead(at, heading); signal.Green(s.tick) {
		colour = art.Hex(0x3df59a)
	}
	s.glow(offset(at, heading, 0, 3.5), 5.5, colour.Fade(0.16))
	s.line(offset(at, heading, 0.2, 0.5), offset(at, heading, 0.2, 6.6), 0.3, colour)
}

func (s *scenery) ground(b *plan.Block) {
	pavement := art.Hex(paving)
	if !s.middle {
		pavement = art.Shade(pavement, -0.45) // so that the crowd on it stands out
	}
	s.box(b.Center, plan.Kerb, plan.Kerb, 7, pavement)
	if s.near {
		s.slabs(b)
	}
	switch b.Use {
	case plan.Park:
		s.park(b)
	case plan.Square:
		s.square(b)
	default:
		s.buildings(b)
	}
}

func (s *scenery) slabs(b *plan.Block) {
	joint := art.Shadow(0.14)
	s.frame(b.Center, plan.Kerb, plan.Kerb, 7, 0.35, art.Shade(art.Hex(paving), 0.2))
	s.frame(b.Center, plan.Lot+3, plan.Lot+3, 4, 0.08, joint)
	for _, out := range compass() {
		for along := float32(-24); along <= 24; along += 3 {
			s.line(offset(b.Center, out, plan.Lot, along), offset(b.Center, out, plan.Kerb-0.35, along), 0.08, joint)
		}
	}
}

func (s *scenery) lamps(b *plan.Block) {
	light := art.Hex(lamplight)
	if !s.middle {
		corner := b.Center.Sub(geom.XY(plan.Pitch/2, plan.Pitch/2))
		s.glow(corner, 62, art.Hex(0xff9a3c).Fade(0.02+0.45*b.Bustle*b.Bustle))
		return
	}
	for _, out := range compass() {
		for _, along := range [...]float32{-21, 0, 21} {
			post := offset(b.Center, out, plan.Kerb-0.2, along)
			s.glow(post, 11, light.Fade(0.2+0.08*b.Bustle))
			if s.near {
				s.glow(post, 1.3, light)
				s.disc(post, 0.24, art.Hex(0xfff3d6))
			}
		}
	}
}
