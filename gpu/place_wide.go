//go:build (amd64 || arm64) && !purego

package gpu

import (
	"example.com/throng/internal/raw"
	"example.com/throng/internal/simd"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../tools run ./gen/place -out ../gpu/place_amd64.s

// placeWide places as many of the strip's n sprites as make whole vectors, and returns how many
// that is and which of them show.
func (s *strip) placeWide(rows *spriteRows, first, n int, in *cullRect) (done int, shown uint64) {
	const lanes = 8
	if !simd.Vectors || n < lanes {
		return 0, 0
	}
	// A pose starts as a transform does, with position and rotation.
	t := &rows.transforms[first]
	pose, poseStride := &t.Position, raw.SizeOf[sim.Transform]()
	if rows.poses != nil {
		pose, poseStride = &rows.poses[first].Position, raw.SizeOf[interp.Pose]()
	}
	anchor, anchorStride := &Anchor{}, uintptr(0)
	if rows.anchors != nil {
		anchor, anchorStride = &rows.anchors[first], raw.SizeOf[Anchor]()
	}
	done = n - n%lanes
	return done, placeKernel(s, &s.quads[0], &rows.sprites[first], t, pose, poseStride, anchor, anchorStride, in, done)
}

//go:noescape
func placeKernel(s *strip, quads *Quad, sprites *Sprite, transforms *sim.Transform, poses *geom.Vec3, poseStride uintptr,
	anchors *Anchor, anchorStride uintptr, in *cullRect, n int) uint64
