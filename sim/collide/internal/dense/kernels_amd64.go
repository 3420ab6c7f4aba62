//go:build !purego

package dense

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/internal/raw"
	"example.com/throng/internal/simd"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../../../../tools run ./gen/crowd -dense -out ../sim/collide/internal/dense/kernels_amd64.s

// enlistRules are what the kernel needs to know of a batch.
type enlistRules struct {
	squaredStep float32
	excluded    [4]bool // a rigid body's flags, in their order: whether each keeps it out
	heaviest    float32
}

// enlistVector is [walker.read] for the first bodies of a batch, and returns how many it has done.
// It widens an extent, but leaves the counting to its caller.
func enlistVector(walkers []walker, b *Batch, e *extent) (done int) {
	groups := (len(walkers) - 1) / Lanes // since it reads a little past each velocity
	if !simd.AVX2 || groups == 0 {
		return 0
	}
	var alike [Lanes + 1]geom.Vec3
	sizes, stride := b.Sizes, Lanes*int(raw.SizeOf[geom.Vec3]())
	if len(sizes) == 1 {
		for i := range alike {
			alike[i] = sizes[0]
		}
		sizes, stride = alike[:], 0
	}
	var extremes [6][Lanes]float32
	for lane := range Lanes {
		extremes[0][lane], extremes[1][lane], extremes[2][lane], extremes[3][lane] = far, far, -far, -far
	}
	rules := enlistRules{b.Step * b.Step, [4]bool{b.Gravity, true}, model.Heaviest}
	enlistAVX2(&walkers[0], &b.Transforms[0], &b.Velocities[0], &b.Rigids[0], &b.Entities[0], &sizes[0], stride, groups, &rules, &extremes)
	e.low = geom.Vec2{X: slices.Min(extremes[0][:]), Y: slices.Min(extremes[1][:])}
	e.high = geom.Vec2{X: slices.Max(extremes[2][:]), Y: slices.Max(extremes[3][:])}
	e.radius, e.distance = slices.Max(extremes[4][:]), slices.Max(extremes[5][:])
	return groups * Lanes
}

// fillVector is [Sorter.fillSlot] for the first of a range of slots, and returns how many it has done.
func (s *Sorter) fillVector(from, to int) (done int) {
	groups := (to - from) / Lanes
	if !simd.AVX2 || groups == 0 {
		return 0
	}
	fillAVX2(&s.Entities[from], &s.Discs[from], &s.Bulks[from], &s.xs[from], &s.ys[from], &s.reaches[from], &s.Steps[from], &s.bodies[from], &s.walkers[0], groups)
	return groups * Lanes
}

// bitPlaces lists, for each byte, the bits that are set in it.
var bitPlaces = func() (places [256][8]uint8) {
	for bits := range places {
		list := places[bits][:0]
		for bit := range uint8(8) {
			if bits>>bit&1 != 0 {
				list = append(list, bit)
			}
		}
	}
	return places
}()

// scanVector is [Sorter.scan] for a range of slots, and returns how many it has done. That is all
// but the last, since it writes over the links of the next.
func (s *Sorter) scanVector(from, to int, counts []uint8) (done int) {
	if !simd.AVX2 || to-from < 2 {
		return 0
	}
	scanAVX2(&s.Links[from], &counts[0], &s.Cells[0], &s.Starts[0], &s.xs[0], &s.ys[0], &s.reaches[0], &bitPlaces, s.plan.width, from, to-1)
	return to - 1 - from
}

//go:noescape
func enlistAVX2(walkers *walker, transforms *sim.Transform, velocities *sim.Velocity, rigids *sim.RigidBody, entities *arche.Entity,
	sizes *geom.Vec3, sizeStride, groups int, rules *enlistRules, extents *[6][Lanes]float32)

//go:noescape
func scanAVX2(links *Links, counts *uint8, cells, starts *uint32, xs, ys, reaches *float32, places *[256][8]uint8, width, from, to int)

//go:noescape
func fillAVX2(entities *arche.Entity, discs *Disc, bulks *Bulk, xs, ys, reaches, steps *float32, bodies *uint32, walkers *walker, groups int)
