//go:build (amd64 || arm64) && !purego

package interp

import "example.com/throng/sim"

//go:generate go -C ../tools run ./gen/history -out ../interp/kernels_amd64.s

// recordWide is recordPlain for the given number of pairs of rows. It reads a number past the last
// velocity.
//
//go:noescape
func recordWide(frames *frame, transforms *sim.Transform, velocities *sim.Velocity, velocityStride uintptr, pairs int, lag *float32)

// blendWide is blendPlain for the given number of pairs of rows. It too reads a number past the last
// velocity.
//
//go:noescape
func blendWide(poses *Pose, from, to *frame, leaving, arriving *sim.Velocity, velocityStride uintptr, pairs int, w *weights)
