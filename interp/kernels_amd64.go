//go:build !purego

package interp

// blendAVX2 is blendPlain for the given number of pairs of rows.
//
//go:noescape
func blendAVX2(poses *Pose, from, to *frame, pairs int, w *weights)
