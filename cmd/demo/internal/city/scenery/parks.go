package scenery

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

func (s *scenery) park(b *plan.Block) {
	grass, gravel := art.Hex(0x25563f), art.Hex(0x77705f)
	s.box(b.Center, plan.Lot, plan.Lot, 2, grass)
	way, _ := b.Promenade()
	if !s.middle {
		s.disc(b.Center, 6, art.Hex(0x2b6f9e))
		return
	}
	for _, out := range compass() {
		s.line(offset(b.Center, out, way.Radius, 0), offset(b.Center, out, plan.Lot, 0), 3.5, gravel)
	}
	s.ring(b.Center, way.Radius, 2*way.HalfWidth, gravel)
	s.pool(b.Center, 5.5, art.Hex(0x4d6a56))
	if !s.near {
		return
	}
	for range 14 {
		bed, petals := b.Center.Add(plan.Toward(b.Rand.Range(0, 2*math.Pi)).Scale(b.Rand.Range(8, 16))), oneOf(&b.Rand, 0xf2a0c0, 0xf7e08a, 0xdfe6ff)
		s.disc(bed, b.Rand.Range(1.2, 2.4), art.Hex(0x3f8a58).Fade(0.16))
		for range 4 {
			s.disc(bed.Add(geom.XY(b.Rand.Range(-1, 1), b.Rand.Range(-1, 1))), 0.11, petals.Fade(0.7))
		}
	}
}

func (s *scenery) square(b *plan.Block) {
	stone := art.Hex(0x665d6e)
	s.box(b.Center, plan.Lot, plan.Lot, 2, stone)
	s.glow(b.Center, 36, art.Hex(lamplight).Fade(0.2))
	if !s.middle {
		return
	}
	for radius := float32(9); radius < 26; radius += 4 {
		s.ring(b.Center, radius, 1.3, art.Shadow(0.1))
	}
	if !b.Track.Present() {
		s.pool(b.Center, 5.5, art.Shade(stone, 0.3))
		s.glow(b.Center, 3, art.Hex(0xcfeeff))
	}
	for _, out := range compass() {
		s.stall(offset(b.Center, out, 23.6, 19), out, &b.Rand)
		s.stall(offset(b.Center, out, 23.6, -19), out, &b.Rand)
	}
}

// pool has ripples that spread from its middle.
func (s *scenery) pool(at geom.Vec3, radius float32, rim gpu.Color) {
	s.disc(at, radius+0.7, rim)
	s.disc(at, radius, art.Hex(0x1f5583))
	s.glow(at, radius*1.2, art.Hex(0x3fa9e0).Fade(0.4))
	for ripple := range int64(3) {
		age := float32((s.tick+ripple*80)%240) / 240
		s.ring(at, 0.2+age*(radius-0.4), 0.14, art.Hex(0xbfe6ff).Fade(0.5*(1-age)))
	}
}

// stall is a market stall's striped awning.
func (s *scenery) stall(at, out geom.Vec3, r *arche.Rand) {
	colour := oneOf(r, 0xe05555, 0x3fa9a0, 0xe8a23c, 0x6f86e8)
	s.glow(at, 6, art.Hex(lamplight).Fade(0.3))
	shadow := at.Add(geom.XY(0.35, 0.45))
	s.band(shadow, out, 1.6, 0, 5, art.Shadow(0.35))
	s.band(at, out, 1.6, 0, 4.9, colour)
	for _, stripe := range [...]float32{-1.4, 0, 1.4} {
		s.band(at, out, 1.6, stripe, 0.7, art.Hex(0xf2ead8))
	}
}

// trees paints those that people walk under.
func (s *scenery) trees(b *plan.Block) {
	if b.Use != plan.Park || !s.middle {
		return
	}
	for _, out := range compass() {
		s.tree(offset(b.Center, out, 24, 13), b.Rand.Range(2, 2.8), &b.Rand)
		s.tree(offset(b.Center, out, 24, -13), b.Rand.Range(2, 2.8), &b.Rand)
		s.tree(offset(b.Center, out, 22, 22), b.Rand.Range(3.6, 4.8), &b.Rand)
		s.tree(offset(b.Center, out, b.Rand.Range(10, 14), b.Rand.Range(-8, 8)), b.Rand.Range(1.8, 3), &b.Rand)
	}
}

func (s *scenery) tree(at geom.Vec3, radius float32, r *arche.Rand) {
	leaves, turn := oneOf(r, 0x2f7a4d, 0x2a6e55, 0x43844a, 0x2f7a4d, 0x43844a, 0xb56f8e), r.Float32()
	if !s.middle {
		return
	}
	s.disc(at.Add(geom.XY(0.22, 0.28).Scale(radius)), radius, art.Shadow(0.3))
	if !s.near {
		s.disc(at, radius, leaves)
		return
	}
	for tier, light := range [...]float32{-0.28, 0, 0.13} {
		size := radius * (1 - 0.27*float32(tier))
		middle := at.Sub(geom.XY(0.1, 0.12).Scale(radius * float32(tier)))
		for clump := range 6 {
			s.disc(middle.Add(plan.Toward(turn+float32(tier)+float32(clump)*math.Pi/3).Scale(size*0.5)), size*0.52, art.Shade(leaves, light))
		}
	}
}
