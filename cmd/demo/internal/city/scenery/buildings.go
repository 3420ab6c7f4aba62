package scenery

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// A block is divided into three plots each way.
const plotSize = 2 * plan.Lot / 3.0

func (s *scenery) buildings(b *plan.Block) {
	yard := art.Hex(0x272b3f)
	if b.Use == plan.Houses {
		yard = art.Hex(0x1f3a36)
	}
	s.box(b.Center, plan.Lot, plan.Lot, 1.2, yard)
	for plot := range 9 {
		place, r := geom.XY(float32(plot%3-1), float32(plot/3-1)), arche.NewRand(b.Rand.Uint64())
		at := b.Center.Add(place.Scale(plotSize))
		switch {
		case b.Track.Present() && place.Dot(plan.RightOf(b.Track.To)) == 0:
			s.tree(offset(at, b.Track.To, r.Range(-5, 5), 7.4), r.Range(1.9, 2.7), &r) // beside the viaduct
			s.tree(offset(at, b.Track.To, r.Range(-5, 5), -7.4), r.Range(1.9, 2.7), &r)
		case plot == 4:
			s.tree(at, r.Range(4, 6), &r)
		case b.Use == plan.Houses:
			s.house(at, &r)
		default:
			s.office(at, b.Bustle, &r)
		}
	}
}

// house has a pitched roof, lit from the top left.
func (s *scenery) house(at geom.Vec3, r *arche.Rand) {
	ridge := compass()[r.IntN(2)]
	across := geom.XY(ridge.Y, ridge.X)
	long, short := r.Range(5.8, 7.8), r.Range(4.2, 5.6)
	half := ridge.Scale(long).Add(across.Scale(short))
	tiles := oneOf(r, 0x8c4f45, 0x9c6248, 0x55607f, 0x74485a, 0x4d6872)
	if !s.middle {
		s.box(at, half.X, half.Y, 0, art.Shade(tiles, -0.3))
		return
	}
	s.glow(at.Add(across.Scale(short)), 5, art.Hex(lamplight).Fade(r.Range(0, 0.45)))
	s.box(at.Add(geom.XY(0.7, 0.9)), half.X+0.2, half.Y+0.2, 0.6, art.Shadow(0.4))
	s.box(at, half.X, half.Y, 0.2, tiles)
	s.band(at.Add(across.Scale(short/2)), ridge, long, 0, short, art.Shadow(0.3))
	if !s.near {
		return
	}
	for course := 0.9 - short; course < short; course += 0.9 {
		s.band(at, ridge, long, course, 0.09, art.Shadow(0.18))
	}
	s.band(at, ridge, long, 0, 0.35, art.Shade(tiles, 0.18))
	window := offset(at, ridge, r.Range(-3.5, 0), short/2)
	s.box(window, 0.75, 0.75, 0.1, oneOf(r, 0xffd489, 0xffd489, 0x1b2740))
	chimney := offset(at, ridge, long-2, -1.4)
	s.box(chimney.Add(geom.XY(0.3, 0.4)), 0.65, 0.65, 0.1, art.Shadow(0.35))
	s.box(chimney, 0.55, 0.55, 0.1, art.Hex(0x9a8f92))
	s.disc(chimney, 0.26, art.Shadow(0.9))
}

// office has a flat roof, with machinery, skylights or a neon rim.
func (s *scenery) office(at geom.Vec3, bustle float32, r *arche.Rand) {
	halfX, halfY := r.Range(7, 8.5), r.Range(7, 8.5)
	roof := oneOf(r, 0x414b6e, 0x39506a, 0x565879, 0x4e4568, 0x35405e)
	neon, lit := oneOf(r, 0x49d8ff, 0xff5fa8, 0xffc866, 0x8f8bff), r.Float32() < bustle*bustle*0.45
	if !s.middle {
		if lit {
			roof = roof.Lerp(neon, 0.55)
		}
		s.box(at, halfX, halfY, 0, roof)
		return
	}
	s.box(at.Add(geom.XY(0.9, 1.1)), halfX+0.3, halfY+0.3, 0.9, art.Shadow(0.42))
	s.box(at, halfX, halfY, 0.4, art.Shade(roof, 0.16))
	s.box(at, halfX-0.5, halfY-0.5, 0.2, art.Shade(roof, -0.3))
	s.box(at.Add(geom.XY(0.2, 0.25)), halfX-0.7, halfY-0.75, 0.2, roof)
	if lit {
		s.frame(at, halfX+0.35, halfY+0.35, 0.9, 1.2, neon.Fade(0.2))
		s.frame(at, halfX-0.1, halfY-0.1, 0.4, 0.28, neon)
	}
	if s.near {
		for quarter := range 4 {
			s.rooftop(at.Add(geom.XY(float32(quarter%2*2-1)*3.3, float32(quarter/2*2-1)*3.3)), art.Shade(roof, 0.22), r)
		}
	}
}

func (s *scenery) rooftop(at geom.Vec3, metal gpu.Color, r *arche.Rand) {
	shadow := at.Add(geom.XY(0.35, 0.45))
	switch r.IntN(6) {
	case 0: // fans
		s.box(shadow, 2.1, 1.2, 0.3, art.Shadow(0.35))
		s.box(at, 2, 1.1, 0.2, metal)
		for _, x := range [...]float32{-0.95, 0.95} {
			s.disc(at.Add(geom.XY(x, 0)), 0.75, art.Shadow(0.6))
			s.disc(at.Add(geom.XY(x, 0)), 0.22, metal)
		}
	case 1: // a skylight
		s.glow(at, 4.2, art.Hex(lamplight).Fade(0.25))
		for pane := range 6 {
			s.box(at.Add(geom.XY(float32(pane%3-1)*1.3, float32(pane/3)*1.3-0.65)), 0.56, 0.56, 0.05, oneOf(r, 0xffd489, 0xf2bd6b))
		}
	case 2: // solar panels
		for row := range 3 {
			panel := at.Add(geom.XY(0, float32(row-1)*1.6))
			s.box(panel, 2.4, 0.65, 0.05, art.Hex(0x1f2f5c))
			s.frame(panel, 2.4, 0.65, 0.05, 0.08, art.Hex(0x6f86c0))
		}
	case 3: // a water tank
		s.disc(shadow, 1.7, art.Shadow(0.35))
		s.disc(at, 1.6, metal)
		s.ring(at, 0.9, 0.12, art.Shadow(0.3))
	}
}
